"""Freeze deadlocks: boxes that can never move again, of which one is not on a target."""

from game.sokoban.ai.fess.kernels.board import BLOCKED, FREE, SIDES, WALL, FessBoard, State, all_on_targets
from solvers.compiled.record import record_kernel


@record_kernel
def freezes_off_target(board: FessBoard, frozen: State, position: State) -> bool:
    """Leave only the frozen boxes placed in `frozen`, and say whether one of them is off the targets.

    A box that could move is taken away, until none can. Sound: each box left needs another of them to move first.
    """
    for index in range(frozen.count):
        frozen.region[frozen.boxes[index]] = FREE
    frozen.region[WALL] = BLOCKED
    for index in range(position.count):
        frozen.boxes[index] = position.boxes[index]
        frozen.region[position.boxes[index]] = BLOCKED
    before, count = -1, position.count
    while count != before:
        before, count = count, 0
        for index in range(before):
            square = frozen.boxes[index]
            if _can_move(board, frozen, square):
                frozen.region[square] = FREE
            else:
                frozen.boxes[count] = square
                count += 1
        board.work += before
    frozen.count = count
    return not all_on_targets(board, frozen)


@record_kernel
def _can_move(board: FessBoard, frozen: State, square: int) -> bool:
    steps, region = board.onward, frozen.region
    movable = False
    for side in range(SIDES):
        movable |= region[steps.ahead[square, side]] | region[steps.support[square, side]] == FREE
    return movable
