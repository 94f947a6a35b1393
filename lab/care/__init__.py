"""Trains and measures the safeguarding screen."""
