"""The kinds of answer. Each reads, compares, carries and writes itself, and describes its input form."""
