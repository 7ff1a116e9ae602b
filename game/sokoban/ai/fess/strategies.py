"""The settings of each search in the portfolio, and its share of the work."""

import math
import random
from dataclasses import dataclass, replace

from game.sokoban.ai.fess.kernels.board import BOXES
from game.sokoban.ai.fess.kernels.moves import CONNECTIVITY, DISTANCE, HOTSPOTS, OUT_OF_PLAN, PACKING, ROOM_CONNECTIVITY


@dataclass(frozen=True)
class SearchSettings:
    """The settings of one search. `kernels.moves` lists the features."""

    strictness: int = 16  # how many steps of the plan a missing box costs; 0 ignores packing
    advisors: tuple[int, ...] = (OUT_OF_PLAN, PACKING, CONNECTIVITY, ROOM_CONNECTIVITY, HOTSPOTS)
    axis: int = HOTSPOTS  # the fourth feature of a cell
    lag: int = 4  # cycles that a cell sits out for each better one
    noise: int = 0
    sums: bool = False  # whether weights add up along a path; if not, moves wear
    # The best position is the one with the lowest sum of these features, each times its weight.
    score: tuple[tuple[int, int], ...] = (
        (OUT_OF_PLAN, 3 << 16),
        (PACKING, 1 << 16),
        (CONNECTIVITY, 256),
        (ROOM_CONNECTIVITY, 1),
    )


UNPACKING = SearchSettings(advisors=(PACKING, CONNECTIVITY, ROOM_CONNECTIVITY), axis=ROOM_CONNECTIVITY, lag=1)
# The two phases of large neighbourhood search. Joining values one region above two boxes.
OPENING = SearchSettings(
    strictness=0,
    advisors=(CONNECTIVITY, ROOM_CONNECTIVITY),
    axis=ROOM_CONNECTIVITY,
    noise=7,
    score=((CONNECTIVITY, 4), (ROOM_CONNECTIVITY, 1)),
)
JOINING = SearchSettings(
    advisors=(PACKING, CONNECTIVITY, DISTANCE),
    axis=DISTANCE,
    noise=7,
    score=((PACKING, 64), (CONNECTIVITY, 160), (ROOM_CONNECTIVITY, 16), (DISTANCE, 4)),
)


@dataclass(frozen=True)
class Strategy:
    """One kind of search. `planning` is for the search that makes its packing order; with None, any order will do."""

    settings: SearchSettings = SearchSettings()
    planning: SearchSettings | None = UNPACKING
    basin_boxes: int = 0  # The sinks are the basin of so many boxes, or if that is 0, the squares where boxes start.
    pulling: bool = False
    aims: bool = False  # whether it heads for a promising position that a search from the other end has reached

    def varied(self, chance: random.Random) -> "Strategy":
        """The same kind of search with other settings. A search that is stuck seldom gains from more time alone."""
        pick = chance.choice
        strictness, axis = pick((2, 16, 16, 16)), pick((ROOM_CONNECTIVITY, HOTSPOTS, HOTSPOTS))
        settings = replace(self.settings, strictness=strictness, axis=axis, lag=pick((2, 5, 12)), noise=7)
        planning = self.planning and replace(self.planning, lag=pick((0, 1, 4)), noise=pick((7, 127, 1023)))
        return replace(self, settings=settings, planning=planning, basin_boxes=pick((0, 0, 0, 1, 3, BOXES)))


@dataclass(frozen=True)
class Slot:
    """A place in the portfolio. It runs its strategies one after another, and gives each round more work.

    One with no strategies runs large neighbourhood search, and gets its full share only if that is close to success.
    """

    strategies: tuple[Strategy, ...]
    share: int = 1
    delay: int = 0  # the work that the first place does before this one starts
    work: float = math.inf
    first_round: int = 0  # After round 0, the strategies are varied.


AS_PUBLISHED = Strategy(SearchSettings(strictness=8, axis=ROOM_CONNECTIVITY, sums=True))
AIMING = (Strategy(aims=True), Strategy(pulling=True, aims=True))
PORTFOLIO = (
    Slot((AS_PUBLISHED,), share=2),
    Slot((Strategy(pulling=True),), share=2, delay=500_000, work=15e6),
    Slot(AIMING, share=4, delay=3_000_000, work=8e6),
    Slot((), share=14, delay=6_000_000),
)
# The first core runs the portfolio as it is. Each other one runs the searches that chance has a part in.
EXTRA_CORE = (*(replace(slot, first_round=1) for slot in PORTFOLIO[1:3]), Slot((), share=30, delay=6_000_000))
