"""The tests for a deadlock, which is a position that can no longer be solved. The cheapest come first.

The test for corrals picks a few suspect boxes and searches their moves alone. Each deadlock proved in that way is
learnt as a pattern, so that it is recognised at once the next time.
"""

from game.sokoban.ai.fess.kernels.board import BLOCKED, PLAYER, WALL, FessBoard, State, find_reach, flood, place_boxes
from game.sokoban.ai.fess.kernels.freezing import freezes_off_target
from game.sokoban.ai.fess.kernels.matching import MatchingCache, can_match
from game.sokoban.ai.fess.kernels.patterns import PATTERN_BOXES, Patterns, learn, matches_at
from game.sokoban.ai.fess.kernels.proofs import Proof, prove
from solvers.compiled.record import Record, record_kernel


class Deadlocks(Record):
    """The patterns that the searches in one direction have learnt, and scratch space for the tests."""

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
    if position.regions == 1 or moved == WALL:
        return False
    suspects = deadlocks.suspects
    _gather(board, suspects, position, moved)
    if not _is_lost_without(board, deadlocks, -1):
        return False
    # Each suspect that the proof can do without is dropped, so that the pattern matches as often as possible.
    for index in range(suspects.count - 1, -1, -1):
        if _is_lost_without(board, deadlocks, index):
            suspects.count -= 1
            suspects.boxes[index] = suspects.boxes[suspects.count]
    place_boxes(board, suspects)
    find_reach(board, suspects)
    learn(board, deadlocks.patterns, suspects)
    return True


@record_kernel
def _gather(board: FessBoard, suspects: State, position: State, moved: int) -> None:
    """Take as suspects the nearest boxes that are joined to the one on `moved` by boxes and corrals."""
    for square in range(board.squares):
        suspects.region[square] = BLOCKED * (position.region[square] == PLAYER)
    suspects.count, suspects.player, suspects.region[WALL] = 0, position.player, BLOCKED
    for index in range(flood(board, suspects, moved, PLAYER)):
        if position.region[board.queue[index]] == BLOCKED and suspects.count < PATTERN_BOXES:
            suspects.boxes[suspects.count] = board.queue[index]
            suspects.count += 1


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
