"""A small depth-first search that proves a few boxes lost, by trying all their moves with the other boxes gone.

It takes away each box that no longer touches a corral, and gives up as soon as no corral is left. Sound: a solution for
all the boxes, with the moves of the others left out, would be one for these few.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import (
    BLOCKED,
    FREE,
    PLAYER,
    SIDES,
    FessBoard,
    State,
    all_on_targets,
    can_move,
    find_reach,
    place_boxes,
    position_key,
)
from game.sokoban.ai.fess.kernels.freezing import freezes_off_target
from game.sokoban.ai.fess.kernels.patterns import PATTERN_BOXES, Patterns, matches_at
from solvers.compiled.jit import trailing_zeros
from solvers.compiled.record import Int32s, Int64s, Record, UInt16s, record_kernel

MAX_STATES = 50
MAX_WORK = 1_000_000  # so that a proof on a huge floor cannot hold up a cancel
UNPROVED_SLOTS = 1 << 18
SEEN_SLOTS = 1 << 14
KEPT = 0xFFFF  # marks a box that stays, in `State.region`


class Proof(Record):
    """The states on the path of one proof, and the keys of positions that earlier ones could not prove lost."""

    serial: int
    count: int
    depth: int
    trial: State
    frozen: State
    boxes: Annotated[UInt16s, MAX_STATES, PATTERN_BOXES]
    box_count: Annotated[Int32s, MAX_STATES]
    untried: Annotated[Int64s, MAX_STATES]  # a bit for each box and side
    key: Annotated[Int64s, MAX_STATES]
    seen: Annotated[Int64s, SEEN_SLOTS]
    unproved: Annotated[Int64s, UNPROVED_SLOTS]


@record_kernel
def prove(board: FessBoard, proof: Proof, patterns: Patterns) -> bool:
    """Whether `proof.trial`, which this overwrites, is proved lost within the budget."""
    trial, stop = proof.trial, board.work + MAX_WORK
    proof.serial += 1
    proof.count = proof.depth = 0
    place_boxes(board, trial)
    if _refutes(board, proof):
        return False
    while proof.depth:
        if not proof.untried[proof.depth - 1]:
            proof.depth -= 1
            continue
        moved = _try_next_move(board, proof, proof.depth - 1)
        if matches_at(board, patterns, trial, moved) or freezes_off_target(board, proof.frozen, trial):
            continue
        refuted = _refutes(board, proof)
        if refuted or proof.count == MAX_STATES or board.work > stop:
            for state in range(proof.depth if refuted else 1):  # so that none of these is tried again
                proof.unproved[proof.key[state] % UNPROVED_SLOTS] = proof.key[state]
            return False
    return True


@record_kernel
def _try_next_move(board: FessBoard, proof: Proof, state: int) -> int:
    """Set up the trial position after the state's next untried move, and return where the box went."""
    move = trailing_zeros(proof.untried[state])
    proof.untried[state] ^= 1 << move
    trial, box, side = proof.trial, move >> 2, move & 3
    trial.count = proof.box_count[state]
    for index in range(trial.count):
        trial.boxes[index] = proof.boxes[state, index]
    moved = trial.boxes[box] = board.onward.ahead[trial.boxes[box], side]
    trial.player = board.beside[moved, side]
    place_boxes(board, trial)
    board.work += 12
    return int(moved)


@record_kernel
def _refutes(board: FessBoard, proof: Proof) -> bool:
    """Whether the trial position shows that there is no proof. If not, and it is new, it is added to the path."""
    trial, state = proof.trial, proof.depth
    find_reach(board, trial)
    _lift_boxes_off_corrals(board, trial)
    key = position_key(board, trial)
    if all_on_targets(board, trial) or proof.unproved[key % UNPROVED_SLOTS] == key:
        return True
    mark = key + proof.serial  # With the serial added, `seen` never needs clearing.
    if proof.seen[mark % SEEN_SLOTS] != mark:
        proof.seen[mark % SEEN_SLOTS] = mark
        proof.key[state], proof.box_count[state], proof.untried[state] = key, trial.count, 0
        for index in range(trial.count):
            proof.boxes[state, index] = trial.boxes[index]
            for side in range(SIDES):
                proof.untried[state] |= can_move(board, trial, trial.boxes[index], side) << (index * SIDES + side)
        proof.depth += 1
        proof.count += 1
    return False


@record_kernel
def _lift_boxes_off_corrals(board: FessBoard, position: State) -> None:
    """Leave only the boxes that touch a corral, directly or through others. The rest join the player's region."""
    region = position.region
    growing = position.reach + position.count + 1 < board.squares
    while growing:
        growing = False
        for index in range(position.count):
            square = position.boxes[index]
            if region[square] == BLOCKED:
                for side in range(SIDES):
                    if region[board.beside[square, side]] in (FREE, KEPT):
                        region[square] = KEPT
                        growing = True
    board.work += 3 * position.count
    kept = 0
    for index in range(position.count):
        square = position.boxes[index]
        if region[square] == KEPT:
            region[square], position.boxes[kept] = BLOCKED, square
            kept += 1
        else:
            region[square] = PLAYER
            position.player = min(position.player, square)
    position.count = kept
