"""Timings and memory, on real essays. Run each on a machine that is doing nothing else."""
