"""Feature-space search for big Sokoban levels. docs/big-levels.md explains the method."""
