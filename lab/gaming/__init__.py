"""Tricks against the scorer: making them, training their detectors, measuring what they gain."""
