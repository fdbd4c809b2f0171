"""Scores to the best graph."""
