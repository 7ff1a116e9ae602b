"""Which moves are recommended, and how the moves of equal weight are ranked.

There is an advisor for each feature. It recommends the best move that improves that feature and is not lost.
"""

from game.sokoban.ai.fess.kernels.moves import CLASHES, DOORS, FEATURES, REGIONS, STALE, STRANDED, TO_GO, Guide, Moves
from solvers.compiled.record import Int64s, record_kernel
from solvers.feature_space.space import RANK_BITS

LOST = -1  # the rank of a move that is struck off
FORCED = FEATURES  # the advisor that makes the best move when a corral leaves no other choice
ADVISORS = FEATURES + 1


@record_kernel
def rank_of(guide: Guide, moves: Moves, row: int, key: int) -> int:
    """The features of a move in one number, most important first. `key` seeds the noise that breaks ties."""
    features = moves.features[row]
    rank = min(features[STRANDED], 63)
    rank = rank << 11 | min(features[TO_GO], 2047)
    rank = rank << 6 | min(features[REGIONS], 63)
    rank = rank << 5 | min(features[DOORS], 31)
    rank = rank << 8 | min(features[CLASHES], 255)
    noise = ((key + moves.move[row]) * 0x2545F4914F6CDD1D >> 40) & guide.noise
    return int(rank << 15 | min(features[guide.tie_break] + noise, 0x7FFF))


@record_kernel
def best_advice(moves: Moves, ranks: Int64s, advisor: int) -> int:
    """The row of the move that an advisor likes best among those not known to be lost, or 0 if it likes none."""
    own = moves.features[0]
    best, best_rank = 0, 1 << 62
    for row in range(1, moves.count):
        features, rank = moves.features[row], ranks[row]
        if advisor != FORCED:
            if features[advisor] >= own[advisor] or features[TO_GO] > own[TO_GO]:
                continue
            if features[REGIONS] > own[REGIONS] and advisor not in (TO_GO, STALE):
                continue
            if advisor == REGIONS:
                rank += features[REGIONS] << RANK_BITS  # Fewest regions first, whatever the rank.
        if ranks[row] != LOST and rank < best_rank:
            best, best_rank = row, rank
    return best
