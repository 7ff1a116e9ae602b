"""The positions that the searches have reached. They share one table, so that opposite searches notice a meeting."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sokoban.ai.fess.kernels.board import BLOCKED, State
from solvers.compiled.record import Int32s, Record, UInt16s, record_kernel

NO_NODE = 0
NODE_BYTES = 72
BUCKETS = 1 << 20


class TreeNode(Record):
    """A position, apart from its boxes. Nodes are numbered from 1."""

    key: int
    next_in_bucket: int
    parent: int
    move: int  # from the parent
    search: int
    player: int
    count: int
    patterns_checked: int


class Totals(Record):
    """The nodes in use, and the counters of all the searches together."""

    stored: int
    generated: int
    repeated: int
    expanded: int


class Tree(NamedTuple):
    """Nodes, their boxes, and a hash table of them by key."""

    nodes: NDArray[Any]
    boxes: UInt16s
    buckets: Int32s
    totals: Totals


def new_tree(max_nodes: int, box_count: int) -> Tree:
    """An empty tree."""
    boxes = np.zeros((max_nodes + 1, box_count), np.uint16)
    return Tree(TreeNode.table(max_nodes + 1), boxes, np.zeros(BUCKETS, np.int32), Totals.zeros())


@record_kernel
def look_up(tree: Tree, position: State, search: int) -> tuple[bool, int]:
    """Whether `search` has reached a labelled position, and a node at which a search in the other direction has.

    Searches are numbered: forward ones odd, backward ones even, and those that only make a plan below zero.
    """
    node, met = tree.buckets[position.key & (BUCKETS - 1)], NO_NODE
    while node != NO_NODE:
        found = tree.nodes[node]
        is_opposite = min(found.search, search) > 0 and (found.search ^ search) & 1
        if found.key == position.key and (is_opposite or found.search == search) and _is_same(tree, node, position):
            if found.search == search:
                return True, NO_NODE
            met = node
        node = found.next_in_bucket
    return False, met


@record_kernel
def _is_same(tree: Tree, node: int, position: State) -> bool:
    """Two positions may share a key, and taking one for the other could lose the only solution."""
    same = tree.nodes[node].player == position.player and tree.nodes[node].count == position.count
    for box in range(tree.nodes[node].count):
        same &= position.region[tree.boxes[node, box]] == BLOCKED
    return bool(same)


@record_kernel
def store(tree: Tree, position: State, search: int, parent: int, move: int) -> int:
    """Add a labelled position, and return its node."""
    tree.totals.stored += 1
    index = tree.totals.stored
    node, bucket = tree.nodes[index], position.key & (BUCKETS - 1)
    node.key, node.search, node.parent = position.key, search, parent
    node.player, node.count, node.move = position.player, position.count, move
    node.next_in_bucket = tree.buckets[bucket]
    tree.buckets[bucket] = index
    for box in range(position.count):
        tree.boxes[index, box] = position.boxes[box]
    return int(index)


@record_kernel
def load(tree: Tree, index: int, position: State) -> None:
    """Copy a node's boxes and player into `position`."""
    position.player, position.count = tree.nodes[index].player, tree.nodes[index].count
    for box in range(position.count):
        position.boxes[box] = tree.boxes[index, box]
