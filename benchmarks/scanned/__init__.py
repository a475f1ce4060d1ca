"""Simulated scans of answer sheets, for benchmarks/scans.py and the tests."""
