"""Finds everywhere that one box can be taken while the others stand still.

The player can walk round a box from one side to another exactly when both sides lie in the same block (biconnected
component) of the floor. One depth-first pass finds the blocks, and then every step of the box costs constant time.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import BLOCKED, FAR, PLAYER, SIDES, SQUARES, FessBoard, Steps
from solvers.compiled.record import Record, UInt8s, UInt16s, record_kernel


class Routes(Record):
    """The blocks of the floor, and the stances (a box's square and the player's side of it) that were reached."""

    visited: int
    order: Annotated[UInt16s, SQUARES]  # when the pass reached a square, from 1
    in_order: Annotated[UInt16s, SQUARES]
    parent: Annotated[UInt16s, SQUARES]
    low: Annotated[UInt16s, SQUARES]  # the earliest square that its subtree touches
    next_side: Annotated[UInt8s, SQUARES]
    block: Annotated[UInt16s, SQUARES]  # of the edge to its parent, named by the block's first square
    splits: Annotated[UInt8s, SQUARES]  # into how many pieces a box here cuts the region
    reached: int
    stances: Annotated[UInt16s, SQUARES * SIDES]  # square * SIDES + side, nearest first
    distance: Annotated[UInt16s, SQUARES * SIDES]
    previous: Annotated[UInt16s, SQUARES * SIDES]


@record_kernel
def clear_blocks(board: FessBoard, routes: Routes, region: UInt16s) -> None:
    """Start afresh, on the floor that `region` does not mark as blocked."""
    routes.visited = 0
    for square in range(board.squares):
        routes.order[square] = FAR if region[square] == BLOCKED else 0


@record_kernel
def find_blocks(board: FessBoard, routes: Routes, root: int) -> None:
    """Find the blocks of the region that holds `root`, by Hopcroft and Tarjan's method."""
    first = routes.visited
    _enter(routes, root, 0)
    routes.splits[root] = 0
    square = root
    while square:
        side = routes.next_side[square]
        if side == SIDES:
            child, square = square, routes.parent[square]
            routes.low[square] = min(routes.low[square], routes.low[child])
            routes.splits[square] += routes.low[child] >= routes.order[square]
            continue
        routes.next_side[square] = side + 1
        neighbour = board.beside[square, side]
        if routes.order[neighbour]:
            routes.low[square] = min(routes.low[square], routes.order[neighbour])
        else:
            _enter(routes, neighbour, square)
            square = neighbour
    for index in range(first + 1, routes.visited):
        square = routes.in_order[index]
        parent = routes.parent[square]
        routes.block[square] = square if routes.low[square] >= routes.order[parent] else routes.block[parent]
    board.work += 4 * (routes.visited - first)


@record_kernel
def _enter(routes: Routes, square: int, parent: int) -> None:
    routes.in_order[routes.visited] = square
    routes.visited += 1
    routes.order[square] = routes.low[square] = routes.visited
    routes.parent[square] = parent
    routes.next_side[square] = 0
    routes.splits[square] = 1


@record_kernel
def find_all_blocks(board: FessBoard, routes: Routes, region: UInt16s) -> None:
    """Find the blocks of all the floor that `region` does not mark as blocked."""
    clear_blocks(board, routes, region)
    for square in range(board.squares):
        if not routes.order[square]:
            find_blocks(board, routes, square)


@record_kernel
def block_at(board: FessBoard, routes: Routes, square: int, side: int) -> int:
    """The block on that side of `square`, or 0 if the side is blocked."""
    neighbour = board.beside[square, side]
    if routes.order[neighbour] == FAR:
        return 0
    return int(routes.block[neighbour if routes.order[neighbour] > routes.order[square] else square])


@record_kernel
def first_stance(board: FessBoard, routes: Routes, square: int, side: int) -> int:
    """The stance that stands for this one and all that the player can walk round to."""
    block, first = block_at(board, routes, square, side), 0
    while block_at(board, routes, square, first) != block:
        first += 1
    return square * SIDES + first


@record_kernel
def _add_stance(routes: Routes, stance: int, distance: int, previous: int) -> None:
    routes.distance[stance] = distance
    routes.previous[stance] = previous
    routes.stances[routes.reached] = stance
    routes.reached += 1


@record_kernel
def spread(board: FessBoard, routes: Routes, steps: Steps, region: UInt16s, start: int, label: int) -> None:
    """Reach every stance of a box on `start` in the fewest `steps`, with the player in the region of that label."""
    routes.reached = 0
    for stance in range(board.squares * SIDES):
        routes.distance[stance] = FAR
    for side in range(SIDES):
        if region[board.beside[start, side]] == label:
            _add_stance(routes, start * SIDES + side, 0, FAR)
    head = 0
    while head < routes.reached:
        stance = routes.stances[head]
        head += 1
        square, side = stance >> 2, stance & 3
        ahead = steps.ahead[square, side]
        if routes.order[ahead] == FAR or routes.order[steps.support[square, side]] == FAR:
            continue
        if routes.distance[ahead * SIDES + side] != FAR:
            continue
        block = block_at(board, routes, ahead, side)
        for other in range(SIDES):
            if block_at(board, routes, ahead, other) == block:
                _add_stance(routes, ahead * SIDES + other, routes.distance[stance] + 1, stance)
    board.work += 2 * head + 8


@record_kernel
def spread_box(board: FessBoard, routes: Routes, region: UInt16s, square: int) -> None:
    """Reach every stance that the player, whose region is labelled, can take the box on `square` to."""
    clear_blocks(board, routes, region)
    routes.order[square] = 0
    find_blocks(board, routes, square)
    spread(board, routes, board.onward, region, square, PLAYER)
