"""Trains one encoder to read a whole essay with its prompt in view. It is not served yet."""
