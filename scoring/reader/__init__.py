"""One encoder that reads an essay whole, with its prompt in view."""
