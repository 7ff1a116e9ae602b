"""Running many requests, here or across several workers."""

import gc
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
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
    *,
    in_order: bool = True,
) -> Generator[Run, None, None]:
    """The run of each request: in order, or else as it finishes. With one job they run in this process."""
    if jobs == 1:
        yield from _run_here(game, requests, report)
        return
    with ExitStack() as stack:
        current: dict[Worker, Job[Run] | None] = {stack.enter_context(closing(Worker())): None for _ in range(jobs)}
        waiting = iter(requests)
        started: dict[Job[Run], AnyRequest] = {}
        while True:
            idle = [worker for worker, job in current.items() if job is None or job.done]
            room = jobs * QUEUED_PER_WORKER - len(started)
            for worker, request in zip(idle, islice(waiting, room), strict=False):
                job = current[worker] = worker.submit(solve_job, game, request)
                started[job] = request
            if not started:
                return
            oldest = next(iter(started))
            if not oldest.finished.wait(POLL_SECONDS) and oldest.progress:
                report(oldest.progress)
            for job in [job for job in ([oldest] if in_order else started) if job.done]:
                yield run_of(game, started.pop(job), job)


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
        return replace(job.result, request=request)  # The caller's own, not the worker's copy.
    status = Status.ERROR if job.error else Status.CANCELLED
    answer = interrupted(status, job.error or "Cancelled before an answer was found.", job.progress)
    return conclude(game, request, answer, job.progress.seconds if job.progress else 0)
