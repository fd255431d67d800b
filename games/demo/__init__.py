"""Simulated players. They use every feature, so this sits above them all."""
