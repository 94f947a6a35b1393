"""Essay in, feedback out. Knows no web page, database or student."""
