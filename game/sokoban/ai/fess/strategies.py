"""The ways to steer a search. No one of them suits every level, so several take turns."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count

from game.sokoban.ai.fess.kernels.advisors import FORCED
from game.sokoban.ai.fess.kernels.moves import CLASHES, CRAMP, DISTANCE, DOORS, REGIONS, STALE, STRANDED, TO_GO


class Sinks(Enum):
    """Where the search that makes a packing plan may take boxes off the board."""

    STARTS = auto()  # one on each square where a box starts
    BASIN = auto()  # any number, on the squares that most boxes can be brought to


class Shortcut(Enum):
    """How a search builds on a promising position that an earlier one reached. Its plan is then made afresh."""

    RESUME = auto()  # start from it
    AIM = auto()  # head for it, from the other end


@dataclass(frozen=True)
class Steering:
    """The settings of one search. Features are columns of `kernels.moves`."""

    strictness: int = 8  # how many steps of the plan a missing box costs; 1 allows any order
    patient: bool = True  # whether a box that the plan shuts in is harmless while it can still be packed first
    advisors: tuple[int, ...] = (STRANDED, TO_GO, REGIONS, DOORS, CLASHES, STALE, FORCED)
    axis: int = DOORS  # the fourth feature of a cell
    tie_break: int = CRAMP
    lag: int = 4  # cycles that a cell sits out for each better one
    inherit: bool = False  # whether a position that is worse than its parent stays in the parent's cell
    aside_weight: int = 2  # of a move that does not build on the last one
    noise: int = 0
    proof_states: int = 50  # for one proof about a corral
    probe_share: int = 0  # the percentage of the work that may go into proofs about knots
    probe_states: int = 200  # for one of those


UNPACKING = Steering(advisors=(TO_GO, REGIONS, DOORS), tie_break=DISTANCE, lag=1, aside_weight=1)


@dataclass(frozen=True)
class Planning:
    """How a packing plan is made. If the work runs out, the targets still full are filled first, in any order."""

    sinks: Sinks = Sinks.STARTS
    steering: Steering = UNPACKING
    work: float = 6e6


@dataclass(frozen=True)
class Strategy:
    """Without `planning`, targets are filled in any order."""

    steering: Steering = Steering()
    planning: Planning | None = Planning()
    pulling: bool = False
    shortcut: Shortcut | None = None

    def varied(self, chance: random.Random, effort: float) -> "Strategy":
        """The same kind of search with other settings. A search that is stuck seldom gains from more time alone."""
        pick = chance.choice
        steering = replace(
            self.steering,
            strictness=pick((1, 2, 2, 8, 8)) if self.planning else 1,
            patient=pick((True, True, False)),
            advisors=(STRANDED, TO_GO, REGIONS, DOORS, FORCED, *chance.sample((CLASHES, CRAMP, STALE, DISTANCE), 2)),
            axis=pick((DOORS, CLASHES, CLASHES, CRAMP)),
            tie_break=pick((CRAMP, CRAMP, DISTANCE)),
            lag=pick((2, 5, 12)),
            inherit=pick((True, False)),
            aside_weight=pick((1, 2, 4)),
            noise=7,
            probe_share=pick((0, 15)),
        )
        if not self.planning:
            return replace(self, steering=steering)
        unpacking = replace(
            UNPACKING,
            advisors=(TO_GO, REGIONS, *pick(((), (DOORS,), (DOORS, CRAMP)))),
            tie_break=pick((DISTANCE, DISTANCE, CRAMP)),
            axis=pick((DOORS, DOORS, CRAMP)),
            lag=pick((1, 5)),
            noise=pick((7, 127, 1023)),
        )
        sinks = pick((Sinks.STARTS, Sinks.STARTS, Sinks.BASIN))
        return replace(self, steering=steering, planning=Planning(sinks, unpacking, self.planning.work * effort))


@dataclass(frozen=True)
class Turn:
    """A place in the portfolio. Its strategies follow each other, round after round, each for longer than before."""

    strategies: tuple[Strategy, ...]
    share: int = 1
    delay: int = 0  # the work that the first place does before this one starts
    work: float = math.inf

    def attempts(self, chance: random.Random) -> Iterator[tuple[Strategy, float]]:
        """Each strategy to try, with the most work that it may do. After the first round they are varied."""
        for rounds in count():
            effort = math.sqrt(1 + rounds)
            for strategy in self.strategies:
                yield strategy.varied(chance, effort) if rounds else strategy, self.work * effort


ANY_ORDER = Steering(strictness=1)
BASIN = Planning(Sinks.BASIN)
QUICK = Planning(work=3e6)
FRESH_STARTS = (Strategy(planning=BASIN), Strategy(pulling=True), Strategy(Steering(axis=CLASHES, strictness=2)))
SHORTCUTS = tuple(
    Strategy(Steering() if planning else ANY_ORDER, planning, pulling, shortcut)
    for planning, pulling, shortcut in (
        (QUICK, False, Shortcut.AIM),
        (QUICK, False, Shortcut.RESUME),
        (QUICK, True, Shortcut.AIM),
        (None, False, Shortcut.RESUME),
        (QUICK, False, Shortcut.AIM),
        (QUICK, True, Shortcut.RESUME),
        (None, True, Shortcut.RESUME),
    )
)
PORTFOLIO = (
    Turn((Strategy(Steering(probe_share=10)),), share=2),
    Turn((Strategy(ANY_ORDER, None, pulling=True),), delay=500_000),
    Turn((Strategy(ANY_ORDER, None),), delay=1_000_000),
    Turn(FRESH_STARTS, share=3, delay=2_000_000, work=15e6),
    Turn(SHORTCUTS, share=4, delay=3_000_000, work=5e6),
)
