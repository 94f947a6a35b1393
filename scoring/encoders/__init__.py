"""The parser and the networks, with their fingerprints."""
