"""How many levels of each published pack feature-space search solves, with one core, 30 s and 2 GB a level.

It runs the `solve` command, so that it can run another checkout too, and every solution is replayed through the rules.
A level's time includes the shortening of its solution.

    python -m benchmarks.big_levels --pack sasquatch-2 --pack sasquatch-5:40-50 --jobs 2 --against ../release
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, figure, scratch_home, shared, timed

MEMORY_MB = 2048
# The files of each set, and how many of its levels must be solved.
PUBLISHED = {
    "xsokoban": (["packs/xsokoban.xsb"], 88),
    "microban": (["packs/microban.sok"], 155),
    "microban2": (["packs/microban2.sok"], 135),
    "cosmos": (["packs/picokosmos.sok", "packs/cosmopoly.sok", "packs/cosmonotes.sok"], 62),
    "dh1": (["packs/dh1.sok"], 9),
    "sasquatch": (["packs/sasquatch.sok"], 44),
}
PRACTICE = {name: ([f"practice/{name}.xsb"], 0) for name in ("sasquatch-2", "sasquatch-5", "sasquatch-6")}
SETS = PUBLISHED | PRACTICE
Runs = dict[str, dict[str, Any]]  # the `--json` lines, by level


def solve(checkout: Path, file: str, levels: str, flags: list[str], seconds: float) -> Iterator[dict[str, Any]]:
    command = [sys.executable, "main.py", "solve", "sokoban", str(shared(f"sokoban/{file}")), "--algorithm", "fess"]
    command += ["--json", "--time-limit", str(seconds), "--memory-limit", str(MEMORY_MB), *flags]
    command += ["--level", levels] if levels else []
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield from map(json.loads, process.stdout or ())


def measure(label: str, checkout: Path, choice: str, arguments: argparse.Namespace, *, cores: int = 1) -> Runs:
    """Solve the levels of one `--pack`, and print a line for each."""
    name, _, levels = choice.partition(":")
    runs = {}
    # A seed keeps a run to one core. Only a command for a single level takes more.
    flags = ["--jobs", str(cores)] if cores > 1 else ["--seed", "0", "--jobs", str(arguments.jobs)]
    for file in SETS[name][0]:
        for part in levels.split(",") if cores > 1 else [levels]:
            for run in solve(checkout, file, part, flags, arguments.time_limit):
                runs[run["instance"]] = run
                size = f"{run['steps']:>6} moves {run['pushes']:>5} pushes" if run["status"] == "solved" else ""
                print(f"  {label:<10}{run['instance']:<28}{run['status']:<8}{run['seconds']:>6.2f} s{size}", flush=True)
    return runs


def first_level(checkout: Path, flags: list[str]) -> float:
    """The seconds that the whole command takes for a quick level of ten boxes, with nothing compiled yet."""
    command = [sys.executable, "main.py", "solve", "sokoban", str(shared("sokoban/packs/xsokoban.xsb")), "--level", "2"]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"FRONTIER_CACHE": cache}
        run = partial(
            subprocess.run, [*command, *flags], cwd=checkout, env=environment, capture_output=True, check=True
        )
        return timed(run)[1]


def measure_first_level(against: Path | None) -> None:
    for algorithm in ("auto", "fess"):
        name, flags = f"first big level with {algorithm}", ["--algorithm", algorithm]
        times = [[first_level(checkout, flags) for checkout in (ROOT, against) if checkout] for _ in range(3)]
        ours, *theirs = map(statistics.median, zip(*times, strict=True))
        figure(f"{name}, median of three", ours, "s")
        for other in theirs:
            figure(f"{name}: against the other checkout's {other:.1f} s", ours / other, "x", most=0.5)


def solved(runs: Runs) -> Runs:
    return {level: run for level, run in runs.items() if run["status"] == "solved"}


def compare(choice: str, ours: Runs, theirs: Runs, other: str) -> None:
    figure(f"{choice}: solved by {other}", len(solved(theirs)), most=len(solved(ours)))
    both = solved(ours).keys() & solved(theirs).keys()
    for field, what in (("steps", "moves"), ("pushes", "pushes"), ("seconds", "time")) if both else ():
        ratio = statistics.geometric_mean(ours[level][field] / theirs[level][field] for level in both)
        figure(f"{choice}: {what} against {other}, geometric mean", ratio, "x", most=1 if field == "steps" else None)
    if lost := sorted(solved(theirs).keys() - both):
        print(f"  solved only by {other}: {', '.join(lost)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    note = f"{', '.join(SETS)}; may be repeated (default: all)"
    parser.add_argument("--pack", action="append", metavar="NAME[:LEVELS]", help=note)
    parser.add_argument("--jobs", type=int, default=1, help="levels at a time; no more than the idle cores")
    parser.add_argument("--time-limit", type=float, default=30, help="seconds a level")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="also run this checkout, and compare")
    parser.add_argument("--cores", type=int, default=1, help="cores for each level, compared with one core")
    parser.add_argument("--cold", action="store_true", help="time only the first big level, with an empty cache")
    arguments = parser.parse_args()
    for name, _, levels in (choice.partition(":") for choice in arguments.pack or SETS):
        if name not in SETS:
            parser.error(f"there is no pack {name}")
        if arguments.cores > 1 and not all(map(str.isdigit, levels.split(","))):
            parser.error("--cores needs the levels one by one, as in --pack xsokoban:29,69")
    with scratch_home():
        if arguments.cold:
            measure_first_level(arguments.against)
            return
        for choice in arguments.pack or SETS:
            ours = measure("this", ROOT, choice, arguments, cores=arguments.cores)
            least = SETS[choice][1] if choice in PUBLISHED else None
            figure(f"{choice}: solved of {len(ours)}", len(solved(ours)), least=least)
            figure(f"{choice}: time for those", math.fsum(run["seconds"] for run in solved(ours).values()), "s")
            most = max((run["memory_mb"] for run in ours.values()), default=0.0)
            figure(f"{choice}: most memory for a level", most, "MB", most=MEMORY_MB)
            if arguments.cores > 1:
                compare(choice, ours, measure("one core", ROOT, choice, arguments), "one core")
            if arguments.against:
                compare(choice, ours, measure("other", arguments.against, choice, arguments), "the other checkout")


if __name__ == "__main__":
    main()
