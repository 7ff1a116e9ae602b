"""What each feature, advisor, strategy and pruning rule of feature-space search earns: it is run without each in turn.

A level gets a fixed amount of the solver's own unit of work, so the figures repeat exactly, even on a busy machine.
The rows for other seeds show how much of a difference is chance.

    python -m benchmarks.big_level_parts --every 3 --part "PI-corrals" --part "packing advisor"
"""

import argparse
import os
import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from typing import Any
from unittest import mock

import numpy as np

from benchmarks.big_levels import SETS
from benchmarks.harness import shared
from game.sokoban.ai.fess.coordinator import Coordinator
from game.sokoban.ai.fess.directions import Floor
from game.sokoban.ai.fess.kernels import deadlocks, moves, search
from game.sokoban.ai.fess.kernels.board import BLOCKED, WALL, FessBoard, State
from game.sokoban.ai.fess.portfolio import Portfolio
from game.sokoban.ai.fess.search_run import SearchRun
from game.sokoban.ai.fess.strategies import PORTFOLIO, SearchSettings, Strategy
from game.sokoban.library import open_pack
from solvers import Ending
from solvers.compiled.record import record_kernel

PACKS = ("xsokoban", "sasquatch-2", "sasquatch-5")
MEMORY_BYTES = 2 << 30
Options = dict[str, Any]  # for `Portfolio`


def patch(owner: object, name: str, value: object) -> None:
    mock.patch.object(owner, name, value).start()


def change_settings(change: Callable[[SearchSettings], SearchSettings]) -> None:
    """Make every search run with changed settings."""
    start = SearchRun.__init__
    patch(SearchRun, "__init__", lambda run, way, settings, most: start(run, way, change(settings), most))


def change_strategies(change: Callable[[Strategy], Strategy]) -> None:
    """Make the portfolio attempt a changed strategy in place of each of its own."""
    attempt = Coordinator.attempt
    patch(Coordinator, "attempt", lambda self, strategy, work: attempt(self, change(strategy), work))


def set_all(**values: Any) -> None:
    change_settings(lambda settings: replace(settings, **values))


def drop_advisor(advisor: int) -> None:
    change_settings(lambda settings: replace(settings, advisors=tuple(set(settings.advisors) - {advisor})))


def drop_feature(feature: int) -> None:
    """Take away a feature's advisor, and use room connectivity where it is an axis."""
    drop_advisor(feature)
    change_settings(lambda each: replace(each, axis=moves.ROOM_CONNECTIVITY) if each.axis == feature else each)


def drop_room_links() -> None:
    patch(Floor, "_find_room_links", lambda floor: np.zeros(floor.count, np.bool_))


def drop_slot(index: int) -> Options:
    return {"slots": PORTFOLIO[:index] + PORTFOLIO[index + 1 :]}


def nothing_frozen(board: FessBoard, frozen: State, position: State) -> bool:
    frozen.region[WALL] = BLOCKED
    return False


def replace_kernel(module: Any, name: str, stand_in: Callable[..., Any]) -> None:
    """Compile the solver with a stand-in for one kernel. `measure` keeps the result out of the real cache."""
    patch(module, name, record_kernel(stand_in))


# Each function takes a part out of the solver in its own process, and may return options.
PARTS: dict[str, Callable[[], Options | None]] = {
    "nothing": dict,
    "nothing, seed 1": partial(dict, seed=1),
    "nothing, seed 2": partial(dict, seed=2),
    "wear": partial(set_all, sums=True),
    "cells sitting out": partial(set_all, lag=0),
    "hotspots": partial(drop_feature, moves.HOTSPOTS),
    "distance": partial(drop_feature, moves.DISTANCE),
    "room connectivity": drop_room_links,
    "out of plan": partial(replace_kernel, moves, "out_of_plan_boxes", lambda plan, position, stage, box: (0, -1)),
    "packing advisor": partial(drop_advisor, moves.PACKING),
    "connectivity advisor": partial(drop_advisor, moves.CONNECTIVITY),
    "packing order": partial(change_strategies, lambda strategy: replace(strategy, planning=None)),
    "basins as sinks": partial(change_strategies, lambda strategy: replace(strategy, basin_boxes=0)),
    "the search with summed weights": partial(drop_slot, 0),
    "the backward search": partial(drop_slot, 1),
    "aiming at earlier positions": partial(drop_slot, 2),
    "large neighbourhood search": partial(drop_slot, 3),
    "corral deadlocks": partial(replace_kernel, search, "has_corral_deadlock", lambda board, known, at, moved: False),
    "patterns": partial(replace_kernel, deadlocks, "learn", lambda board, patterns, lost: None),
    "PI-corrals": partial(replace_kernel, moves, "find_pi_corral", lambda board, corral, position: False),
    "freeze deadlocks": partial(replace_kernel, deadlocks, "freezes_off_target", nothing_frozen),
    "matching deadlocks": partial(replace_kernel, deadlocks, "can_match", lambda board, cache, frozen, at: True),
}


def measure(part: str, every: int, limit: float) -> list[float]:
    """The work that each level takes without one part. An unsolved level counts as twice the limit."""
    with tempfile.TemporaryDirectory() as cache:
        if getattr(PARTS[part], "func", None) is replace_kernel:
            os.environ["FRONTIER_CACHE"] = cache
        options, works = PARTS[part]() or {}, []
        for name in PACKS:
            pack = open_pack(str(shared(f"sokoban/{SETS[name][0][0]}")))
            for number in pack.numbers[::every]:
                level, ending = pack.level(number), None
                portfolio = Portfolio(level, level.start(), MEMORY_BYTES, **options)
                while ending is None and portfolio.work < limit:
                    ending = portfolio.advance()
                works.append(max(portfolio.work, limit / 1000) if ending is Ending.SOLVED else 2 * limit)
        return works


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--part", action="append", choices=PARTS, help="may be repeated (default: all)")
    parser.add_argument("--every", type=int, default=3, help="take one level in so many")
    parser.add_argument("--work", type=float, default=2e8, help="for each level; 1e8 takes about a second")
    parser.add_argument("--jobs", type=int, default=1, help="parts at a time")
    arguments = parser.parse_args()
    parts = list(dict.fromkeys(["nothing", *(arguments.part or PARTS)]))
    whole: list[float] = []
    with ProcessPoolExecutor(arguments.jobs, get_context("spawn"), max_tasks_per_child=1) as pool:
        results = pool.map(partial(measure, every=arguments.every, limit=arguments.work), parts)
        for part, works in zip(parts, results, strict=True):
            whole = whole or works
            solved = sum(work < 2 * arguments.work for work in works)
            ratio = statistics.geometric_mean(work / usual for work, usual in zip(works, whole, strict=True))
            print(f"without {part:<38}{solved:>4} of {len(works)} solved, {ratio:5.2f} times the work", flush=True)


if __name__ == "__main__":
    main()
