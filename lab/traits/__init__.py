"""Trains and measures the trait model."""
