"""The Search tab: a real search of the puzzle on the board, one expansion at a time."""
