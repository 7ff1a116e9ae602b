"""Bipartite matching deadlocks: the boxes cannot each have a target, with frozen boxes counted as walls.

Sound: a solution takes each box to a different target, along a route that is still open with the loose boxes gone.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import BLOCKED, SIDES, SQUARES, FessBoard, State
from game.sokoban.ai.fess.kernels.routes import Routes, find_all_blocks, first_stance
from solvers.compiled.jit import trailing_zeros
from solvers.compiled.record import Int32s, Int64s, Record, UInt16s, record_kernel

BITS = 63  # With more targets than bits, some share one, and only a box that can reach none is noticed.
CACHE_WORDS = 1 << 19


class MatchingCache(Record):
    """Cached tables, one for each set of frozen boxes: its key, then the targets within reach of each square."""

    tables: Annotated[Int64s, CACHE_WORDS]
    options: Annotated[Int64s, BITS]
    owner: Annotated[Int32s, BITS]
    target_of: Annotated[Int32s, BITS]
    wanted_by: Annotated[Int32s, BITS]
    queue: Annotated[Int32s, BITS + 1]
    taken: int  # a bit for each target that has an owner
    routes: Routes
    bits: Annotated[Int64s, SQUARES * SIDES]  # by stance
    step_from: Annotated[UInt16s, SQUARES * SIDES]
    step_to: Annotated[UInt16s, SQUARES * SIDES]


@record_kernel
def can_match(board: FessBoard, matching: MatchingCache, frozen: State, position: State) -> bool:
    """Whether the boxes can be matched with the targets."""
    table = _table_for(board, matching, frozen)
    if board.box_count > BITS:
        hopeless = False
        for box in range(position.count):
            hopeless |= matching.tables[table + position.boxes[box]] == 0
        return not hopeless
    matching.taken = 0
    board.work += position.count
    for box in range(position.count):
        matching.options[box] = matching.tables[table + position.boxes[box]]
        if not _assign(matching, box):
            return False
    return True


@record_kernel
def _table_for(board: FessBoard, matching: MatchingCache, frozen: State) -> int:
    """Where the table for these frozen boxes starts. It is made if need be; its key takes the place of `WALL`."""
    key = board.box_key[0]
    for index in range(frozen.count):
        key ^= board.box_key[frozen.boxes[index]]
    table = key % (CACHE_WORDS // board.squares) * board.squares
    if matching.tables[table] != key:
        find_reachable_targets(board, matching, frozen.region, table)
        matching.tables[table] = key
    return int(table)


@record_kernel
def find_reachable_targets(board: FessBoard, matching: MatchingCache, region: UInt16s, table: int) -> None:
    """Fill the table that starts at `table`, for a lone box on the floor that `region` does not block.

    Each target's bit flows along the reverse steps, all bits at once, until a sweep changes nothing.
    """
    routes, bits, steps = matching.routes, matching.bits, 0
    find_all_blocks(board, routes, region)
    for stance in range(board.squares * SIDES):
        square, side = stance >> 2, stance & 3
        bits[stance] = board.is_target[square] << board.target_index[square] % BITS
        ahead = board.back.ahead[square, side]
        if BLOCKED not in (region[square], region[ahead], region[board.back.support[square, side]]):
            matching.step_from[steps] = first_stance(board, routes, square, side)
            matching.step_to[steps] = first_stance(board, routes, ahead, side)
            steps += 1
    gained = 1
    while gained:
        gained = 0
        for sweep in range(1 - steps, steps):  # Up the board, and down again.
            before, after = matching.step_from[abs(sweep)], matching.step_to[abs(sweep)]
            gained |= bits[before] & ~bits[after]
            bits[after] |= bits[before]
        board.work += steps // 2
    for square in range(board.squares):
        first = square * SIDES
        matching.tables[table + square] = bits[first] | bits[first + 1] | bits[first + 2] | bits[first + 3]
    board.work += 2 * steps


@record_kernel
def _assign(matching: MatchingCache, newcomer: int) -> bool:
    """Give a box a target, moving others along the shortest augmenting path."""
    matching.queue[0] = newcomer
    matching.target_of[newcomer] = -1
    head, tail, seen = 0, 1, 0
    while head < tail:
        box = matching.queue[head]
        head += 1
        options = matching.options[box] & ~seen
        seen |= options
        if options & ~matching.taken:
            target = trailing_zeros(options & ~matching.taken)
            matching.wanted_by[target] = box
            matching.taken |= 1 << target
            while target >= 0:
                box = matching.owner[target] = matching.wanted_by[target]
                target, matching.target_of[box] = matching.target_of[box], target
            return True
        while options:
            target = trailing_zeros(options)
            options &= options - 1
            matching.wanted_by[target] = box
            matching.queue[tail] = matching.owner[target]
            tail += 1
    return False
