"""Times whole processes on fresh seeds. Run ``python -m benchmarks --help``; see docs/speed.md."""
