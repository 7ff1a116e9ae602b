"""How Sokoban looks, and how keys and clicks become moves."""
