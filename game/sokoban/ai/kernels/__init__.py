"""The compiled twins of the plain problems, heuristics and searches. `game.sokoban.ai.compiled` drives them."""
