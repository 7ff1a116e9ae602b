"""Solves a level with feature-space search, within the limits of a run. Importing this does not import numba."""

from dataclasses import replace

from game.core.contract.kernels import Kernels
from game.core.contract.monitor import Monitor, Stopped
from game.core.contract.request import Answer, Engine, Request
from game.core.contract.status import Status
from game.core.solving.puzzle import ENDING_MESSAGES
from game.core.storage.files import MEGABYTE
from game.sokoban.ai.improve.solve import shorten
from game.sokoban.rules import Level
from solvers import Ending

MAX_BOXES, MAX_FLOOR = 256, 2559  # The kernels' tables have a fixed size, which makes them fast.
KERNELS = Kernels("game.sokoban.ai.fess.kernels", "game.sokoban.ai.fess.portfolio")
SHORTENING_WORK = 16_000  # for each push and box: levels of many boxes gain for longer
MIN_SHORTENING_WORK, MAX_SHORTENING_WORK = 30_000_000, 300_000_000
MAX_HINT_WORK = 20_000_000
MAX_MEMORY_MB = 1 << 20


def solve(request: Request[Level], monitor: Monitor) -> Answer:
    """A shortened solution, which need not be optimal, or a proof that there is none. Raises `Stopped`."""
    level, start = request.instance, request.position()
    if level.outcome(start):
        return Answer(Status.SOLVED, optimal=True)
    if len(level.boxes) > MAX_BOXES or len(level.floor) > MAX_FLOOR:
        size = f"This level has {len(level.boxes):,} boxes on {len(level.floor):,} squares of floor."
        raise Stopped(Status.LIMIT, f"{size} The solver holds up to {MAX_BOXES} and {MAX_FLOOR:,}.")
    KERNELS.load(monitor)
    from game.sokoban.ai.fess.parallel import Race

    race = Race(level, start, int(min(monitor.limits.memory_mb, MAX_MEMORY_MB) * MEGABYTE), request.cores)
    ending, pushes = race.run(monitor)
    progress = monitor.progress = race.progress()
    facts = {"engine": Engine.COMPILED.value, "cores": race.cores}
    answer = Answer(Status(ending), (), progress.counters, False, progress.memory_bytes, ENDING_MESSAGES[ending], facts)
    if ending is Ending.STUCK:
        return replace(answer, status=Status.LIMIT, message="The search filled the memory that it may use.")
    if ending is Ending.UNSOLVABLE:
        return answer
    work = max(SHORTENING_WORK * len(pushes) * len(level.boxes), MIN_SHORTENING_WORK)
    work = min(work, MAX_HINT_WORK if request.hint else MAX_SHORTENING_WORK)
    moves, shortening_bytes = shorten(request, pushes, work, monitor)
    return replace(answer, moves=moves, memory_bytes=max(answer.memory_bytes, shortening_bytes))
