"""Where the screen's caves come from and go to: dealing, files, and the menu that offers them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from game.core.errors import InputError
from game.core.files import safe_name
from game.core.formatting import plural
from game.core.instance import Unplayable
from game.ui.file_dialog import FileDialog
from game.ui.menus import Item
from game.ui.play.controller import Play
from game.wumpus.cave import Cave
from game.wumpus.cave_files import read_caves, write_cave
from game.wumpus.view.settings import CaveSettings, remembered_recipe

SUFFIXES = (".jsonl", ".json", ".txt")


class Shelf:
    """`caves` are those of the file last opened."""

    def __init__(self, play: Play, current: Callable[[], Cave]) -> None:
        self.play, self.app, self.current = play, play.app, current
        self.caves: list[Cave] = []

    def commands(self) -> list[Item]:
        return [
            Item("Cave settings…", self.ask_settings, "E"),
            Item("Open a file…", self.ask_to_load, "Ctrl+O"),
            Item("Save this cave…", self.ask_to_save, "Ctrl+S"),
        ]

    def choices(self) -> list[Item]:
        return [Item(cave.name, partial(self.play.open, cave), chosen=cave is self.current()) for cave in self.caves]

    def next_cave(self) -> None:
        """Open the next cave of the file in play, or else a fresh random one."""
        current = self.current()
        following = [after for cave, after in pairwise(self.caves) if cave is current]
        self.play.open(following[0] if following else remembered_recipe(self.app).deal())

    def ask_settings(self) -> None:
        self.app.open(CaveSettings(self.app, self.play.open))

    def ask_to_load(self) -> None:
        self.app.open(FileDialog(self.app, "Open a file of caves", self.load, suffixes=SUFFIXES))

    def ask_to_save(self) -> None:
        name = safe_name(self.current().name) + SUFFIXES[0]
        self.app.open(FileDialog(self.app, "Save this cave", self._save, suffixes=SUFFIXES, save_as=name))

    def load(self, path: Path) -> None:
        self.app.chores.on_disk(lambda: list(read_caves(path)), partial(self._loaded, path))

    def _loaded(self, path: Path, entries: list[Cave | Unplayable]) -> None:
        caves = [entry for entry in entries if isinstance(entry, Cave)]
        if caves:
            self.caves = caves
            self.play.open(caves[0])
        if refusals := [entry.reason for entry in entries if isinstance(entry, Unplayable)]:
            more = f" ({plural(len(refusals) - 1, 'more cave')} refused too)" if len(refusals) > 1 else ""
            raise InputError(f"In {path.name}, {refusals[0]}{more}.")
        if len(caves) > 1:
            self.app.notify(f"Loaded {plural(len(caves), 'cave')}. N opens the next, and the menu lists them all.")

    def _save(self, path: Path) -> None:
        write_cave(path, self.current())
        self.app.notify(f"Saved as {path.name}.")
