"""`export rps --algorithm A -o FILE`: write an agent as a stand-alone bot, with the output of a real run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.exits import OK
from game.cli.output import printable
from game.core.errors import InputError
from game.core.files import write_atomically
from game.core.flags import whole_number
from game.rps.definition import GAME, fresh_seed
from game.rps.export import bot_source, trial_run


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=[GAME.name], metavar="GAME", help=GAME.name)
    parser.add_argument("--algorithm", metavar="A", help=", ".join(choice.name for choice in GAME.algorithms))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the file to write")
    parser.add_argument("--seed", type=whole_number(0, 2**63 - 1), metavar="S", help="fixes the run that is appended")


def run(arguments: Namespace) -> int:
    path: Path = arguments.output
    source = bot_source(GAME.method(arguments.algorithm).algorithm)
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a device; name a file, such as bot.py")
    output = list(trial_run(source, fresh_seed() if arguments.seed is None else arguments.seed))
    try:
        write_atomically(path, source + "\n" + "".join(f"# {line}\n" for line in output))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    print(*output, f"Wrote {printable(str(path))}", sep="\n")
    return OK
