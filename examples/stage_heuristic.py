"""A heuristic for the stage puzzle. Check it with:  frontier check stage examples/stage_heuristic.py"""

from game.stage.interface import Board, Tiles


def heuristic(tiles: Tiles, board: Board) -> float:
    """Manhattan distance: a move takes one tile one step, so each tile needs at least its steps from home."""
    total = 0
    for (row, column), tile in zip(board.cells, tiles, strict=True):
        if tile != 0:  # Count the blank too, and see what the check says.
            home_row, home_column = board.cells[board.goal.index(tile)]
            total += abs(row - home_row) + abs(column - home_column)
    return total
