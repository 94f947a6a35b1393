"""What a page or a file shows, worked out from the markbook."""
