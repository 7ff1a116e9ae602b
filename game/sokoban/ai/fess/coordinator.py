"""Runs searches on one level, and holds what they share: the positions reached and the deadlocks learnt."""

import random
from collections.abc import Generator
from itertools import count
from math import inf

from game.sokoban.ai.fess.directions import Direction, Endpoint, Floor
from game.sokoban.ai.fess.kernels.search import EXHAUSTED, RUNNING, SOLVED, TREE_FULL
from game.sokoban.ai.fess.kernels.tree import NO_NODE, NODE_BYTES, new_tree
from game.sokoban.ai.fess.packing_order import Stages, set_plan, set_sinks
from game.sokoban.ai.fess.search_run import SearchRun
from game.sokoban.ai.fess.solution import pushes_along
from game.sokoban.ai.fess.strategies import Strategy
from game.sokoban.ai.problems import Push
from game.sokoban.rules import Level, Position
from solvers import Counters, Ending
from solvers.compiled.record import longer

FIRST_NODES, MAX_NODES = 10_000, 20_000_000
SLICE_WORK = 400_000  # a few milliseconds
FIRST_PLAN_WORK = 6e6  # for a search with no limit of its own
SETUP_WORK = 300_000
WORK_PER_SQUARE = 30  # for each box in each expansion: even a search that never errs expands a node a box
REMEMBERED_SEARCHES = 6


