"""The coach, tried on simulated players. docs/training.md has the results."""
