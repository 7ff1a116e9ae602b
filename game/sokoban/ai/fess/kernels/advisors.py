"""Advisors, which recommend moves, and the ranking of moves that weigh the same.

A feature's advisor recommends the best move that improves that feature and causes no deadlock.
"""

from game.sokoban.ai.fess.kernels.moves import (
    CONNECTIVITY,
    DISTANCE,
    HOTSPOTS,
    OUT_OF_PLAN,
    PACKING,
    ROOM_CONNECTIVITY,
    Guide,
    Moves,
)
from solvers.compiled.record import Int64s, record_kernel
from solvers.feature_space.space import RANK_BITS

LOST = 1 << 62  # the rank of a move that is struck off


@record_kernel
def rank_of(guide: Guide, moves: Moves, row: int, key: int) -> int:
    """The features of a move in one number, most important first. `key` seeds the noise that breaks ties."""
    features = moves.features[row]
    rank = min(features[OUT_OF_PLAN], 63)
    rank = rank << 11 | min(features[PACKING], 2047)
    rank = rank << 6 | min(features[CONNECTIVITY], 63)
    rank = rank << 5 | min(features[ROOM_CONNECTIVITY], 31)
    rank = rank << 8 | min(features[HOTSPOTS], 255)
    noise = ((key + moves.move[row]) * 0x2545F4914F6CDD1D >> 40) & guide.noise
    return int(rank << 15 | min(features[DISTANCE] + noise, 0x7FFF))


@record_kernel
def best_advice(moves: Moves, ranks: Int64s, advisor: int) -> int:
    """The row of the move that an advisor likes best among those not known to be lost, or 0 if it likes none."""
    own = moves.features[0]
    best, best_rank = 0, LOST
    for row in range(1, moves.count):
        features, rank = moves.features[row], ranks[row]
        if features[advisor] >= own[advisor] or features[PACKING] > own[PACKING]:
            continue
        if features[CONNECTIVITY] > own[CONNECTIVITY] and advisor != PACKING:
            continue
        if advisor == CONNECTIVITY:
            rank += features[CONNECTIVITY] << RANK_BITS  # Fewest regions first, whatever the rank.
        if rank < best_rank:
            best, best_rank = row, rank
    return best
