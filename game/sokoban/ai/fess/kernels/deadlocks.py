"""The tests for a deadlock, which is a position that can no longer be solved. The cheapest come first.

The test for corrals picks a few suspect boxes and searches their moves alone. Each deadlock proved in that way is
learnt as a pattern, so that it is recognised at once the next time.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import (
    BLOCKED,
    PLAYER,
    SIDES,
    SQUARES,
    WALL,
    FessBoard,
    State,
    find_reach,
    place_boxes,
)
from game.sokoban.ai.fess.kernels.freezing import freezes_off_target
from game.sokoban.ai.fess.kernels.matching import MatchingCache, can_match
from game.sokoban.ai.fess.kernels.patterns import PATTERN_BOXES, Patterns, learn, matches_at
from game.sokoban.ai.fess.kernels.proofs import Proof, prove
from solvers.compiled.record import Int64s, Record, UInt16s, record_kernel


class Deadlocks(Record):
    """The patterns that the searches in one direction have learnt, and scratch space for the tests."""

    stamp: int
    gathered: Annotated[Int64s, SQUARES]
    queue: Annotated[UInt16s, SQUARES]
    suspects: State
    frozen: State
    matching: MatchingCache
    patterns: Patterns
    proof: Proof


@record_kernel
def has_quick_deadlock(board: FessBoard, deadlocks: Deadlocks, position: State, moved: int) -> bool:
    """The quick tests, for a position with its boxes placed. A box has just come to `moved`."""
    return (
        matches_at(board, deadlocks.patterns, position, moved)
        or freezes_off_target(board, deadlocks.frozen, position)
        or not can_match(board, deadlocks.matching, deadlocks.frozen, position)
    )


@record_kernel
def has_corral_deadlock(board: FessBoard, deadlocks: Deadlocks, position: State, moved: int) -> bool:
    """Whether a corral (a region that the player is cut off from) near the box on `moved` can never be opened."""
    if position.regions == 1 or moved == WALL or not deadlocks.proof.budget:
        return False
    # Each corral beside the box is tried alone, since small proofs are quick, and then all that hangs together.
    for side in range(SIDES + 1):
        start = board.beside[moved, side] if side < SIDES else moved
        if side < SIDES and position.region[start] <= PLAYER:
            continue
        _gather(board, deadlocks, position, start)
        if _is_lost_without(board, deadlocks, -1):
            _learn_smallest(board, deadlocks)
            return True
    return False


@record_kernel
def _gather(board: FessBoard, deadlocks: Deadlocks, position: State, start: int) -> None:
    """Take as suspects the boxes round the corral at `start`, or if that is a box, the cluster that it is in."""
    suspects, queue, region = deadlocks.suspects, deadlocks.queue, position.region
    suspects.count, suspects.player = 0, position.player
    deadlocks.stamp += 1
    deadlocks.gathered[WALL] = deadlocks.gathered[start] = deadlocks.stamp
    queue[0] = start
    head, tail = 0, 1
    while head < tail and suspects.count < PATTERN_BOXES:
        square = queue[head]
        head += 1
        if region[square] == BLOCKED:
            suspects.boxes[suspects.count] = square
            suspects.count += 1
            if region[start] != BLOCKED:
                continue
        for side in range(SIDES):
            neighbour = board.beside[square, side]
            if deadlocks.gathered[neighbour] != deadlocks.stamp and region[neighbour] != PLAYER:
                deadlocks.gathered[neighbour] = deadlocks.stamp
                queue[tail] = neighbour
                tail += 1
    board.work += 2 * head


@record_kernel
def _is_lost_without(board: FessBoard, deadlocks: Deadlocks, spared: int) -> bool:
    """Whether the suspects are proved lost, leaving out the one at index `spared`."""
    suspects, trial = deadlocks.suspects, deadlocks.proof.trial
    trial.count, trial.player = 0, suspects.player
    for index in range(suspects.count):
        if index != spared:
            trial.boxes[trial.count] = suspects.boxes[index]
            trial.count += 1
    return trial.count > 1 and prove(board, deadlocks.proof, deadlocks.patterns)


@record_kernel
def _learn_smallest(board: FessBoard, deadlocks: Deadlocks) -> None:
    """Drop each suspect that the proof can do without, so that the pattern matches as often as possible."""
    suspects = deadlocks.suspects
    for index in range(suspects.count - 1, -1, -1):
        if _is_lost_without(board, deadlocks, index):
            suspects.count -= 1
            suspects.boxes[index] = suspects.boxes[suspects.count]
    place_boxes(board, suspects)
    find_reach(board, suspects)
    learn(board, deadlocks.patterns, suspects)
