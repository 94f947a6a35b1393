"""All that differs by language. `registry` has one object for each."""
