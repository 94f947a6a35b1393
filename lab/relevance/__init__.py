"""Trains and measures relevance, in English and Arabic."""
