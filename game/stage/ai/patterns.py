"""Additive pattern databases: which tables a goal needs, and how a board is looked up in them.

A pattern is a group of tiles. Its table holds the fewest moves of those tiles that bring them home, while other tiles
move for free. No move counts in two patterns of a partition, so their entries add up to an admissible estimate.

Tables speak of home cells, not of tile numbers, so they depend on the goal only through the place of its blank.
A turn or reflection of the shape takes that place to a standard one, and so a few sets of tables serve every goal.
Where several symmetries do so, as when the blank's home is on a diagonal, each gives an estimate, and the largest wins.
"""

from dataclasses import dataclass
from operator import mul

from game.stage.ai.heuristics import Heuristic
from game.stage.shapes import BLANK, Shape, Tiles

MAX_TABLE_ENTRIES = 16**6


@dataclass(frozen=True)
class Pattern:
    """The tiles whose homes are the cells `homes`, when the blank's home is `blank_home`.

    The cells that they stand in are the digits of an index into the table, in base `shape.size`, lowest first.
    """

    shape: Shape
    homes: tuple[int, ...]
    blank_home: int

    @property
    def placements(self) -> int:
        """The number of indices for the tiles alone, impossible ones included."""
        return int(self.shape.size ** len(self.homes))

    @property
    def tracks_blank(self) -> bool:
        """Whether the blank's cell is one more digit. If that would take too much room, its best cell is assumed."""
        return self.placements * self.shape.size <= MAX_TABLE_ENTRIES

    @property
    def entries(self) -> int:
        return self.placements * (self.shape.size if self.tracks_blank else 1)


@dataclass(frozen=True)
class Lookup:
    """A board's index in `pattern`'s table is the sum of `digits[cell] * weights[tile]` over its cells."""

    pattern: Pattern
    digits: tuple[int, ...]
    weights: tuple[int, ...]


def lookups(shape: Shape, goal: Tiles) -> list[list[Lookup]]:
    """The estimate for `goal` is the largest, over these lists, of the sum of the entries that they look up."""
    blank = goal.index(BLANK)
    blank_home = max(symmetry[blank] for symmetry in shape.symmetries)
    return [
        [_lookup(Pattern(shape, homes, blank_home), symmetry, goal) for homes in _groups(partition, blank_home)]
        for symmetry in shape.symmetries
        if symmetry[blank] == blank_home
        for partition in shape.partitions
    ]


def pattern_heuristic(sums: list[list[Lookup]], tables: dict[Pattern, bytes]) -> Heuristic:
    """The heuristic that `sums`, from `lookups`, describes."""
    prepared = [[(tables[part.pattern], part.digits, part.weights.__getitem__) for part in parts] for parts in sums]
    return lambda tiles: max(
        sum(table[sum(map(mul, digits, map(weight, tiles)))] for table, digits, weight in parts) for parts in prepared
    )


def _groups(partition: tuple[str, ...], blank_home: int) -> list[tuple[int, ...]]:
    letters = "".join(partition).replace(".", "")
    return [
        tuple(cell for cell, mark in enumerate(letters) if mark == letter and cell != blank_home)
        for letter in sorted(set(letters))
    ]


def _lookup(pattern: Pattern, symmetry: tuple[int, ...], goal: Tiles) -> Lookup:
    followed = (*pattern.homes, pattern.blank_home) if pattern.tracks_blank else pattern.homes
    weights = [0] * len(goal)
    for position, home in enumerate(followed):
        weights[goal[symmetry.index(home)]] = len(goal) ** position
    return Lookup(pattern, symmetry, tuple(weights))
