"""Finding the way through the cave with A*. Turns cost as much as steps, so the search is over poses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.wumpus.grid import Grid, Orientation, Pose, Room
from game.wumpus.interface import Action
from solvers import Problem, astar, solve


class Errand(NamedTuple):
    """Go to `room`, turn to `facing` if that is given, and then take the action `finish` if there is one.

    `worth` is what doing so is expected to earn, in points, apart from the walk.
    """

    room: Room
    facing: Orientation | None = None
    finish: str = ""
    worth: int = 0


class Route(NamedTuple):
    errand: Errand
    actions: str
    rooms: tuple[Room, ...]  # From the room where it begins.


class Walk(Problem[Pose | Errand, str]):
    """The goals are errands. A last edge into each costs what it is worth less than the best, so one search finds
    the errand that earns most after the walk is paid for."""

    def __init__(self, grid: Grid, pose: Pose, safe: int, errands: Sequence[Errand]) -> None:
        self.grid, self.pose, self.safe = grid, pose, safe
        self.best_worth = max(errand.worth for errand in errands)
        self.errands: dict[Room, list[Errand]] = {}
        for errand in errands:
            self.errands.setdefault(errand.room, []).append(errand)
        self.enterable = safe | grid.mask(self.errands)
        self._estimates: dict[Room, int] = {}

    def start(self) -> Pose:
        return self.pose

    def is_goal(self, state: Pose | Errand) -> bool:
        return isinstance(state, Errand)

    def successors(self, state: Pose | Errand) -> Iterator[tuple[str, Pose | Errand, float]]:
        assert isinstance(state, Pose)
        room, facing = state
        for errand in self.errands.get(room, ()):
            if errand.facing in (None, facing):
                yield errand.finish, errand, self.best_worth - errand.worth
        if self.grid.bit[room] & self.safe:  # A risky room may end a route, but is never on the way.
            if (ahead := self.grid.ahead(state)) and self.grid.bit[ahead] & self.enterable:
                yield Action.FORWARD, Pose(ahead, facing), 1
            yield Action.RIGHT, Pose(room, facing.right), 1
            yield Action.LEFT, Pose(room, facing.left), 1

    def heuristic(self, state: Pose | Errand) -> float:
        if isinstance(state, Errand):
            return 0
        if state.room not in self._estimates:
            self._estimates[state.room] = self.best_worth + min(
                state.room.distance(room) - errand.worth for room, here in self.errands.items() for errand in here
            )
        return self._estimates[state.room]


def best_route(grid: Grid, pose: Pose, safe: int, errands: Sequence[Errand]) -> Route | None:
    """The way through `safe` rooms to the errand that earns most, or None if none can be reached."""
    goal = solve(Walk(grid, pose, safe, errands), astar).goal if errands else None
    if goal is None:
        return None
    assert isinstance(goal.state, Errand)
    return Route(goal.state, "".join(goal.actions()), tuple(dict.fromkeys(node.state.room for node in goal.path())))
