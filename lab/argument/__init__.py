"""Trains and measures the argument map."""
