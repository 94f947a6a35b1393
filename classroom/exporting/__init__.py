"""Writes the files that teachers and students take away. Every function is pure."""
