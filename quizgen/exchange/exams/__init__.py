"""Exam files, rosters, and the folder of a printed exam."""
