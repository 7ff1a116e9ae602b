"""A collection of levels, whatever file it came from."""

from dataclasses import dataclass

from game.core.errors import InputError
from game.core.formatting import plural
from game.sokoban.level import Level


@dataclass(frozen=True)
class Entry:
    """One board of a pack, playable or not, with what its file says about it."""

    rows: tuple[str, ...]  # Standard XSB, with no trailing spaces.
    title: str = ""
    author: str = ""
    comment: str = ""
    solutions: tuple[str, ...] = ()  # As the file spells them, unchecked.


@dataclass(frozen=True)
class Pack:
    """Levels are numbered from 1 by their place in `entries`, so a broken one shifts no other."""

    entries: tuple[Entry, ...]
    title: str = ""
    author: str = ""
    comment: str = ""

    @property
    def numbers(self) -> range:
        return range(1, len(self.entries) + 1)

    def entry(self, number: int) -> Entry:
        if number not in self.numbers:
            raise InputError(f"{self.title} has {plural(len(self.entries), 'level')}, so there is no level {number}")
        return self.entries[number - 1]

    def level(self, number: int) -> Level:
        """Raises `InputError` with the reason if that level cannot be played."""
        entry = self.entry(number)
        author = entry.author or self.author
        return Level.from_rows(entry.rows, title=entry.title, author=author, pack=self.title, number=number)
