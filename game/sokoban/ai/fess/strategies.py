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


@dataclass(frozen=True)
class Strategy:
    """See `Guide`, `Plan` and `Cells` for what the settings do. Without `sinks`, targets are filled in any order."""

    pulling: bool = False
    sinks: Sinks | None = Sinks.STARTS
    strictness: int = 8
    patient: bool = True
    advisors: tuple[int, ...] = (STRANDED, TO_GO, REGIONS, DOORS, CLASHES, STALE, FORCED)
    cell_features: tuple[int, ...] = (STRANDED, TO_GO, REGIONS, DOORS)
    tie_break: int = CRAMP
    lag: int = 2
    inherit: bool = False
    noise: int = 0
    plan_noise: int = 0
    proof_states: int = 50


UNPACKING = Strategy(lag=1, advisors=(TO_GO, REGIONS, DOORS), cell_features=(TO_GO, REGIONS, DOORS), tie_break=DISTANCE)


@dataclass(frozen=True)
class Turn:
    """A place in the portfolio. Its strategies follow each other, each for `work` times the number of the round."""

    strategies: tuple[Strategy, ...]
    share: int = 1
    delay: int = 0  # the work that the first place does before this one starts
    work: float = math.inf

    def strategy_for(self, attempt: int) -> Strategy:
        """After the first round, noise makes each attempt differ from the earlier ones."""
        strategy = self.strategies[attempt % len(self.strategies)]
        return strategy if attempt < len(self.strategies) else replace(strategy, noise=7, plan_noise=127)

    def work_for(self, attempt: int) -> float:
        return self.work * (1 + attempt // len(self.strategies))


PORTFOLIO = (
    Turn((Strategy(),)),
    Turn((Strategy(pulling=True, sinks=None, strictness=1),), delay=1_000_000),
    Turn((Strategy(sinks=None, strictness=1),), delay=2_000_000),
    Turn((Strategy(pulling=True),), delay=4_000_000),
    Turn((Strategy(sinks=Sinks.BASIN), Strategy(patient=False, strictness=2)), share=2, delay=4_000_000, work=30e6),
)
