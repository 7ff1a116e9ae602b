"""A small search that proves that the boxes round a corral, a region the player is cut off from, are lost.

It moves those boxes alone, and takes away each one that no longer touches a corral. Sound: fewer boxes never hurt,
so if even this cannot open the corrals or put the boxes on targets, nothing can.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import (
    BLOCKED,
    FREE,
    PLAYER,
    SIDES,
    WALL,
    Board,
    Position,
    all_on_targets,
    find_reach,
    place_boxes,
    position_key,
)
from game.sokoban.ai.fess.kernels.freezing import Frozen, freezes_off_target
from game.sokoban.ai.fess.kernels.patterns import PATTERN_BOXES, Patterns, matches_at
from solvers.compiled.record import Int32s, Int64s, Record, UInt16s, record_kernel

MAX_STATES = 4096
OPEN_SLOTS = 1 << 19
SEEN_SLOTS = 1 << 14
KEPT = 0xFFFF


class CorralSearch(Record):
    """The states of one proof, and the keys of positions that earlier ones could not prove lost."""

    serial: int
    count: int
    waiting: int
    trial: Position
    frozen: Frozen
    boxes: Annotated[UInt16s, MAX_STATES, PATTERN_BOXES]
    box_count: Annotated[Int32s, MAX_STATES]
    untried: Annotated[Int64s, MAX_STATES]  # a bit for each box and side
    key: Annotated[Int64s, MAX_STATES]
    parent: Annotated[Int32s, MAX_STATES]
    agenda: Annotated[Int32s, MAX_STATES]  # the most promising last
    seen: Annotated[Int64s, SEEN_SLOTS]
    not_lost: Annotated[Int64s, OPEN_SLOTS]


@record_kernel
def proves_lost(board: Board, search: CorralSearch, patterns: Patterns, budget: int) -> bool:
    """Whether `search.trial`, which this overwrites, is proved lost within `budget` states."""
    search.serial += 1
    search.count = search.waiting = 0
    place_boxes(board, search.trial)
    if _opens(board, search, -1):
        return False
    while search.waiting:
        state = search.agenda[search.waiting - 1]
        if not search.untried[state]:
            search.waiting -= 1
            continue
        moved = _try_next_move(board, search, state)
        if matches_at(board, patterns, search.trial, moved) or freezes_off_target(board, search.frozen, search.trial):
            continue
        if _opens(board, search, state):
            _remember_path(search, state)
            return False
        if search.count >= budget:
            _remember_path(search, 0)
            return False
    return True


@record_kernel
def _try_next_move(board: Board, search: CorralSearch, state: int) -> int:
    """Set up the trial position after the state's next untried move, and return where the box went."""
    move = 0
    while not search.untried[state] >> move & 1:
        move += 1
    search.untried[state] ^= 1 << move
    trial, box, side = search.trial, move >> 2, move & 3
    trial.count = search.box_count[state]
    for index in range(trial.count):
        trial.boxes[index] = search.boxes[state, index]
    moved = trial.boxes[box] = board.onward.ahead[trial.boxes[box], side]
    trial.player = board.beside[moved, side]
    place_boxes(board, trial)
    board.work += 12
    return int(moved)


@record_kernel
def _opens(board: Board, search: CorralSearch, parent: int) -> bool:
    """Whether the trial position ends the hope of a proof. If not, and it is new, it is queued."""
    trial = search.trial
    find_reach(board, trial)
    enclosed = board.squares - 1 - trial.count - trial.reach
    if not enclosed:
        return True
    _drop_loose_boxes(board, trial)
    key = position_key(board, trial)
    if search.not_lost[key % OPEN_SLOTS] == key or all_on_targets(board, trial):
        return True
    if search.seen[key % SEEN_SLOTS] != key + search.serial:
        search.seen[key % SEEN_SLOTS] = key + search.serial
        search.key[search.count] = key
        search.parent[search.count] = parent
        _enqueue(board, search)
    return False


@record_kernel
def _drop_loose_boxes(board: Board, trial: Position) -> None:
    """Keep the boxes that touch a corral, directly or through other boxes. The rest become the player's floor."""
    region = trial.region
    growing = True
    while growing:
        growing = False
        for index in range(trial.count):
            square = trial.boxes[index]
            if region[square] == BLOCKED:
                for side in range(SIDES):
                    found = region[board.beside[square, side]]
                    if found in (FREE, KEPT):
                        region[square] = KEPT
                        growing = True
    kept = 0
    for index in range(trial.count):
        square = trial.boxes[index]
        if region[square] == KEPT:
            region[square] = BLOCKED
            trial.boxes[kept] = square
            kept += 1
        else:
            region[square] = PLAYER
            trial.player = min(trial.player, square)
    board.work += 3 * trial.count
    trial.count = kept


@record_kernel
def _enqueue(board: Board, search: CorralSearch) -> None:
    trial, state, steps = search.trial, search.count, board.onward
    untried = 0
    for index in range(trial.count):
        square = search.boxes[state, index] = trial.boxes[index]
        for side in range(SIDES):
            ahead, support = steps.ahead[square, side], steps.support[square, side]
            clear = ahead != WALL and trial.region[ahead] != BLOCKED and trial.region[support] != BLOCKED
            if clear and trial.region[board.beside[square, side]] == PLAYER:
                untried |= 1 << (index * SIDES + side)
    search.untried[state] = untried
    search.box_count[state] = trial.count
    place = search.waiting
    while place and search.box_count[search.agenda[place - 1]] <= trial.count:
        search.agenda[place] = search.agenda[place - 1]
        place -= 1
    search.agenda[place] = state
    search.waiting += 1
    search.count += 1


@record_kernel
def _remember_path(search: CorralSearch, state: int) -> None:
    while state >= 0:
        search.not_lost[search.key[state] % OPEN_SLOTS] = search.key[state]
        state = search.parent[state]
