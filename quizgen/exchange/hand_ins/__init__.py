"""What students hand in, and the teacher's review table."""
