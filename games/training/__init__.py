"""Training: a coach that says what slows a player, and drills that work on it."""
