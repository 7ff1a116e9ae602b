"""Builds the tables for searching a level forwards, by pushes, or backwards, by pulls."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sokoban.ai.fess.kernels.board import FAR, HOTSPOT_SQUARES, MAX_GAP, SIDES, WALL, Steps
from game.sokoban.ai.fess.kernels.search import Workspace
from game.sokoban.ai.fess.kernels.tables import find_hotspots, measure
from game.sokoban.ai.fess.kernels.tree import NO_NODE
from game.sokoban.rules import Level, Position
from solvers.compiled.record import UInt16s

OPPOSITE = [1, 0, 3, 2]  # of each side, in the order of `DIRECTIONS`
ROOM_RADIUS = 2
TABLE_BYTES = 16 << 20  # the caches of matchings and proofs, once they are in full use
PATTERN_BYTES = 120


class Endpoint(NamedTuple):
    """A position where a search starts or finishes. `players` has a square for each region the player may be in."""

    boxes: UInt16s
    players: list[int]
    parent: int = NO_NODE  # if an earlier search reached it: the node before
    move: int = 0  # and the move from there


class Floor:
    """A level's floor squares, numbered from 1 as the kernels expect."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.squares = np.array([0, *sorted(level.floor)])
        self.count = len(self.squares)
        self._numbers = np.zeros(level.width * level.height, np.uint16)
        self._numbers[self.squares] = np.arange(self.count)
        self.beside: UInt16s = self._numbers[self.squares[:, None] + list(level.offsets.values())]
        self.beside[WALL] = WALL
        self._neighbours: list[list[int]] = self.beside.tolist()
        self.room_links = self._find_room_links()

    def numbers(self, squares: Iterable[int]) -> UInt16s:
        """The kernels' numbers for some of the level's squares, in order."""
        return self._numbers[sorted(squares)]

    def position(self, boxes: Iterable[int], player: int) -> Position:
        """The game's position for one in the kernels' numbers."""
        return Position(int(self.squares[player]), frozenset(self.squares[list(boxes)].tolist()), pushed=True)

    def ends(self, start: Position) -> tuple[Endpoint, Endpoint]:
        """The first position and the solved one."""
        goals, players = self.numbers(self.level.goals), []
        free = set(range(1, self.count)) - set(goals.tolist())
        while free:
            players.append(min(free))
            free -= set(self._walk(players[-1], free))
        return Endpoint(self.numbers(start.boxes), self.numbers([start.player]).tolist()), Endpoint(goals, players)

    def walks_from(self, square: int) -> NDArray[np.int64]:
        """How many steps each square is from `square`, with no boxes in the way."""
        steps, walks = self._walk(square, set(range(1, self.count))), np.full(self.count, FAR)
        walks[list(steps)] = list(steps.values())
        return walks

    def cut_off(self, position: Endpoint) -> list[int]:
        """The empty squares that the player cannot walk to."""
        free = set(range(1, self.count)) - set(position.boxes.tolist())
        return sorted(free.difference(self._walk(position.players[0], free)))

    def _walk(self, start: int, allowed: set[int]) -> dict[int, int]:
        steps, waiting = {start: 0}, [start]
        for square in waiting:
            for neighbour in self._neighbours[square]:
                if neighbour in allowed and neighbour not in steps:
                    steps[neighbour] = steps[square] + 1
                    waiting.append(neighbour)
        return steps

    def _find_room_links(self) -> NDArray[np.bool_]:
        """The links between rooms: squares where a lone box leaves no short way round."""
        width, room_links = self.level.width, np.zeros(self.count, np.bool_)
        span = range(-ROOM_RADIUS, ROOM_RADIUS + 1)
        window = np.array([row * width + column for row in span for column in span if row or column])
        nearby = self._numbers.take(self.squares[:, None] + window, mode="clip").tolist()
        for square in range(1, self.count):
            if sides := set(self._neighbours[square]) - {WALL}:
                room_links[square] = not sides <= set(self._walk(min(sides), set(nearby[square]) - {WALL, square}))
        return room_links


class Direction:
    """One direction of search, pushing or pulling boxes towards an endpoint, and the tables that it needs."""

    def __init__(self, floor: Floor, end: Endpoint, *, pulling: bool) -> None:
        self.floor, self.pulling, self.targets = floor, pulling, end.boxes
        self.shared = Workspace.zeros()
        self._lay_out(home=end.players[0] if len(end.players) == 1 else WALL)
        stances = self.steps_to(self.targets)
        self.distances = stances.min(axis=2)  # by target and square
        self._set_steps(self.shared.board.onward, pulling, live=stances.min(axis=0) != FAR)
        self.shared.board.gap[: floor.count, : len(self.targets)] = np.minimum(self.distances.T, MAX_GAP)

    @cached_property
    def has_hotspots(self) -> bool:
        """Whether the level is small enough for a table of hotspots. Asking fills the table."""
        if self.floor.count <= HOTSPOT_SQUARES:
            find_hotspots(self.shared.board, self.shared.deadlocks.matching, self.shared.trial)
            self.shared.deadlocks.matching.tables[: 2 * self.floor.count] = 0
        return self.floor.count <= HOTSPOT_SQUARES

    def steps_to(self, squares: UInt16s, walls: Collection[int] = ()) -> UInt16s:
        """The steps that a lone box needs to each of `squares`, by its own square and the player's side."""
        trial = self.shared.trial
        trial.count, trial.boxes[: len(walls)] = len(walls), [*walls]
        table = np.zeros((len(squares), self.floor.count * SIDES), np.uint16)
        measure(self.shared.board, self.shared.moves.routes, trial, squares, table)
        return table.reshape(len(squares), self.floor.count, SIDES)

    def memory_bytes(self) -> int:
        """About what the tables and the learnt deadlocks take."""
        return TABLE_BYTES + int(self.shared.deadlocks.patterns.count) * (PATTERN_BYTES + self.floor.count // 8)

    def _lay_out(self, home: int) -> None:
        board, floor, boxes = self.shared.board, self.floor, len(self.targets)
        board.squares, board.box_count, board.pulling = floor.count, boxes, self.pulling
        board.home = home
        board.beside[: floor.count] = floor.beside
        board.targets[:boxes] = self.targets
        board.is_target[self.targets] = True
        board.target_index[self.targets] = np.arange(boxes)
        keys = np.random.default_rng(0).integers(1 << 62, size=(2, floor.count))
        board.box_key[: floor.count], board.player_key[: floor.count] = keys
        self._set_steps(board.back, not self.pulling, live=np.ones((floor.count, SIDES), np.bool_))

    def _set_steps(self, steps: Steps, pulling: bool, live: NDArray[Any]) -> None:
        """Allow the pushes or pulls after which the box's square and the player's side are `live`."""
        beside, sides = self.floor.beside, np.arange(SIDES)
        ahead = beside if pulling else beside[:, OPPOSITE]
        support = beside[ahead, sides] if pulling else beside
        steps.ahead[: len(beside)] = np.where(live[ahead, sides] & (support != WALL), ahead, WALL)
        steps.support[: len(beside)] = support
