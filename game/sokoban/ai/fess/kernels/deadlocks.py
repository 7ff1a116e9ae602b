"""All the tests for a lost position, cheapest first, and the learning of new patterns."""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import (
    BLOCKED,
    PLAYER,
    SIDES,
    SQUARES,
    WALL,
    Board,
    Position,
    find_reach,
    place_boxes,
)
from game.sokoban.ai.fess.kernels.corrals import CorralSearch, proves_lost
from game.sokoban.ai.fess.kernels.freezing import Frozen, freezes_off_target
from game.sokoban.ai.fess.kernels.matching import Matching, can_match
from game.sokoban.ai.fess.kernels.patterns import PATTERN_BOXES, Patterns, learn, matches_at
from solvers.compiled.record import Int64s, Record, UInt16s, record_kernel


class Deadlocks(Record):
    """What all searches in one direction have learnt about a level, and the room to find out more."""

    budget: int  # states for one proof about a corral
    stamp: int
    gathered: Annotated[Int64s, SQUARES]
    queue: Annotated[UInt16s, SQUARES]
    suspects: Position
    frozen: Frozen
    matching: Matching
    patterns: Patterns
    corrals: CorralSearch


@record_kernel
def is_plainly_lost(board: Board, deadlocks: Deadlocks, position: Position, moved: int, used: int) -> bool:
    """The quick tests, for a position with its boxes placed. A box has just come to `moved`.

    `used` has a bit set for each target that is no longer on offer.
    """
    return (
        matches_at(board, deadlocks.patterns, position, moved)
        or freezes_off_target(board, deadlocks.frozen, position)
        or not can_match(board, deadlocks.matching, deadlocks.frozen, position, used)
    )


@record_kernel
def has_lost_corral(board: Board, deadlocks: Deadlocks, position: Position, moved: int) -> bool:
    """Whether a corral near the box on `moved` is proved lost, in a surveyed position. If so, it is learnt."""
    if position.regions == 1 or moved == WALL:
        return False
    # Each corral beside the box is tried alone, since small proofs are quick, and then all that hangs together.
    for side in range(SIDES + 1):
        start = board.beside[moved, side] if side < SIDES else moved
        if side < SIDES and position.region[start] <= PLAYER:
            continue
        _gather(board, deadlocks, position, start)
        if _lost_without(board, deadlocks, -1):
            _learn_smallest(board, deadlocks)
            return True
    return False


@record_kernel
def _gather(board: Board, deadlocks: Deadlocks, position: Position, start: int) -> None:
    """Suspect the boxes round the corral at `start`; or, if that is a box, the nearest joined to it out of reach."""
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
def _lost_without(board: Board, deadlocks: Deadlocks, spared: int) -> bool:
    """Whether the suspects are proved lost, leaving out the one at index `spared`."""
    suspects, trial = deadlocks.suspects, deadlocks.corrals.trial
    trial.count, trial.player = 0, suspects.player
    for index in range(suspects.count):
        if index != spared:
            trial.boxes[trial.count] = suspects.boxes[index]
            trial.count += 1
    return trial.count > 1 and proves_lost(board, deadlocks.corrals, deadlocks.patterns, deadlocks.budget)


@record_kernel
def _learn_smallest(board: Board, deadlocks: Deadlocks) -> None:
    """Drop each suspect that the proof can do without, so that the pattern matches as often as possible."""
    suspects = deadlocks.suspects
    for index in range(suspects.count - 1, -1, -1):
        if _lost_without(board, deadlocks, index):
            suspects.count -= 1
            suspects.boxes[index] = suspects.boxes[suspects.count]
    place_boxes(board, suspects)
    find_reach(board, suspects)
    learn(board, deadlocks.patterns, suspects)
