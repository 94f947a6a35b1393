"""Trains, tunes and measures the grammar corrector."""
