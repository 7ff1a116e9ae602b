"""Users' own Sokoban heuristics."""
