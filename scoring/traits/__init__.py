"""Trait scores as a sum of named reasons."""
