"""The coach's sums, on NumPy and with no database. docs/developers/coach.md has the method."""
