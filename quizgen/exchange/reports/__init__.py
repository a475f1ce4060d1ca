"""The gradebook and the feedback pages."""
