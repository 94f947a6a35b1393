"""One strength and a few next steps, each pointing at the student's own text."""
