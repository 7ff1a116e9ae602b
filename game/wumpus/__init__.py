"""Wumpus World: find the gold in a dark cave, and get out alive."""
