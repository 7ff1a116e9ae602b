"""The Wumpus World screen."""
