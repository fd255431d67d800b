"""The coach's sums, on NumPy arrays and with no database. docs/training.md has the method."""
