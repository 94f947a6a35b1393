"""Whether an answer makes, misses or contradicts the key points of the model answer."""
