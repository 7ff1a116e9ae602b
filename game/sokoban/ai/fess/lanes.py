"""One search in progress, as Python sees it."""

import numpy as np

from game.sokoban.ai.fess.kernels.search import Search, advance
from game.sokoban.ai.fess.kernels.tree import NO_NODE, Tree
from game.sokoban.ai.fess.strategies import Strategy
from game.sokoban.ai.fess.workshops import Direction
from solvers import Counters
from solvers.compiled.record import UInt16s
from solvers.feature_space.space import new_space

SLICE_WORK = 400_000  # a few milliseconds
MOVE_BYTES = 12
ENTRY_BYTES = 48
MAX_DISTANCE = 500

Snapshot = tuple[UInt16s, int]  # the boxes and the player


class Lane:
    """A feature-space search with its own cells. `number` is as `tree.look_up` explains."""

    def __init__(self, direction: Direction, strategy: Strategy, tree: Tree, number: int, max_moves: int) -> None:
        self.direction, self.strategy, self.tree = direction, strategy, tree
        self.space = new_space(max_moves // 4, max_moves, strategy.lag)
        self.work = 0
        self.search = Search.zeros()
        self.search.number, self.search.inherit = number, strategy.inherit
        guide, count = self.search.guide, direction.floor.count
        guide.advisors = sum(1 << advisor for advisor in strategy.advisors)
        guide.cell_features = sum(1 << feature for feature in strategy.cell_features)
        guide.tie_break, guide.noise, guide.seed = strategy.tie_break, strategy.noise, number << 20
        guide.door[:count] = direction.floor.doors
        guide.distance[:count] = np.minimum(direction.distances.min(axis=0), MAX_DISTANCE)

    def advance(self) -> int:
        """Search for a few milliseconds, and return the kernel's verdict."""
        shop = self.direction.shop
        shop.deadlocks.budget = self.strategy.proof_states
        before = shop.board.work
        verdict = advance(shop, self.search, self.space, self.tree, SLICE_WORK)
        self.work += int(shop.board.work - before)
        return verdict

    def memory_bytes(self) -> int:
        """What its cells and untried moves take."""
        return int(self.space.cells.moves_used * MOVE_BYTES + self.space.cells.entries_used * ENTRY_BYTES)

    def add_counts_to(self, total: Counters) -> None:
        """Add this search's counters to a sum."""
        total.generated += int(self.search.generated)
        total.repeated += int(self.search.repeated)
        total.expanded += int(self.search.expanded)
        total.peak_frontier += int(self.space.cells.open_entries)

    def release(self) -> None:
        """Give up the untried moves. The positions stay in the tree, where other searches can still meet them."""
        self.space = new_space(0, 0)


def snapshot(tree: Tree, node: int) -> Snapshot:
    """The position at a node."""
    return tree.boxes[node, : tree.nodes[node]["count"]], int(tree.nodes[node]["player"])


def lineage(tree: Tree, node: int) -> list[Snapshot]:
    """The positions from a node back to its root."""
    found = []
    while node != NO_NODE:
        found.append(snapshot(tree, node))
        node = tree.nodes[node]["parent"]
    return found
