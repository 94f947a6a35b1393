"""Assignments, the teacher's edits, the marks that count, and their release."""
