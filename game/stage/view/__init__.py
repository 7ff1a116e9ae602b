"""The sliding puzzles on screen."""
