"""Which sentence does which job in an argument."""
