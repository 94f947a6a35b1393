"""The command line: starting the app, scoring a file, and checking an install."""
