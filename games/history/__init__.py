"""History: a player's games. It lists those of every feature, so it sits above them all."""
