"""Large neighbourhood search, for levels where many boxes start on or beside goals, all over the board.

Such a level is many small puzzles at once, and one search of the whole must get them all right together. This keeps
one path from the start and one from the solved position, and improves each a few boxes at a time:

1. Both ends are opened up, whatever that does to the boxes on goals, until the player can walk nearly everywhere.
   Most moves can then be taken back, so mistakes are cheap.
2. The two paths take turns to head for the end of the other, until they meet.

A step picks the boxes near one trouble spot, may erase their last moves from the path, and searches with them alone.
It is kept unless it does worse. Nothing here can show that a level has no solution.
"""

import math
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from game.sokoban.ai.fess.coordinator import Coordinator
from game.sokoban.ai.fess.directions import Direction, Endpoint
from game.sokoban.ai.fess.kernels.search import replay
from game.sokoban.ai.fess.kernels.tree import NO_NODE
from game.sokoban.ai.fess.packing_order import set_plan
from game.sokoban.ai.fess.search_run import SearchRun
from game.sokoban.ai.fess.strategies import JOINING, OPENING, SearchSettings

STEP_WORK = 300_000  # that a step may do without a gain
TURN_WORK = 40_000_000
STEP_OVERHEAD, TURN_OVERHEAD = 50_000, 1_000_000  # the work that the plain code is counted as
PATIENCE = 24  # steps without a gain that end a turn
MAX_STALLS = 6  # turns without a gain that end a try; each makes the steps larger
NEIGHBOURHOODS = (8, 16)  # how many boxes may move in a step
ERASED_SHARES = (0, 0, 0.5, 1)  # and how many of those lose their last moves
HALF_PROMISE = 0.05  # the share of boxes apart at which `promise` is a half


class NeighbourhoodSearch:
    """`promise` is from 0 to 1, and higher the closer the two paths have ever come."""

    def __init__(self, coordinator: Coordinator) -> None:
        self.promise = 0.5
        self._coordinator, self._chance = coordinator, coordinator.chance
        self._ends = [NO_NODE, NO_NODE]  # of the forward path and the backward one
        self._stalls = 0
        self._closest = 1.0  # the least share of the boxes in which the two ends have differed

    def run(self) -> Iterator[int]:
        """Try to join the paths, again and again with new ones, until the coordinator is finished."""
        coordinator = self._coordinator
        for first in cycle((True, False)):
            self._ends, self._stalls, closest, pulling = [NO_NODE, NO_NODE], 0, math.inf, first
            for direction in coordinator.directions:
                yield from self._take_turn(direction, OPENING)
            while self._stalls < MAX_STALLS:
                yield from self._take_turn(coordinator.towards(self._end(not pulling), pulling), JOINING)
                apart = float(np.isin(self._end(False).boxes, self._end(True).boxes, invert=True).mean())
                self._stalls = 0 if apart < closest else self._stalls + 1
                closest, pulling, self._closest = min(closest, apart), not pulling, min(self._closest, apart)
                self.promise = 1 / (1 + self._closest / HALF_PROMISE)

    def _end(self, pulling: bool) -> Endpoint:
        node = self._ends[pulling]
        return self._coordinator.endpoint(node) if node else self._coordinator.starts[pulling]

    def _take_turn(self, direction: Direction, settings: SearchSettings) -> Iterator[int]:
        """Take steps on one path until several in a row gain nothing."""
        coordinator, pulling, board = self._coordinator, direction.pulling, direction.shared.board
        run = SearchRun(direction, settings, coordinator.max_moves)
        search, stop = run.search, board.work + TURN_WORK
        yield from set_plan(run, [frozenset(direction.targets.tolist())])
        yield TURN_OVERHEAD
        yield from coordinator.search(run, self._end(pulling), 2 * STEP_WORK, while_gaining=True)
        if not search.best:
            return
        self._ends[pulling], score, failures = int(search.best), search.best_score, 0
        while failures < PATIENCE and board.work < stop:
            if not (spots := self._trouble_spots(direction, self._end(pulling), settings is OPENING)):
                return
            before = board.work
            start = coordinator.endpoint(self._loosen(run, self._ends[pulling], self._chance.choice(spots)))
            yield STEP_OVERHEAD + int(board.work - before)
            yield from coordinator.search(run, start, STEP_WORK * (1 + self._stalls), while_gaining=True)
            failures = 0 if search.best and search.best_score < score else failures + 1
            if search.best and search.best_score <= score:
                self._ends[pulling], score = int(search.best), search.best_score

    def _trouble_spots(self, direction: Direction, position: Endpoint, opening: bool) -> list[int]:
        """The squares that are cut off, the stray boxes and empty targets, or else where the player should be."""
        if opening:
            return self._coordinator.floor.cut_off(position)
        wrong = np.setxor1d(position.boxes, direction.targets).tolist()
        return wrong or [int(direction.shared.board.home) or position.players[0]]

    def _loosen(self, run: SearchRun, node: int, spot: int) -> int:
        """Fix all but the boxes near `spot`, and erase the last moves of some of those. Returns the path's new end."""
        coordinator, chance, walks = self._coordinator, self._chance, self._coordinator.floor.walks_from(spot)
        path, boxes = coordinator.path_to_root(node)[::-1], coordinator.tree.boxes
        nearness = np.minimum(walks[boxes[path[0]]], walks[boxes[node]])
        size = int(chance.choice(NEIGHBOURHOODS) * (1 + self._stalls / 3))
        nearest = np.argsort(nearness + [2 * chance.random() for _ in nearness], kind="stable")[:size]
        run.search.guide.is_fixed[:] = True
        run.search.guide.is_fixed[nearest] = False
        moves = coordinator.tree.nodes["move"][path[1:]].astype(np.int32)
        is_erased = np.isin(moves >> 16, nearest[: int(len(nearest) * chance.choice(ERASED_SHARES))])
        if not is_erased.any():
            return node
        first = chance.choice(np.flatnonzero(is_erased).tolist())
        kept = moves[first:][~is_erased[first:]]
        coordinator.make_room(len(kept))
        return replay(run.direction.shared, run.search.guide, coordinator.tree, path[first], kept)
