"""Heuristics, pattern databases and searches for the sliding puzzles."""
