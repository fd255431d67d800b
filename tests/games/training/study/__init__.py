"""The coach, tried on simulated players. docs/developers/coach.md has the results."""
