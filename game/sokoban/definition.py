"""Sokoban as the window, the worker and the commands see it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from typing import Any

from game.core.contract import Choice, Option
from game.core.instance import Unplayable
from game.core.monitor import Monitor
from game.core.request import Request
from game.core.searching import SEARCH_CHOICES, PuzzleGame
from game.sokoban import selection
from game.sokoban.ai.problems import SokobanProblem, make_problem
from game.sokoban.level import Level

HEURISTICS = (
    Choice("nearest", "Nearest goal", "Adds up each box's pushes to its nearest goal."),
    Choice("matching", "Matching", "Gives each box a goal of its own, by the Hungarian method."),
    Choice("pairs", "Box pairs", "The exact cost of the hardest two boxes, walking included."),
)
OPTIMIZE = Option(
    "optimize",
    "Optimise",
    (
        Choice("moves", "Fewest moves", "Every step counts, and a node is one step."),
        Choice("pushes", "Fewest pushes", "Walking is free, and a node is one push."),
    ),
)


class Sokoban(PuzzleGame[Level]):
    name = "sokoban"
    title = "Sokoban"
    summary = "Push every box onto a goal, and never into a corner."
    algorithms = SEARCH_CHOICES
    heuristics = HEURISTICS
    default_heuristic = "pairs"
    options = (OPTIMIZE,)
    columns = ("pushes",)

    def add_arguments(self, parser: ArgumentParser) -> None:
        selection.add_arguments(parser)

    def instances(self, source: str | None, arguments: Namespace) -> Iterable[Level | Unplayable]:
        return selection.instances(source, arguments)

    def example(self, seed: int) -> Level:
        return selection.example(seed)

    def load(self, data: Mapping[str, Any]) -> Level:
        return Level.from_data(data)

    def puzzle(self, request: Request[Level], monitor: Monitor) -> SokobanProblem[Any, Any]:
        return make_problem(request, monitor)


GAME = Sokoban()
