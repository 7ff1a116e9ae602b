"""Where a tree's nodes go, and which part of it is in view. Nothing here draws.

A tree is a list `parents`: node 0 is the root, whose entry is -1, and every other node comes after its parent.
"""

import time
from bisect import bisect_left
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field

SLICE = 500  # Nodes laid out between two looks at the clock.
FRAME_BUDGET_SECONDS = 0.004


@dataclass
class Layout:
    """Each leaf has a column one unit wide, and a parent stands over the middle of its leaves."""

    leaves: list[int] = field(default_factory=list)
    xs: list[float] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    rows: list[list[int]] = field(default_factory=list)  # The nodes of each depth, from left to right.

    def first_from(self, depth: int, x: float) -> int:
        """The place in its row of the first node at or after `x`."""
        return bisect_left(self.rows[depth], x, key=self.xs.__getitem__)


def lay_out(parents: Sequence[int], count: int) -> Generator[None, None, Layout]:
    """The layout of the first `count` nodes. It yields often, so that a large tree can take several frames."""
    leaves, xs, depths = [0] * count, [0.0] * count, [0] * count
    for node in reversed(range(count)):
        leaves[node] = leaves[node] or 1
        if node:
            leaves[parents[node]] += leaves[node]
        if node % SLICE == 0:
            yield
    free = [0] * count  # The left edge of each node's next child.
    rows: list[list[int]] = []
    for node in range(count):
        if node:
            parent = parents[node]
            free[node], depths[node] = free[parent], depths[parent] + 1
            free[parent] += leaves[node]
        xs[node] = free[node] + leaves[node] / 2
        if depths[node] == len(rows):
            rows.append([])
        rows[depths[node]].append(node)
        if node % SLICE == 0:
            yield
    for depth, row in enumerate(rows):
        row.sort(key=xs.__getitem__)
        if len(row) > SLICE or depth % SLICE == 0:
            yield
    return Layout(leaves, xs, depths, rows)


@dataclass
class Axis:
    """One direction of the view. With no `zoom` of its own, it fits the tree however that grows."""

    widest: float  # The most points that a unit may have.
    extent: float = 1  # The tree's size, in units.
    room: float = 1  # The view's size, in points.
    zoom: float | None = None
    centre: float = 0

    @property
    def fitting(self) -> float:
        return min(self.widest, self.room / self.extent)

    @property
    def scale(self) -> float:
        return max(self.zoom or 0, self.fitting)

    @property
    def start(self) -> float:
        """The unit at the view's near edge."""
        spare = self.extent - self.room / self.scale
        return spare / 2 if spare <= 0 else max(0, min(spare, self.centre - self.room / self.scale / 2))

    def pan(self, points: float) -> None:
        self.centre = self.start + (self.room / 2 - points) / self.scale

    def magnify(self, factor: float, about: float) -> None:
        """Zoom, keeping still what is `about` points from the near edge."""
        fixed, scale = self.start + about / self.scale, min(self.widest, self.scale * factor)
        self.zoom = scale if scale > self.fitting else None
        self.centre = fixed + (self.room / 2 - about) / self.scale

    def reveal(self, unit: float) -> None:
        if not 0.1 < (unit - self.start) * self.scale / self.room < 0.9:
            self.centre = unit


class TreeMap:
    """A tree, its layout and the view of it. A screen keeps this, since its widgets are made afresh.

    Append to `parents` as the tree grows. To step back, set `limit` to the number of nodes that should show.
    """

    def __init__(self, parents: Sequence[int] = (), column: float = 64, row: float = 56) -> None:
        """`column` and `row` are the points that a leaf and a level have at the closest zoom."""
        self.parents = parents
        self.limit: int | None = None
        self.selected: int | None = None
        self.layout = Layout()
        self.across, self.down = Axis(column), Axis(row)
        self._work: Generator[None, None, Layout] | None = None
        self._path: list[int] = []

    @property
    def count(self) -> int:
        return len(self.parents) if self.limit is None else min(self.limit, len(self.parents))

    def has_place(self, node: int) -> bool:
        return node < min(self.count, len(self.layout.xs))

    def refresh(self) -> bool:
        """Spend part of a frame on bringing the layout up to date. Return whether there was anything to do."""
        if self._work is None and len(self.layout.xs) == self.count:
            return False
        self._work = self._work or lay_out(self.parents, self.count)
        deadline = time.perf_counter() + FRAME_BUDGET_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(self._work)
        except StopIteration as finished:
            self.layout, self._work = finished.value, None
            self.across.extent = self.layout.leaves[0] if self.layout.leaves else 1
            self.down.extent = max(1, len(self.layout.rows))
        return True

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root to `node`, or to its last ancestor that has a place yet."""
        while node >= 0 and not self.has_place(node):
            node = self.parents[node]
        path, tail = self._path, []
        # Most of the last path is kept, since a depth-first search has very long ones.
        while node >= 0 and path[self.layout.depths[node] : self.layout.depths[node] + 1] != [node]:
            tail.append(node)
            node = self.parents[node]
        path[self.layout.depths[node] + 1 if node >= 0 else 0 :] = reversed(tail)
        return path

    def reveal(self, node: int) -> None:
        """Scroll, if need be, so that `node` is in view."""
        if self.has_place(node):
            self.across.reveal(self.layout.xs[node])
            self.down.reveal(self.layout.depths[node] + 0.5)

    def fit(self) -> None:
        self.across.zoom = self.down.zoom = None

    def neighbour(self, node: int, direction: str) -> int:
        """The node that an arrow key (`u`, `d`, `l` or `r`) leads to, which at an edge is `node` itself."""
        layout = self.layout
        depth, x = layout.depths[node], layout.xs[node]
        if direction == "u":
            return max(0, self.parents[node])
        if direction == "d":
            depth, x = depth + 1, x - layout.leaves[node] / 2
            below = layout.rows[depth][layout.first_from(depth, x) :][:1] if depth < len(layout.rows) else []
            found = [child for child in below if self.parents[child] == node]
        else:
            place = layout.first_from(depth, x) + (1 if direction == "r" else -1)
            found = layout.rows[depth][place : place + 1] if place >= 0 else []
        return found[0] if found and self.has_place(found[0]) else node
