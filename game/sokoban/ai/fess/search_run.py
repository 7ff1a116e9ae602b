"""Starts one compiled search and advances it, a few milliseconds at a time."""

import numpy as np

from game.sokoban.ai.fess.directions import Direction, Endpoint
from game.sokoban.ai.fess.kernels.moves import HOTSPOTS
from game.sokoban.ai.fess.kernels.search import RUNNING, SPACE_FULL, SearchState, advance
from game.sokoban.ai.fess.kernels.tree import NO_NODE, Tree
from game.sokoban.ai.fess.strategies import SearchSettings
from solvers.feature_space.space import clear_space, enlarged, new_space

FIRST_MOVES = 1 << 16
MOVES_PER_STATE = 8
MOVE_BYTES = 12
ENTRY_BYTES = 56
MAX_DISTANCE = 500
NEAR_MOVES = 4000  # shared among the boxes


class SearchRun:
    """One feature-space search, with its own cells. Their memory doubles as needed, up to `max_moves`."""

    def __init__(self, direction: Direction, settings: SearchSettings, max_moves: int) -> None:
        self.direction, self.settings, self._max_moves = direction, settings, max_moves
        self.space = new_space(FIRST_MOVES // MOVES_PER_STATE, FIRST_MOVES, settings.lag, sums_weights=settings.sums)
        search = self.search = SearchState.zeros()
        for feature, weight in settings.score:
            search.score_weights[feature] = weight
        guide, count = search.guide, direction.floor.count
        guide.advisors = sum(1 << advisor for advisor in settings.advisors)
        guide.axis, guide.noise = settings.axis, settings.noise
        guide.near_moves = NEAR_MOVES // len(direction.targets)
        guide.counts_hotspots = HOTSPOTS in (*settings.advisors, settings.axis) and direction.has_hotspots
        guide.is_room_link[:count] = direction.floor.room_links
        guide.distance[:count] = np.minimum(direction.distances.min(axis=0), MAX_DISTANCE)

    def begin(self, start: Endpoint, number: int) -> None:
        """Search afresh from `start`. `tree.look_up` explains how searches are numbered."""
        search = self.search
        search.number, search.guide.seed, search.best = number, number << 20, NO_NODE
        search.start.count, search.start_parent, search.start_move = len(start.boxes), start.parent, start.move
        search.start.boxes[: len(start.boxes)], search.roots[: len(start.players)] = start.boxes, start.players
        search.roots_left = len(start.players)
        clear_space(self.space)

    def advance(self, tree: Tree, work: int) -> tuple[int, int]:
        """Search for about so much work, and return the kernel's verdict and the work done."""
        shared, before = self.direction.shared, self.direction.shared.board.work
        verdict = advance(shared, self.search, self.space, tree, work)
        if verdict == SPACE_FULL and len(self.space.moves) < self._max_moves:
            moves = min(2 * len(self.space.moves), self._max_moves)
            self.space, verdict = enlarged(self.space, moves // MOVES_PER_STATE, moves), RUNNING
        return verdict, int(shared.board.work - before)

    def memory_bytes(self) -> int:
        """What its cells and untried moves take."""
        return int(self.space.cells.moves_used * MOVE_BYTES + self.space.cells.entries_used * ENTRY_BYTES)
