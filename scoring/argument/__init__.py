"""How the elements of an argument fit together."""
