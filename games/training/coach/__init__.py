"""The coach's sums, on NumPy arrays and with no database. docs/developers/coach.md has the method."""
