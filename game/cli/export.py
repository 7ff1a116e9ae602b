"""`export rps --algorithm A -o FILE`: write an agent as a stand-alone bot, with the output of a real run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.exits import OK
from game.cli.output import printable
from game.core.flags import whole_number
from game.core.seeds import seed_or_fresh
from game.rps.definition import GAME
from game.rps.export import export


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=[GAME.name], metavar="GAME", help=GAME.name)
    parser.add_argument("--algorithm", metavar="A", help=", ".join(choice.name for choice in GAME.algorithms))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the file to write")
    parser.add_argument("--seed", type=whole_number(0, 2**63 - 1), metavar="S", help="fixes the run that is appended")


def run(arguments: Namespace) -> int:
    seed = seed_or_fresh(arguments.seed)
    output = export(GAME.method(arguments.algorithm).algorithm, arguments.output, seed)
    print(*output, f"Wrote {printable(str(arguments.output))}", sep="\n")
    return OK
