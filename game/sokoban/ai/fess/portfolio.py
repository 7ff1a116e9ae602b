"""Several searches that take turns on one level, share what they learn, and may meet in the middle."""

import heapq
from collections.abc import Generator
from dataclasses import replace
from itertools import count

from game.sokoban.ai.fess.kernels.search import EXHAUSTED, RUNNING, SOLVED
from game.sokoban.ai.fess.kernels.tree import NO_NODE, NODE_BYTES, new_tree
from game.sokoban.ai.fess.lanes import MOVE_BYTES, Lane, lineage, snapshot
from game.sokoban.ai.fess.planning import Stages, set_plan, set_sinks
from game.sokoban.ai.fess.solution import pushes_along
from game.sokoban.ai.fess.strategies import PORTFOLIO, UNPACKING, Strategy, Turn
from game.sokoban.ai.fess.workshops import Direction, Floor
from game.sokoban.ai.problems import Push
from game.sokoban.level import Level, Position
from solvers import Counters, Ending

PLAN_WORK = 6_000_000
MAX_NODES = 20_000_000
MAX_LANE_MOVES = 40_000_000


class Portfolio:
    """Call `advance` until it returns an ending. `Ending.STUCK` means that the memory given to it is full."""

    def __init__(self, level: Level, start: Position, memory_bytes: int, turns: tuple[Turn, ...] = PORTFOLIO) -> None:
        self.pushes: list[Push] = []
        self.winner: Lane | None = None
        self._floor = Floor(level)
        self._directions = [Direction(self._floor, start, pulling=pulling) for pulling in (False, True)]
        self._clashes = [direction.study_clashes() for direction in self._directions]
        self._node_bytes = NODE_BYTES + 2 * len(level.boxes)
        self._tree = new_tree(min(MAX_NODES, memory_bytes // 2 // self._node_bytes), len(level.boxes))
        self._lane_moves = min(MAX_LANE_MOVES, memory_bytes // 2 // len(turns) // MOVE_BYTES)
        self._numbers = count(1)
        self._lanes: list[Lane] = []
        self._retired = Counters()
        self._plans: dict[object, Stages] = {}
        self._leader: Lane | None = None
        self._turns = [(turn.delay, order, turn, self._attempts(turn)) for order, turn in enumerate(turns)]
        heapq.heapify(self._turns)

    @property
    def work(self) -> int:
        """The work done so far, in the kernels' unit."""
        return int(sum(direction.shop.board.work for direction in self._directions))

    def advance(self) -> Ending | None:
        """Give the search that is furthest behind its share a few milliseconds."""
        clock, order, turn, attempts = self._turns[0]
        before = self.work
        try:
            next(attempts)
        except StopIteration as finished:
            return Ending(finished.value)
        heapq.heapreplace(self._turns, (clock + (self.work - before) // turn.share, order, turn, attempts))
        return None

    def counters(self) -> Counters:
        """Summed over the searches. A node is one macro move."""
        total = replace(self._retired)
        for lane in self._lanes:
            lane.add_counts_to(total)
        return total

    def memory_bytes(self) -> int:
        """What the positions, the untried moves and the learnt deadlocks take."""
        nodes = int(self._tree.nodes[NO_NODE]["parent"]) * self._node_bytes
        return nodes + sum(part.memory_bytes() for part in (*self._lanes, *self._directions))

    def best_position(self) -> Position | None:
        """The position nearest to solved that the first forward search has reached."""
        if self._leader is None or self._leader.search.best == NO_NODE:
            return None
        return self._floor.position(*snapshot(self._tree, self._leader.search.best))

    def _attempts(self, turn: Turn) -> Generator[None, None, Ending]:
        """One place in the portfolio: a search, begun again with new noise whenever its time or room runs out."""
        for attempt in count():
            strategy = turn.strategy_for(attempt)
            direction = self._directions[strategy.pulling]
            for _ in self._clashes[strategy.pulling]:
                yield
            stages = yield from self._plan(strategy, attempt)
            number = 2 * next(self._numbers) - (not strategy.pulling)
            lane = Lane(direction, strategy, self._tree, number, self._lane_moves)
            yield from set_plan(lane, stages)
            if self._leader is None and not strategy.pulling:
                self._leader = lane
            verdict = yield from self._run(lane, turn.work_for(attempt))
            if verdict == SOLVED:
                self.winner, self.pushes = lane, self._solution(lane)
                return Ending.SOLVED
            if verdict == EXHAUSTED:
                return Ending.UNSOLVABLE
            if verdict != RUNNING and (lane.search.expanded == 0 or self._tree_is_full()):
                break
        return Ending.STUCK

    def _tree_is_full(self) -> bool:
        return int(self._tree.nodes[NO_NODE]["parent"]) + 1 == len(self._tree.nodes)

    def _plan(self, strategy: Strategy, attempt: int) -> Generator[None, None, Stages]:
        unordered = [frozenset(self._directions[strategy.pulling].targets.tolist())]
        if strategy.sinks is None:
            return unordered
        kind = strategy.pulling, strategy.sinks
        if strategy.plan_noise or kind not in self._plans:
            unpacking = replace(UNPACKING, noise=strategy.plan_noise)
            direction = self._directions[not strategy.pulling]
            lane = Lane(direction, unpacking, self._tree, -next(self._numbers), self._lane_moves)
            set_sinks(lane, strategy.sinks)
            yield from self._run(lane, PLAN_WORK * (1 + attempt))
            stages = [frozenset(boxes.tolist()) for boxes, _ in lineage(self._tree, lane.search.best)] or unordered
            self._plans.setdefault(kind, stages)
            return stages
        return self._plans[kind]

    def _run(self, lane: Lane, work: float) -> Generator[None, None, int]:
        self._lanes.append(lane)
        while (verdict := lane.advance()) == RUNNING and lane.work < work:
            yield
        if verdict not in (SOLVED, EXHAUSTED) or lane.search.number < 0:
            self._lanes.remove(lane)
            lane.add_counts_to(self._retired)
            lane.release()
        return verdict

    def _solution(self, lane: Lane) -> list[Push]:
        own, other = lineage(self._tree, lane.search.best), lineage(self._tree, lane.search.met)
        path = own[::-1] + other[1:]
        return pushes_along(self._directions[0], path[::-1] if lane.strategy.pulling else path)


def warm_up() -> None:
    """Compile the kernels, or load them."""
    level = Level.from_rows(["######", "#@$ .#", "######"])
    portfolio = Portfolio(level, level.start(), 1 << 20)
    while portfolio.advance() is None:
        pass
