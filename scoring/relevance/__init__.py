"""Whether the essay answers the prompt."""
