"""The agents. Nothing in here ever holds a cave: agents get percepts only."""
