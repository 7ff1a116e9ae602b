"""Estimates of the moves still to make. Each function takes a shape and a goal, and returns the heuristic for them.

None counts the blank: it moves along with a tile at no cost of its own, so counting it would overestimate.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from operator import getitem

from game.stage.shapes import BLANK, Shape, Tiles

Heuristic = Callable[[Tiles], int]
DETOUR = 2  # Out of a line and back into it.


def misplaced(shape: Shape, goal: Tiles) -> Heuristic:
    """The tiles that are not at home. Each needs at least one move."""
    return lambda tiles: sum(tile not in (wanted, BLANK) for tile, wanted in zip(tiles, goal, strict=True))


def manhattan(shape: Shape, goal: Tiles) -> Heuristic:
    """The sum of the tiles' distances from home. A move takes one tile one step."""
    distances = distance_table(shape, goal)
    return lambda tiles: sum(map(getitem, distances, tiles))


def maximum(shape: Shape, goal: Tiles) -> Heuristic:
    """The larger of `misplaced` and `manhattan`: always the second, as a misplaced tile is a step or more away."""
    first, second = misplaced(shape, goal), manhattan(shape, goal)
    return lambda tiles: max(first(tiles), second(tiles))


def linear_conflict(shape: Shape, goal: Tiles) -> Heuristic:
    """`manhattan`, plus a detour for each tile that must leave its home row or column to let others pass.

    Detours from rows are vertical moves and those from columns horizontal, so no move is counted twice.
    """
    base, lines = manhattan(shape, goal), home_places(shape, goal)

    def estimate(tiles: Tiles) -> int:
        orders = ([places[tiles[cell]] for cell in line if tiles[cell] in places] for line, places in lines)
        return base(tiles) + DETOUR * sum(must_step_aside(order) for order in orders if len(order) > 1)

    return estimate


def tile_distances(shape: Shape, goal: Tiles, tiles: Tiles) -> tuple[int, ...]:
    """For each cell, how far its tile is from home; 0 for the blank. Their sum is the Manhattan distance."""
    return tuple(0 if tile == BLANK else shape.distance(cell, goal.index(tile)) for cell, tile in enumerate(tiles))


def distance_table(shape: Shape, goal: Tiles) -> list[list[int]]:
    """`table[cell][tile]` is how far that tile is from home when it is in that cell."""
    numbers = range(shape.size)
    return [[0 if tile == BLANK else shape.distance(cell, goal.index(tile)) for tile in numbers] for cell in numbers]


def home_places(shape: Shape, goal: Tiles) -> list[tuple[tuple[int, ...], dict[int, int]]]:
    """Each row and column, with the place along it of each tile that belongs in it."""
    return [
        (line, {goal[cell]: place for place, cell in enumerate(line) if goal[cell] != BLANK})
        for line in shape.rows + shape.columns
    ]


def must_step_aside(places: Iterable[int]) -> int:
    """The fewest of a line's own tiles that must leave it: all but a longest sequence that is already in order.

    Counting the pairs that are out of order instead would overestimate, since one tile can make way for several.
    """
    count = 0
    ends: list[int] = []  # ends[n] is the least place that ends a rising sequence of n + 1 tiles.
    for place in places:
        count += 1
        length = bisect_left(ends, place)
        ends[length : length + 1] = [place]
    return count - len(ends)


FORMULAS = {"misplaced": misplaced, "manhattan": manhattan, "max": maximum, "conflict": linear_conflict}