class Finished(Exception):
    """Ends all the searches of one `Coordinator`. `Ending.STUCK` means that the memory given to them is full."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Coordinator:
    """Sets up each search, runs it, and turns the one that succeeds into `pushes`.

    Each pair here has the forward item first and the backward one second, so `pulling` is its index. The generators
    pause every few milliseconds, yield the work done since the last pause, and may raise `Finished`.
    """

    def __init__(self, level: Level, start: Position, tree_bytes: int, max_moves: int, seed: int = 0) -> None:
        self.pushes: list[Push] = []
        self.floor, self.chance, self.max_moves = Floor(level), random.Random(seed), max_moves
        self.starts = self.floor.ends(start)
        self.starts_solved = start.boxes == level.goals
        self.directions = [self.towards(self.starts[not pulling], pulling) for pulling in (False, True)]
        self._node_bytes = NODE_BYTES + 2 * len(level.boxes)
        self._max_nodes = min(MAX_NODES, tree_bytes // self._node_bytes)
        self.tree = new_tree(min(FIRST_NODES, self._max_nodes), len(level.boxes))
        self.least_work = WORK_PER_SQUARE * len(level.floor) * len(level.boxes) ** 2
        self._numbers = count(1 + (seed << 20))
        self._runs: list[SearchRun] = []
        self._peak_frontier = 0
        self.recent_bests: tuple[list[int], list[int]] = ([], [])
        self._shown = NO_NODE

    def counters(self) -> Counters:
        """The counters of all the searches, added up. A node is one macro move."""
        totals = self.tree.totals
        return Counters(int(totals.generated), int(totals.repeated), int(totals.expanded), self._peak_frontier)

    def memory_bytes(self) -> int:
        """What the positions, the untried moves and the tables take."""
        directions = {*self.directions, *(run.direction for run in self._runs)}
        tables = sum(direction.memory_bytes() for direction in directions)
        return tables + int(self.tree.totals.stored) * self._node_bytes + sum(run.memory_bytes() for run in self._runs)

    def best_position(self) -> Position | None:
        """Of the positions that forward searches rate best, the one with the most boxes on goals."""
        is_goal = self.directions[0].shared.board.is_target
        nodes = [node for node in (self._shown, *self._bests(pulling=False)) if node != NO_NODE]
        if not nodes:
            return None
        self._shown = max(nodes, key=lambda node: int(is_goal[self.tree.boxes[node]].sum()))
        shown = self.endpoint(self._shown)
        return self.floor.position(shown.boxes, shown.players[0])

    def attempt(self, strategy: Strategy, work: float) -> Generator[int, None, None]:
        """Run one search for up to `work`, after up to as much for its packing order."""
        pulling, end, direction = strategy.pulling, self.starts[not strategy.pulling], self.directions[strategy.pulling]
        yield SETUP_WORK
        if strategy.aims:
            if not (waypoint := self._waypoint(not pulling)):
                return
            end, direction = waypoint, self.towards(waypoint, pulling)
        stages = yield from self._plan(strategy, end, work if work < inf else FIRST_PLAN_WORK)
        run = SearchRun(direction, strategy.settings, self.max_moves)
        yield from set_plan(run, stages)
        verdict = yield from self.search(run, self.starts[pulling], max(work, self.least_work))
        if verdict == EXHAUSTED and not strategy.aims:  # A waypoint may itself be a mistake.
            raise Finished(Ending.UNSOLVABLE)
        if verdict not in (RUNNING, EXHAUSTED) and run.search.best == NO_NODE:
            raise Finished(Ending.STUCK)
        self.recent_bests[pulling].append(int(run.search.best))

    def search(
        self, run: SearchRun, start: Endpoint, work: float, *, while_gaining: bool = False
    ) -> Generator[int, None, int]:
        """Search from `start`, and return the kernel's verdict. `while_gaining` counts `work` from the last gain."""
        number, is_plan = next(self._numbers), run.search.guide.unpacking
        run.begin(start, -number if is_plan else 2 * number - (not run.direction.pulling))
        self._runs.append(run)
        verdict, left = RUNNING, work
        while verdict == RUNNING and left > 0:
            best = run.search.best
            verdict, done = run.advance(self.tree, int(min(SLICE_WORK, left, work / 2)) + 1)
            left = work if while_gaining and run.search.best != best else left - done
            self._peak_frontier = max(self._peak_frontier, int(run.space.cells.open_entries))
            if verdict == SOLVED and not is_plan:
                self.pushes = self._solution(run)
                raise Finished(Ending.SOLVED)
            if verdict == TREE_FULL:
                self.make_room(1)
                verdict = RUNNING
            yield done
        self._runs.remove(run)
        return verdict

    def make_room(self, nodes: int) -> None:
        """See that the tree can take more nodes. It grows by doubling, since Windows charges for unused memory too."""
        tree = self.tree
        if (needed := int(tree.totals.stored) + nodes) > self._max_nodes:
            raise Finished(Ending.STUCK)
        if needed >= len(tree.nodes):
            rows = min(2 * needed, self._max_nodes) + 1
            self.tree = tree._replace(nodes=longer(tree.nodes, rows), boxes=longer(tree.boxes, rows))

    def towards(self, end: Endpoint, pulling: bool) -> Direction:
        """New tables for searches that head for `end`."""
        direction = Direction(self.floor, end, pulling=pulling)
        direction.shared.must_move = self.starts_solved
        return direction

    def endpoint(self, node: int) -> Endpoint:
        """The position at a node, and how it was reached."""
        found = self.tree.nodes[node]
        boxes = self.tree.boxes[node, : found["count"]].copy()
        return Endpoint(boxes, [int(found["player"])], int(found["parent"]), int(found["move"]))

    def path_to_root(self, node: int, until: int = NO_NODE) -> list[int]:
        """The nodes from `node` back to its root, or to the one after its ancestor `until`."""
        parents, path = self.tree.nodes["parent"], []
        while node not in (NO_NODE, until):
            path.append(int(node))
            node = parents.item(node)
        return path

    def _bests(self, pulling: bool) -> list[int]:
        """The best node of each running or recent search in one direction."""
        running = [run for run in self._runs if run.search.number > 0 and run.direction.pulling == pulling]
        return [int(run.search.best) for run in running] + self.recent_bests[pulling][-REMEMBERED_SEARCHES:]

    def _waypoint(self, pulling: bool) -> Endpoint | None:
        """Pick a position on the path to a best one. That has often gone too far, so it is seldom picked itself."""
        path = self.path_to_root(self.chance.choice(self._bests(pulling) or [NO_NODE]))[:-1]
        return self.endpoint(path[int(len(path) * self.chance.random() ** 2)]) if path else None

    def _plan(self, strategy: Strategy, end: Endpoint, work: float) -> Generator[int, None, Stages]:
        """Make a packing order. If the work runs out, the targets still full are filled first, in any order."""
        path = []
        if strategy.planning:
            run = SearchRun(self.directions[not strategy.pulling], strategy.planning, self.max_moves)
            set_sinks(run, end.boxes, strategy.basin_boxes, self.chance)
            yield from self.search(run, end, max(work, self.least_work))
            path = self.path_to_root(run.search.best, until=end.parent)
        return [frozenset(self.endpoint(node).boxes.tolist()) for node in path] or [frozenset(end.boxes.tolist())]

    def _solution(self, run: SearchRun) -> list[Push]:
        own, other = self.path_to_root(run.search.best), self.path_to_root(run.search.met)
        path = [self.endpoint(node) for node in own[::-1] + other[1:]]
        return pushes_along(self.directions[0], path[::-1] if run.direction.pulling else path)
