"""Training the network that judges key points."""
