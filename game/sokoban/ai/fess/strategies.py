"""The ways to steer a search. No one of them suits every level, so several take turns."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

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
    """The settings of one search: see `Guide`, `Plan`, `Search` and `Cells` for what each does."""

    strictness: int = 8
    patient: bool = True
    advisors: tuple[int, ...] = (STRANDED, TO_GO, REGIONS, DOORS, CLASHES, STALE, FORCED)
    cell_features: tuple[int, ...] = (STRANDED, TO_GO, REGIONS, DOORS)
    tie_break: int = CRAMP
    lag: int = 4
    inherit: bool = False
    aside_weight: int = 2
    noise: int = 0
    proof_states: int = 50
    probe_share: int = 0
    probe_states: int = 200


UNPACKING = Steering(
    advisors=(TO_GO, REGIONS, DOORS), cell_features=(TO_GO, REGIONS, DOORS), tie_break=DISTANCE, lag=1, aside_weight=1
)


@dataclass(frozen=True)
class Planning:
    """How a packing plan is made. If the work runs out, the targets still full are filled first, in any order."""

    sinks: Sinks = Sinks.STARTS
    steering: Steering = UNPACKING
    work: int = 6_000_000


@dataclass(frozen=True)
class Strategy:
    """Without `planning`, targets are filled in any order."""

    steering: Steering = Steering()
    planning: Planning | None = Planning()
    pulling: bool = False
    shortcut: Shortcut | None = None

    def with_noise(self) -> "Strategy":
        """The same, with ties broken at random, so that each attempt differs from the earlier ones."""
        planning = self.planning and replace(self.planning, steering=replace(self.planning.steering, noise=127))
        return replace(self, steering=replace(self.steering, noise=7), planning=planning)


@dataclass(frozen=True)
class Turn:
    """A place in the portfolio. Its strategies follow each other, round after round, each for longer than before."""

    strategies: tuple[Strategy, ...]
    share: int = 1
    delay: int = 0  # the work that the first place does before this one starts
    work: float = math.inf

    def attempt(self, number: int) -> tuple[Strategy, float]:
        """The strategy of an attempt, and the most work that it may do."""
        rounds, place = divmod(number, len(self.strategies))
        strategy = self.strategies[place]
        return strategy.with_noise() if rounds else strategy, self.work * math.sqrt(1 + rounds)


ANY_ORDER = Steering(strictness=1)
BASIN = Planning(Sinks.BASIN)
PORTFOLIO = (
    Turn((Strategy(),)),
    Turn((Strategy(ANY_ORDER, None, pulling=True),), delay=1_000_000),
    Turn((Strategy(ANY_ORDER, None),), delay=2_000_000),
    Turn((Strategy(pulling=True),), delay=4_000_000),
    Turn((Strategy(planning=BASIN), Strategy(Steering(patient=False, strictness=2))), 2, delay=4_000_000, work=30e6),
)
