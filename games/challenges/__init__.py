"""Challenges: one deal behind one link, and a table of everyone's first attempt at it."""
