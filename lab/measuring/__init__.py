"""Measures the shipped models through `marginote score`, and writes the cards' tables."""
