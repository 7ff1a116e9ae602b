"""A heuristic for Sokoban. Check it with:  frontier check sokoban examples/sokoban_heuristic.py"""

from game.sokoban.interface import Level, Square, State


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def heuristic(state: State, level: Level) -> float:
    """Each box needs at least as many pushes as it has squares to its nearest goal.

    To improve it: go round `level.walls`, or return `math.inf` for a box in a corner that is no goal.
    """
    return sum(min(distance(box, goal) for goal in level.goals) for box in state.boxes)
