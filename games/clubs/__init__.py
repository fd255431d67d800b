"""Clubs: friends, a games club or a school class, with boards and rounds of their own."""
