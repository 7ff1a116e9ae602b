"""What the benchmarks share: the reference data, a clock, and one way to print a figure."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from unittest import mock

ROOT = Path(__file__).resolve().parents[1]
Value = TypeVar("Value")


def shared(relative: str) -> Path:
    """A file of the reference data in `../shared`, which is other people's work and no part of the project."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        sys.exit(f"This benchmark needs {path}, which is not there.")
    return path


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Point `FRONTIER_HOME` at an empty folder, so that nothing reaches the user's history."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, FRONTIER_HOME=folder):
        yield Path(folder)


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    """The result of `work`, and the seconds that it took."""
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def peak_memory_mb(*, children: bool = False) -> float:
    """The most memory that this process has held, or else the largest of its finished `children` (Linux and macOS)."""
    import resource

    whose = resource.RUSAGE_CHILDREN if children else resource.RUSAGE_SELF
    return resource.getrusage(whose).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def figure(name: str, value: float, unit: str = "", *, least: float | None = None, most: float | None = None) -> None:
    """Print one measured figure and, if it has a target, whether it is met."""
    line = f"{name:<62}{value:>14,{'d' if isinstance(value, int) else '.2f'}} {unit:<6}"
    if least is not None:
        line += f" at least {least:,g}: {'met' if value >= least else 'MISSED'}"
    if most is not None:
        line += f" at most {most:,g}: {'met' if value <= most else 'MISSED'}"
    print(line.rstrip(), flush=True)
