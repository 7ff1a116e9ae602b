"""Sokoban as a search problem: heuristics, pruning and solvers."""
