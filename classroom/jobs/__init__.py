"""Scoring in the background: the queue, its leases and its workers."""
