"""Users' own Wumpus agents."""
