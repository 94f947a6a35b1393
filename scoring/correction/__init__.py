"""Finds faults of grammar, spelling and punctuation, and explains them."""
