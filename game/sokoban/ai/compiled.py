"""Running the compiled searches on a level, and turning their answers back into moves."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.compiled import ENDINGS, GROWTH, CompiledRunner, regrown, warm_up_store
from game.core.files import MEGABYTE
from game.core.monitor import Monitor
from game.core.request import Engine, Method, Request
from game.core.searching import Runner
from game.sokoban.ai.kernels import search as kernels
from game.sokoban.ai.kernels.assignment import UNFINISHED
from game.sokoban.ai.kernels.board import (
    FAR,
    PLAYER_MASK,
    Board,
    Key,
)
from game.sokoban.ai.kernels.steps import ACTION, PARENT, Trail, breadth_first_steps
from game.sokoban.ai.problems import Push, metric, push_moves
from game.sokoban.ai.setup import SLICE_WORK, Setup
from game.sokoban.level import DIRECTIONS, Level
from solvers import Counters, Ending
from solvers.compiled.nodes import COUNT, EXHAUSTED, GOAL, MAX_CAPACITY, NONE, PAUSED, add, find, new_nodes
from solvers.compiled.queues import push

CHILD_WORK = 40
FIRST_LAYOUTS, FIRST_STEPS = 1024, 32_768


class SokobanRunner(CompiledRunner):
    """Best-first search in either metric, and breadth-first search for the fewest pushes."""

    def __init__(self, request: Request[Level], monitor: Monitor, setup: Setup, root: Key) -> None:
        self._setup, self._by_pushes = setup, metric(request) == "pushes"
        self._guide = setup.guide(request.method.heuristic, not self._by_pushes, monitor)
        table_bytes = self._guide.table.nbytes + setup.board.neighbours.nbytes
        super().__init__(request.method.algorithm, monitor, words=len(root), children=1, table_bytes=table_bytes)
        self._budget = max(1, SLICE_WORK // self._child_work())
        if self._by_pushes:
            kernels.name_area(setup.board, setup.scratch, root)
        self.nodes.keys[0] = root
        add(self.nodes, find(self.nodes), NONE, NONE)
        self._root_estimate = UNFINISHED

    def search(self) -> int:
        board, scratch = self._setup.board, self._setup.scratch
        if self.queue is None:
            return kernels.breadth_first_pushes(board, scratch, self.nodes, self._budget)
        if self._root_estimate == UNFINISHED:
            self._root_estimate = kernels.estimate(board, scratch, self._guide, self.nodes.keys[0])
            if self._root_estimate in (UNFINISHED, FAR):
                return EXHAUSTED if self._root_estimate == FAR else PAUSED
            push(self.queue, 0, 0, self._root_estimate)
        return kernels.best_first(board, scratch, self._guide, self.nodes, self.queue, self._by_pushes, self._budget)

    def moves(self) -> list[str]:
        setup, actions = self._setup, self.actions()
        if not self._by_pushes:
            return _letters(actions)
        pushes = (
            Push(setup.squares.item(action >> kernels.SQUARE_SHIFT), DIRECTIONS[action & kernels.DIRECTION_MASK])
            for action in actions
        )
        return push_moves(setup.level, setup.start, pushes)

    def _child_work(self) -> int:
        boxes = len(self._setup.boxes)
        walking = self._setup.board.wall if self._by_pushes else 0
        estimating = boxes**2 if self._guide.kind in (kernels.MATCHING, kernels.PAIRS) else 0
        return CHILD_WORK + boxes + len(self._setup.board.solved) + walking + estimating


class StepRunner:
    """Breadth-first search for the fewest moves, which has a store of its own: see `kernels.steps`."""

    engine = Engine.COMPILED

    def __init__(self, monitor: Monitor, board: Board, root: Key) -> None:
        self._monitor, self._board = monitor, board
        self._layouts = new_nodes(len(root), FIRST_LAYOUTS)
        visited = np.empty((FIRST_LAYOUTS, board.wall // 64 + 1), np.uint64)
        self._trail = Trail(np.empty((FIRST_STEPS, 3), np.int32), visited, np.zeros_like(self._layouts.tally))
        self._layout_bytes = sum(
            array.strides[0] for array in (visited, self._layouts.keys, self._layouts.parents, self._layouts.actions)
        )
        player = int(root[0] & PLAYER_MASK)
        self._layouts.keys[0], visited[0] = root, 0
        self._layouts.keys[0, 0] &= ~PLAYER_MASK
        visited[0, player // 64] = 1 << player % 64
        self._trail.nodes[0] = add(self._layouts, find(self._layouts), NONE, NONE), player << kernels.SQUARE_SHIFT, NONE
        self._trail.tally[COUNT] = 1

    @property
    def counters(self) -> Counters:
        count, _, generated, _, expanded, peak_frontier = self._trail.tally.tolist()
        return Counters(generated, generated - (count - 1), expanded, peak_frontier)

    def advance(self) -> Ending | None:
        self._make_room()
        spare_bytes = self._monitor.limits.memory_mb * MEGABYTE - self.memory_bytes()
        most_bytes = len(DIRECTIONS) * (self._layout_bytes + self._trail.nodes.strides[0])  # For one expansion.
        budget = max(1, int(min(SLICE_WORK // (CHILD_WORK + self._layout_bytes // 8), spare_bytes / most_bytes)))
        return ENDINGS[breadth_first_steps(self._board, self._layouts, self._trail, budget)]

    def memory_bytes(self) -> int:
        layouts, steps = self._layouts.tally.item(COUNT), self._trail.tally.item(COUNT)
        tables = self._board.neighbours.nbytes + self._layouts.slots.nbytes
        return tables + layouts * self._layout_bytes + steps * self._trail.nodes.strides[0]

    def moves(self) -> list[str]:
        nodes, node, actions = self._trail.nodes, self._trail.tally.item(GOAL), []
        while node:
            actions.append(nodes.item(node, ACTION))
            node = nodes.item(node, PARENT)
        return _letters(reversed(actions))

    def _make_room(self) -> None:
        trail, layouts = self._trail, len(self._layouts.parents)
        if trail.tally[COUNT] + 4 >= len(trail.nodes):
            self._monitor.require_memory(self.memory_bytes() + trail.nodes.nbytes)
            if len(trail.nodes) * GROWTH > MAX_CAPACITY:
                raise MemoryError
            self._trail = trail._replace(nodes=_longer(trail.nodes))
        if self._layouts.tally[COUNT] + 4 >= layouts:
            copies = layouts * self._layout_bytes + GROWTH * self._layouts.slots.nbytes
            self._monitor.require_memory(self.memory_bytes() + copies)
            self._trail = self._trail._replace(visited=_longer(trail.visited))
            self._layouts = regrown(self._layouts, layouts * GROWTH, self._monitor)


def compiled_runner(request: Request[Level], monitor: Monitor) -> Runner | None:
    """The runner for a request for `bfs`, `ucs`, `greedy` or `astar`; None if the plain search answers at once."""
    setup = Setup(request)
    root = setup.root()
    if root is None:
        return None
    if (request.method.algorithm, metric(request)) == ("bfs", "moves"):
        return StepRunner(monitor, setup.board, root)
    return SokobanRunner(request, monitor, setup, root)


def warm_up() -> None:
    level = Level.from_rows(["#####", "#@$.#", "#####"])
    for method in (Method("bfs"), Method("bfs", None, {"optimize": "pushes"}), Method("astar", "pairs")):
        runner = compiled_runner(Request(level, method), Monitor())
        assert runner is not None
        runner.advance()
    warm_up_store()


def _letters(actions: Iterable[int]) -> list[str]:
    letters = DIRECTIONS + DIRECTIONS.upper()
    return [letters[action & (kernels.PUSH | kernels.DIRECTION_MASK)] for action in actions]


def _longer(rows: NDArray[Any]) -> NDArray[Any]:
    longer = np.empty((len(rows) * GROWTH, rows.shape[1]), rows.dtype)
    longer[: len(rows)] = rows
    return longer
