"""The web server around the pages: starting it, guarding it, and its own routes."""
