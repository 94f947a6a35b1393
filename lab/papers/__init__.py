"""The scorers of the papers that Marginote is built on, retrained on ASAP beside its own."""
