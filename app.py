"""The router: navigation by role, nothing else."""
