"""`python -m benchmarks --help`."""
