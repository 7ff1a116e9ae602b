"""Frontier's games, window and commands. This package is internal: the offered interface is `solvers`."""

__version__ = "1.0.0"
