"""Training, evaluation and benchmarks. The app never imports this."""
