"""The packs that can be played."""

import re
from pathlib import Path

from game.core.files import read_text
from game.core.paths import LEVELS
from game.sokoban.pack import Entry, Pack

STARTER = "starter"


def open_pack(source: str) -> Pack:
    """The pack called `source`, or the one in the file at that path."""
    path = LEVELS / "starter.sok" if source == STARTER else Path(source)
    boards = re.findall(r"(?m)(?:^ *#[#@+$*. ]*\n)+", read_text(path).replace("\r", "") + "\n")
    return Pack(tuple(Entry(tuple(board.splitlines())) for board in boards), path.stem.capitalize())
