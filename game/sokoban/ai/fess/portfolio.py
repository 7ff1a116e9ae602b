"""A portfolio: several searches that take turns on one level, since no one search suits every level."""

import heapq
import random
from collections.abc import Iterator
from itertools import count

import numpy as np

from game.sokoban.ai.fess.coordinator import Coordinator, Finished
from game.sokoban.ai.fess.kernels.moves import Guide
from game.sokoban.ai.fess.kernels.search import replay
from game.sokoban.ai.fess.neighbourhood import NeighbourhoodSearch
from game.sokoban.ai.fess.search_run import MOVE_BYTES
from game.sokoban.ai.fess.strategies import PORTFOLIO, Slot
from game.sokoban.rules import Level, Position
from solvers import Ending

MAX_UNTRIED_MOVES = 40_000_000


class Portfolio:
    """Call `advance` until it returns an ending. `Ending.STUCK` means that the memory given to it is full."""

    def __init__(
        self, level: Level, start: Position, memory_bytes: int, slots: tuple[Slot, ...] = PORTFOLIO, seed: int = 0
    ) -> None:
        max_moves = min(MAX_UNTRIED_MOVES, memory_bytes // 2 // len(slots) // MOVE_BYTES)
        self.coordinator = Coordinator(level, start, memory_bytes // 2, max_moves, seed)
        self.work, self._chance = 0, random.Random(seed)
        self._neighbourhood = NeighbourhoodSearch(self.coordinator)
        self._slots: list[tuple[int, int, Slot, Iterator[int]]] = []
        for order, slot in enumerate(slots):
            # On a huge but easy level, the first search should finish before the others begin.
            delay = slot.delay + self.coordinator.least_work // 2 if order else 0
            heapq.heappush(self._slots, (delay, order, slot, self._searches(slot)))

    def advance(self) -> Ending | None:
        """Give the search that is furthest behind its share a few milliseconds."""
        clock, order, slot, searches = self._slots[0]
        try:
            work = next(searches)
        except Finished as finished:
            return finished.ending
        self.work += work
        share = slot.share * (1 if slot.strategies else self._neighbourhood.promise)
        heapq.heapreplace(self._slots, (clock + int(work / share), order, slot, searches))
        return None

    def _searches(self, slot: Slot) -> Iterator[int]:
        if not slot.strategies:
            yield from self._neighbourhood.run()
        for rounds in count(slot.first_round):
            for strategy in slot.strategies:
                varied = strategy.varied(self._chance) if rounds else strategy
                yield from self.coordinator.attempt(varied, slot.work * (1 + rounds))


def warm_up() -> None:
    """Compile the kernels, or load them."""
    level = Level.from_rows(["######", "#@$ .#", "######"])
    portfolio = Portfolio(level, level.start(), 1 << 20)
    while portfolio.advance() is None:
        pass
    coordinator = portfolio.coordinator
    replay(coordinator.directions[0].shared, Guide.zeros(), coordinator.tree, 1, np.zeros(0, np.int32))
