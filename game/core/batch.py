"""Running many requests, here or across several workers."""

import gc
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import islice

from game.core.contract import AnyGame
from game.core.request import AnyRequest, Progress
from game.core.runs import Run, conclude, execute, interrupted, solve_job
from game.core.status import Status
from game.core.worker import Job, Worker

POLL_SECONDS = 0.002
QUEUED_PER_WORKER = 64
RUNS_PER_COLLECTION = 50


def run_batch(
    game: AnyGame,
    requests: Iterable[AnyRequest],
    jobs: int = 1,
    report: Callable[[Progress], None] = lambda progress: None,
) -> Generator[Run, None, None]:
    """The run of each request, in order. With one job they run in this process."""
    if jobs == 1:
        yield from _run_here(game, requests, report)
        return
    with ExitStack() as stack:
        current: dict[Worker, Job[Run] | None] = {stack.enter_context(closing(Worker())): None for _ in range(jobs)}
        waiting = iter(requests)
        started: deque[tuple[AnyRequest, Job[Run]]] = deque()
        while True:
            idle = [worker for worker, job in current.items() if job is None or job.done]
            room = jobs * QUEUED_PER_WORKER - len(started)
            for worker, request in zip(idle, islice(waiting, room), strict=False):
                job = current[worker] = worker.submit(solve_job, game, request)
                started.append((request, job))
            if not started:
                return
            request, job = started[0]
            if job.finished.wait(POLL_SECONDS):
                started.popleft()
                yield run_of(game, request, job)
            elif job.progress:
                report(job.progress)


def _run_here(game: AnyGame, requests: Iterable[AnyRequest], report: Callable[[Progress], None]) -> Iterator[Run]:
    try:
        for count, request in enumerate(requests, 1):
            yield execute(game, request, report)
            if count % RUNS_PER_COLLECTION == 0:
                # Else the garbage collector walks a long batch's instances and records in the middle of a timed run.
                gc.collect()
                gc.freeze()
    finally:
        gc.unfreeze()


def run_of(game: AnyGame, request: AnyRequest, job: Job[Run]) -> Run:
    """The run of a finished `solve_job`, even if its process died or was killed."""
    if job.result:
        return job.result
    status = Status.ERROR if job.error else Status.CANCELLED
    answer = interrupted(status, job.error or "Cancelled before an answer was found.", job.progress)
    return conclude(game, request, answer, job.progress.seconds if job.progress else 0)
