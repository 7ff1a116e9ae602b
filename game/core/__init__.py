"""What every game shares, with no pygame and no knowledge of any one game."""
