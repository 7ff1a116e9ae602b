"""Uniform-cost search, one push a node, that never leaves a vicinity.

A state is the player's square in one word, and then a bit for each square that holds a box.
"""

from typing import NamedTuple

import numpy as np

from game.sokoban.ai.improve.kernels.vicinity import SOLID, UNSEEN, WalkGrid, contains
from solvers.compiled.jit import as_int
from solvers.compiled.nodes import EXHAUSTED, GOAL, NONE, PAUSED, SOLVED, Nodes, draft, find, has_room
from solvers.compiled.queues import Queue, offer, take_best
from solvers.compiled.record import Int64s, record_kernel


class Objective(NamedTuple):
    """The key of the solved layout, what a step and a push cost, and the most children of a node."""

    goal_key: int
    step_cost: int
    push_cost: int
    children: int


@record_kernel
def advance(grid: WalkGrid, vicinity: Int64s, objective: Objective, nodes: Nodes, queue: Queue, expansions: int) -> int:
    """Expand so many nodes, starting from row 0 of the keys. `EXHAUSTED` means that the store is full."""
    if draft(nodes) == 0:
        _offer(nodes, queue, NONE, 0, 0)
    for _ in range(expansions):
        node = take_best(nodes, queue)
        if node == NONE or not has_room(nodes, objective.children):
            return EXHAUSTED
        key = _place_boxes(grid, nodes, node)
        if key == objective.goal_key and node > 0:
            nodes.tally[GOAL] = node
            return SOLVED
        _expand(grid, vicinity, objective, nodes, queue, node, key)
    return PAUSED


@record_kernel
def _place_boxes(grid: WalkGrid, nodes: Nodes, node: int) -> int:
    key = 0
    for square in grid.floor:
        is_box = np.int64(nodes.keys[node, 1 + (square >> 6)]) >> (square & 63) & 1
        grid.steps[square] = SOLID if is_box else UNSEEN
        key ^= grid.keys[square] * is_box
    return key


@record_kernel
def _expand(
    grid: WalkGrid, vicinity: Int64s, objective: Objective, nodes: Nodes, queue: Queue, node: int, key: int
) -> None:
    """Walk everywhere, and offer each push that stays in the vicinity."""
    steps, walk = grid.steps, grid.queue
    walk[0] = nodes.keys[node, 0] & np.uint64(0xFFFF)
    steps[walk[0]] = 0
    head, tail = 0, 1
    while head < tail:
        square = walk[head]
        head += 1
        for direction in range(4):
            ahead = square + grid.offsets[direction]
            if steps[ahead] == UNSEEN:
                steps[ahead] = steps[square] + 1
                walk[tail] = ahead
                tail += 1
            elif steps[ahead] == SOLID and grid.live[ahead]:
                beyond = ahead + grid.offsets[direction]
                if not grid.live[beyond] or steps[beyond] == SOLID:
                    continue
                if contains(vicinity, key ^ grid.keys[ahead] ^ grid.keys[beyond]):
                    _write_child(nodes, node, ahead, beyond)
                    cost = queue.costs[node] + steps[square] * objective.step_cost + objective.push_cost
                    _offer(nodes, queue, node, ahead * 4 + direction, cost)


@record_kernel
def _offer(nodes: Nodes, queue: Queue, parent: int, action: int, cost: int) -> None:
    """The one call of `offer`, which numba would compile again for each other mix of constants."""
    offer(nodes, queue, find(nodes), parent, action, cost, as_int(0))


@record_kernel
def _write_child(nodes: Nodes, parent: int, box: int, beyond: int) -> None:
    keys, child = nodes.keys, draft(nodes)
    for word in range(1, keys.shape[1]):
        keys[child, word] = keys[parent, word]
    keys[child, 0] = box
    keys[child, 1 + (box >> 6)] ^= np.uint64(1 << (box & 63))
    keys[child, 1 + (beyond >> 6)] ^= np.uint64(1 << (beyond & 63))
