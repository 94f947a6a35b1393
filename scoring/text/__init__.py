"""Words, sentences, borrowed passages and the parsed document."""
