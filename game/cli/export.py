"""`export rps --algorithm A -o FILE`: write an agent as a stand-alone bot, with the output of a real run."""

from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_seed
from game.cli.exits import OK
from game.cli.output import printable
from game.core.flags import output_file
from game.core.seeds import seed_or_fresh
from game.rps.definition import GAME
from game.rps.export import export


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=[GAME.name], metavar="GAME", help=GAME.name)
    parser.add_argument("--algorithm", metavar="A", help=", ".join(choice.name for choice in GAME.algorithms))
    parser.add_argument("-o", "--output", type=output_file, required=True, metavar="FILE", help="the file to write")
    add_seed(parser)


def run(arguments: Namespace) -> int:
    seed = seed_or_fresh(arguments.seed)
    output = export(GAME.method(arguments.algorithm).algorithm, arguments.output, seed)
    print(*output, f"Wrote {printable(str(arguments.output))}", sep="\n")
    return OK
