"""Finds what was added to an essay to win marks, so that it earns none."""
