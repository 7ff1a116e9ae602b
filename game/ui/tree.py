"""A zoomable tree that knows no game. It draws only what is in view, and thins out what would overlap."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.ui.canvas import SMALL, Canvas
from game.ui.controls import Live, Widget, current
from game.ui.events import Key, Pointer
from game.ui.layout import Point, Rect, inset
from game.ui.pen import Pen
from game.ui.theme import Colour, mix
from game.ui.tree_layout import TreeMap

__all__ = ["KEYS", "NodeStyle", "TreeMap", "TreeView"]

KEYS = (
    ("Wheel, +, -", "Zoom the tree; drag to move it, and 0 fits it"),
    ("Arrows", "Walk the tree, once it has the focus"),
)
MOST_DRAWN = 600  # Nodes in one frame.
MOST_ROWS = 70
LABEL_HEIGHT = 20
ZOOM_STEP = 1.4
CLICK_REACH = 14
DRAG_AFTER = 4


class NodeStyle(NamedTuple):
    """A node shows its `label` and `icon` where there is room. One that is not `filled` is only outlined."""

    colour: Colour
    label: str = ""
    icon: str = ""
    filled: bool = False


class TreeView(Widget):
    """Shows `tree`, asking `style` about each node that it draws.

    The path from the root to `marked` stands out. `pinned` nodes and the selected one keep their labels at any zoom.
    `on_pick` hears of a node that is clicked or reached with the arrow keys.
    """

    def __init__(
        self,
        rect: Rect,
        tree: TreeMap,
        style: Callable[[int], NodeStyle],
        *,
        marked: Live[int | None] = None,
        pinned: Live[Sequence[int]] = (),
        on_pick: Callable[[int], object] = lambda node: None,
        visible: Live[bool] = True,
    ) -> None:
        super().__init__(rect, visible=visible)
        self.tree, self.style, self.marked, self.pinned, self.on_pick = tree, style, marked, pinned, on_pick
        self.drawn: dict[int, Rect] = {}  # Where each node was in the last frame.
        self.path_colour: Colour | None = None  # Of the marked path, if not the accent.
        self._area = inset(rect, 8, 2)
        self._pins: list[Rect] = []
        self._grip: Point | None = None
        self._dragged = False
        tree.across.room, tree.down.room = max(1, self._area.width), max(1, self._area.height)

    def place(self, node: int) -> Point:
        """Where `node` is on the screen, which may be outside the widget."""
        return self._projection()(node)

    def update(self, seconds: float) -> None:
        if self.visible and self.tree.refresh():
            self.app.wake()

    def on_key(self, key: Key) -> bool:
        tree = self.tree
        selected = tree.selected if tree.selected is not None and tree.has_place(tree.selected) else None
        if key.chord in ("up", "down", "left", "right") and key.direction and tree.has_place(0):
            self._pick(0 if selected is None else tree.neighbour(selected, key.direction))
            tree.reveal(tree.selected or 0)
        elif key.chord in ("+", "-"):
            about = self.rect.center if selected is None else self.place(selected)
            self.zoom(1 if key.chord == "+" else -1, about if self.rect.collidepoint(about) else self.rect.center)
        elif key.chord == "0":
            tree.fit()
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "wheel":
            self.zoom(pointer.wheel, pointer.position)
        elif pointer.is_click:
            self._grip, self._dragged = pointer.position, False
        elif self._grip and pointer.kind == "up":
            self._grip = None
            if not self._dragged and (node := self.node_at(pointer.position)) is not None:
                self._pick(node)
        elif self._grip and (self._dragged or math.dist(self._grip, pointer.position) > DRAG_AFTER):
            self.tree.across.pan(pointer.position[0] - self._grip[0])
            self.tree.down.pan(pointer.position[1] - self._grip[1])
            self._grip, self._dragged = pointer.position, True

    def zoom(self, steps: float, about: Point) -> None:
        factor = ZOOM_STEP ** pygame.math.clamp(steps, -10, 10)
        self.tree.across.magnify(factor, about[0] - self._area.x)
        self.tree.down.magnify(factor, about[1] - self._area.y)

    def node_at(self, point: Point) -> int | None:
        """The topmost node drawn at `point`, or else the nearest within reach."""
        shown = [node for node in reversed(self.drawn) if self.tree.has_place(node)]
        near = [node for node in shown if math.dist(self.drawn[node].center, point) <= CLICK_REACH]
        nearest = min(near, key=lambda node: math.dist(self.drawn[node].center, point), default=None)
        return next((node for node in shown if self.drawn[node].collidepoint(point)), nearest)

    def draw(self, canvas: Canvas) -> None:
        tree, theme, place = self.tree, canvas.theme, self._projection()
        depths = self._depths_in_view()
        spots: dict[int, Point] = {}
        for done, depth in enumerate(depths):  # What the narrow upper rows leave goes to the wide ones below.
            quota = max(1, (MOST_DRAWN - len(spots)) // (len(depths) - done))
            spots.update({node: place(node) for node in self._row_in_view(depth, quota)})
        marked = current(self.marked)
        path = [] if marked is None else tree.path_to(marked)
        on_path = [path[depth] for depth in depths if depth < len(path)]
        on_path += path[-1:] if depths and depths[-1] + depths.step >= len(path) else []
        self.drawn, faint = {}, mix(theme.line, theme.disabled, 0.25)
        with canvas.clip(self.rect):
            for node, spot in spots.items():
                if node and depths.step == 1:
                    self._edge(canvas, place(tree.parents[node]), spot, faint, 1)
            for upper, lower in pairwise(on_path):
                self._edge(canvas, place(upper), place(lower), self.path_colour or theme.accent, 2)
            for node, spot in spots.items():
                self._draw_node(canvas, node, spot, tree.layout.leaves[node] * tree.across.scale)
            self._pins = []
            for pinned in dict.fromkeys((tree.selected, *reversed(current(self.pinned)))):
                if pinned is not None and tree.has_place(pinned):
                    self._draw_node(canvas, pinned, place(pinned), math.inf)
            if tree.selected in self.drawn:
                canvas.box(self.drawn[tree.selected].inflate(6, 6), theme.text, radius=13, outline=1.5)

    def _projection(self) -> Callable[[int], Point]:
        across, down, layout = self.tree.across, self.tree.down, self.tree.layout
        wide, high = across.scale, down.scale
        left, top = self._area.x - across.start * wide, self._area.y + (0.5 - down.start) * high
        return lambda node: (left + layout.xs[node] * wide, top + layout.depths[node] * high)

    def _depths_in_view(self) -> range:
        down = self.tree.down
        first, span = max(0, int(down.start) - 1), down.room / down.scale
        step = math.ceil(min(span, down.extent) / MOST_ROWS)
        return range(first - first % step, min(len(self.tree.layout.rows), int(first + span) + 3), step)

    def _row_in_view(self, depth: int, quota: int) -> Iterator[int]:
        """At most about `quota` nodes, evenly spread, and one beyond each edge for the lines that cross it."""
        tree, layout = self.tree, self.tree.layout
        row, span, count = layout.rows[depth], tree.across.room / tree.across.scale, tree.count
        index = max(0, layout.first_from(depth, tree.across.start) - 1)
        end = min(len(row), layout.first_from(depth, tree.across.start + span) + 1)
        gap = min(span, tree.across.extent) / quota if end - index > quota else 0
        while index < end:
            if row[index] < count:
                yield row[index]
            index = max(index + 1, layout.first_from(depth, layout.xs[row[index]] + gap)) if gap else index + 1

    def _edge(self, canvas: Canvas, start: Point, end: Point, colour: Colour, width: float) -> None:
        if inside := self.rect.clipline(start, end):
            canvas.line(inside, colour, width)

    def _draw_node(self, canvas: Canvas, node: int, spot: Point, room: float) -> None:
        if not self.rect.inflate(2 * self.tree.across.widest, LABEL_HEIGHT).collidepoint(spot):
            return
        style, theme, pitch = self.style(node), canvas.theme, self.tree.down.scale
        if style.label and (room == math.inf or (pitch >= LABEL_HEIGHT + 2 and room >= LABEL_HEIGHT)):
            icon = 13 if style.icon else 0
            width = max(LABEL_HEIGHT, canvas.text_width(style.label, SMALL, bold=style.filled) + icon + 10)
            if width <= room - 1 or room >= self.tree.across.widest:
                pill = Rect(0, 0, min(width, room - 2), LABEL_HEIGHT).move_to(center=spot)
                if room == math.inf and self.rect.collidepoint(spot):
                    pill = self._pin(pill)
                self._draw_label(canvas, node, pill, style)
                return
        radius = 6 if room == math.inf else max(1.5, min(6, int(min(room, pitch) * 0.8) / 2))
        self.drawn[node] = box = Rect(spot[0] - radius, spot[1] - radius, 2 * radius, 2 * radius)
        if radius < 2.5:
            canvas.surface.fill(style.colour, canvas.pixels(box))
        elif style.icon and radius >= 4:
            canvas.icon(style.icon, spot, 2 * radius + 2, style.colour)
        else:
            canvas.picture(_paint_dot, box, style.colour, style.colour if style.filled or radius < 4 else theme.panel)

    def _pin(self, pill: Rect) -> Rect:
        """`pill`, moved inside the widget and off the labels that are already pinned."""
        inside = inset(self.rect, 1)
        pill = pill.clamp(inside)
        for other in self._pins:
            if pill.colliderect(other):
                beside = (pill.move_to(right=other.left - 2), pill.move_to(left=other.right + 2))
                nearer_first = beside if pill.centerx < other.centerx else beside[::-1]
                pill = next(filter(inside.contains, nearer_first), pill)
        self._pins.append(pill)
        return pill

    def _draw_label(self, canvas: Canvas, node: int, pill: Rect, style: NodeStyle) -> None:
        theme, icon = canvas.theme, 13 if style.icon else 0
        self.drawn.pop(node, None)
        self.drawn[node] = pill
        canvas.box(pill, style.colour if style.filled else theme.panel, radius=10)
        if not style.filled:
            canvas.box(pill, style.colour, radius=10, outline=1)
        ink = (
            theme.panel
            if style.filled
            else theme.muted
            if style.colour in (theme.line, theme.disabled)
            else style.colour
        )
        if style.icon:
            canvas.icon(style.icon, (pill.x + 11, pill.centery), 11, ink)
        middle = (pill.centerx + icon / 2, pill.centery)
        canvas.text(style.label, middle, SMALL, ink, bold=style.filled, anchor="center", room=pill.width - icon - 6)

    def _pick(self, node: int) -> None:
        self.tree.selected = node
        self.on_pick(node)



def _paint_dot(pen: Pen, rim: Colour, middle: Colour) -> None:
    pen.circle(rim, (0.5, 0.5), 0.5)
    pen.circle(middle, (0.5, 0.5), 0.36)
