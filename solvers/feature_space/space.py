"""The occupied cells of a feature space, and the untried moves in each."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.compiled.record import Int32s, Int64s, Record, longer, record_kernel

NONE = 0  # Entries are numbered from 1, so that zeroed memory is an empty space.
MAX_CELLS = 4096
MOVE_SLOTS = 106_039  # If two moves share a slot, only the order of the search suffers.
MAX_REFRESHES = 8
RANK_BITS, MAX_WEIGHT = 51, 4000  # With wear, a priority then fits in 63 bits.
FEATURE_BITS = 15
MAX_FEATURE = (1 << (FEATURE_BITS - 1)) - 1
GUARDS = sum((MAX_FEATURE + 1) << (FEATURE_BITS * place) for place in range(4))


class OpenState(Record):
    """A state that has untried moves. Those of one cell form a skew heap, with the lightest move on top."""

    priority: int  # of its best untried move, which is kept last
    state: int
    first_move: int
    move_count: int
    left: int
    right: int


class Cells(Record):
    """The cells, in order of discovery, and how much of the space is in use."""

    lag: int  # rounds that a cell sits out for each cell that beats it; 0 is the published plain cycle
    sums_weights: int  # whether weights add up from the start, as in the paper; if not, moves wear
    path_weight: int  # that sum, up to the move last taken
    count: int
    current: int
    cycle: int
    open_entries: int
    entries_used: int
    moves_used: int
    moves_filed: int
    features: Annotated[Int64s, MAX_CELLS]
    heap: Annotated[Int32s, MAX_CELLS]
    due: Annotated[Int64s, MAX_CELLS]
    tries: Annotated[Int32s, MOVE_SLOTS]  # by move, in all states together
    wear: Annotated[Int32s, MOVE_SLOTS]  # the logarithm of that, which is added to the move's weight


class FeatureSpace(NamedTuple):
    """The cells, their open states and those states' moves.

    A move is any 31-bit number that the game chooses. Its priority is its weight and wear, then its rank.
    """

    cells: Cells
    entries: NDArray[Any]
    moves: Int32s
    priorities: Int64s


def new_space(max_states: int, max_moves: int, lag: int = 0, *, sums_weights: bool = False) -> FeatureSpace:
    """An empty space. `has_room` says when it must be `enlarged`."""
    cells, entries = Cells.zeros(), OpenState.table(max_states + 1)
    cells.lag, cells.sums_weights = lag, sums_weights
    return FeatureSpace(cells, entries, np.zeros(max_moves, np.int32), np.zeros(max_moves, np.int64))


def enlarged(space: FeatureSpace, max_states: int, max_moves: int) -> FeatureSpace:
    """A space with more room, which takes the place of `space`."""
    moves, priorities = longer(space.moves, max_moves), longer(space.priorities, max_moves)
    return FeatureSpace(space.cells, longer(space.entries, max_states + 1), moves, priorities)


def clear_space(space: FeatureSpace) -> None:
    """Empty the space, and keep its memory and its counts of tries for another search."""
    cells = space.cells
    cells.count = cells.current = cells.open_entries = cells.entries_used = 0
    cells.moves_used = cells.moves_filed = cells.path_weight = 0


@record_kernel
def has_room(space: FeatureSpace, move_count: int) -> bool:
    """Whether one more state with so many moves fits."""
    cells = space.cells
    return cells.entries_used + 1 < len(space.entries) and cells.moves_used + move_count <= len(space.moves)


@record_kernel
def pack_features(first: int, second: int, third: int, fourth: int) -> int:
    """Up to four features as one number. Each is at least 0, and lower is better."""
    packed = 0
    for feature in (first, second, third, fourth):
        packed = packed << FEATURE_BITS | min(feature, MAX_FEATURE)
    return packed


@record_kernel
def offer_move(space: FeatureSpace, move: int, weight: int, rank: int) -> None:
    """Add a move of the state that `add_entry` files next. Among equal weights, the lowest rank goes first."""
    cells = space.cells
    space.moves[cells.moves_used] = move
    space.priorities[cells.moves_used] = min(cells.path_weight + weight, MAX_WEIGHT) << RANK_BITS | rank
    cells.moves_used += 1


@record_kernel
def add_entry(space: FeatureSpace, state: int, features: int) -> None:
    """File `state`, with the moves offered since the last call, in the cell of its features."""
    cells = space.cells
    if cells.moves_used == cells.moves_filed:
        return
    cells.entries_used += 1
    cells.open_entries += 1
    entry = space.entries[cells.entries_used]
    entry.state, entry.left, entry.right = state, NONE, NONE
    entry.first_move, entry.move_count = cells.moves_filed, cells.moves_used - cells.moves_filed
    cells.moves_filed = cells.moves_used
    _put_best_move_last(space, entry)
    cell = _cell_of(cells, features)
    cells.heap[cell] = _merge(space.entries, cells.heap[cell], cells.entries_used)


@record_kernel
def choose_entry(space: FeatureSpace) -> int:
    """Move on to the next cell that is due, and return the entry with its lightest move; `NONE` if none is left."""
    cells = space.cells
    while cells.open_entries:
        cells.current += 1
        if cells.current >= cells.count:
            cells.current = 0
            cells.cycle += 1
        cell = cells.current
        if cells.heap[cell] != NONE and cells.due[cell] <= cells.cycle:
            cells.due[cell] = cells.cycle + 1 + cells.lag * _better_cells(cells, cell)
            for _ in range(MAX_REFRESHES):  # A move may have gained weight since its entry was filed.
                entry = space.entries[cells.heap[cell]]
                if entry.priority == _priority(space, entry.first_move + entry.move_count - 1):
                    break
                _refile(space)
            return int(cells.heap[cell])
    return NONE


@record_kernel
def take_move(space: FeatureSpace, drop_rest: bool) -> int:
    """Remove the lightest move of the entry just chosen, or all its moves, and return that move."""
    cells = space.cells
    entry = space.entries[cells.heap[cells.current]]
    move = space.moves[entry.first_move + entry.move_count - 1]
    slot = move % MOVE_SLOTS
    if cells.sums_weights:
        cells.path_weight = entry.priority >> RANK_BITS
    else:
        cells.tries[slot] += 1
        cells.wear[slot] += cells.tries[slot] >> (cells.wear[slot] + 1)
    entry.move_count = 0 if drop_rest else entry.move_count - 1
    _refile(space)
    return int(move)


@record_kernel
def _priority(space: FeatureSpace, index: int) -> int:
    return int(space.priorities[index] + (space.cells.wear[space.moves[index] % MOVE_SLOTS] << RANK_BITS))


@record_kernel
def _refile(space: FeatureSpace) -> None:
    """Move the top entry of the current cell to its place in the heap, or out of it if it has no moves left."""
    cells = space.cells
    top = cells.heap[cells.current]
    entry = space.entries[top]
    heap = _merge(space.entries, entry.left, entry.right)
    if entry.move_count:
        entry.left = entry.right = NONE
        _put_best_move_last(space, entry)
        heap = _merge(space.entries, heap, top)
    else:
        cells.open_entries -= 1
    cells.heap[cells.current] = heap


@record_kernel
def _put_best_move_last(space: FeatureSpace, entry: OpenState) -> None:
    # Most moves are never tried, so finding each when it is needed beats sorting them.
    moves, priorities = space.moves, space.priorities
    best = last = entry.first_move + entry.move_count - 1
    lowest = _priority(space, last)
    for index in range(entry.first_move, last):
        priority = _priority(space, index)
        if priority < lowest:
            best, lowest = index, priority
    moves[best], moves[last] = moves[last], moves[best]
    priorities[best], priorities[last], entry.priority = priorities[last], priorities[best], lowest


@record_kernel
def _cell_of(cells: Cells, features: int) -> int:
    for cell in range(cells.count):
        if cells.features[cell] == features:
            return cell
    if cells.count == MAX_CELLS:
        return features % (MAX_CELLS - 1)  # Sharing a cell changes the order of the search, and loses no move.
    cells.features[cells.count], cells.heap[cells.count], cells.due[cells.count] = features, NONE, 0
    cells.count += 1
    return cells.count - 1


@record_kernel
def _better_cells(cells: Cells, cell: int) -> int:
    """How many other open cells are at least as good in every feature."""
    # Subtracting a larger feature borrows the guard bit above it, so one subtraction compares all four.
    guarded = cells.features[cell] | GUARDS
    count = 0
    for other in range(cells.count):
        count += ((guarded - cells.features[other]) & GUARDS == GUARDS) & (cells.heap[other] != NONE)
    return count - 1


@record_kernel
def _merge(entries: NDArray[Any], one: int, other: int) -> int:
    """Join two skew heaps, and return the root."""
    root = parent = NONE
    while one != NONE and other != NONE:
        if entries[other].priority < entries[one].priority:
            one, other = other, one
        if parent == NONE:
            root = one
        else:
            entries[parent].left = one
        parent, one = one, entries[one].right
        entries[parent].right = entries[parent].left
    if parent == NONE:
        return one + other
    entries[parent].left = one + other
    return root
