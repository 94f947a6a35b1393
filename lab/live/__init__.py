"""The real app, workers and servers, run on loopback for tests and benchmarks."""
