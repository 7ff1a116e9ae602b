"""The parts of the command line that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from game.core.contract import AnyGame
from game.core.errors import InputError
from game.core.flags import positive_number, whole_number
from game.core.instance import AnyInstance
from game.core.request import AnyRequest, Engine, Limits, Method, Request
from game.registry import GAMES, load_game

MAX_JOBS = 64


class Parser(ArgumentParser):
    """Reports wrong usage as one line, and lets flags come before or between file names."""

    _intermixing = False

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")

    def parse_known_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:  # type: ignore[override]
        if self._subparsers or self._intermixing:
            return super().parse_known_args(args, namespace)
        self._intermixing = True  # Older Pythons implement intermixed parsing by calling this method again.
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._intermixing = False


def game_parsers(parser: ArgumentParser, *, required: bool = True) -> Iterator[tuple[AnyGame, ArgumentParser]]:
    """Add GAME to `parser`, and yield each game with its own parser, which has `--seed` and the game's own flags."""
    games = parser.add_subparsers(title="games", metavar="GAME", required=required)
    parser.set_defaults(game=None)
    for game in map(load_game, GAMES):
        game_parser = games.add_parser(game.name, help=game.title)
        game_parser.set_defaults(game=game)
        game_parser.add_argument(
            "--seed", type=whole_number(0, 2**63 - 1), metavar="S", help="fixes all that is random"
        )
        game.add_arguments(game_parser)
        yield game, game_parser


def add_solver_arguments(parser: ArgumentParser, game: AnyGame) -> None:
    """Add the flags that choose and limit a solver."""
    parser.add_argument("--algorithm", metavar="A", help=", ".join(choice.name for choice in game.algorithms))
    parser.add_argument("--heuristic", metavar="H", help=", ".join(choice.name for choice in game.heuristics) or "none")
    for option in game.options:
        parser.add_argument(f"--{option.name}", type=str.lower, choices=[choice.name for choice in option.choices])
    limit_help = "for each run (default %(default)g)"
    parser.add_argument(
        "--time-limit", type=positive_number, default=game.limits.seconds, metavar="SECONDS", help=limit_help
    )
    parser.add_argument(
        "--memory-limit", type=positive_number, default=game.limits.memory_mb, metavar="MB", help=limit_help
    )
    parser.add_argument("--jobs", type=whole_number(1, MAX_JOBS), default=1, metavar="N", help="runs at once")
    parser.add_argument(
        "--engine",
        choices=[Engine.COMPILED.value, Engine.PLAIN.value],
        default=Engine.COMPILED.value,
        help="which version of a search to run, where both exist",
    )


def chosen_methods(game: AnyGame, arguments: Namespace) -> list[Method]:
    """The methods that the flags ask for. `--algorithm` and `--heuristic` may be comma lists."""
    options = {option.name: getattr(arguments, option.name) for option in game.options}
    if not arguments.algorithm and not arguments.heuristic:
        return game.default_methods(options)
    methods: list[Method] = []
    for algorithm in (arguments.algorithm or "").split(","):
        for heuristic in (arguments.heuristic or "").split(","):
            if (method := game.method(algorithm, heuristic, options)) not in methods:
                methods.append(method)
    return methods


def request_for(instance: AnyInstance, method: Method, arguments: Namespace) -> AnyRequest:
    limits = Limits(arguments.time_limit, arguments.memory_limit)
    return Request(instance, method, seed=arguments.seed or 0, limits=limits, engine=Engine(arguments.engine))
