"""What a user's `heuristic(tiles, board)` gets. Their code relies on this file: add to it, never change it."""

from typing import NamedTuple

Tiles = tuple[int, ...]  # The tile in each cell, row by row; 0 is the blank.


class Board(NamedTuple):
    """The same for every position of one puzzle, and hashable, so tables made from it can be cached."""

    cells: tuple[tuple[int, int], ...]  # The row and column of each cell, from 0 at the top left.
    goal: Tiles
