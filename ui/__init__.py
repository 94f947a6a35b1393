"""Pieces of drawing that several pages share."""
