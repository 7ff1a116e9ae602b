"""The play screen: a board, the timeline under it and the solver beside it."""
