"""Measures the advice: samples to be labelled, and pairs that differ by one fault."""
