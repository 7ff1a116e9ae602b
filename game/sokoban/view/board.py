"""A level on the screen: where its squares are, and drawing a position on them."""

from dataclasses import dataclass

from game.sokoban.level import Level, Position
from game.sokoban.view import art
from game.ui.canvas import Canvas
from game.ui.layout import Point, Rect
from game.ui.theme import Colour
from game.ui.view import Frame

MAX_TILE = 72


@dataclass(frozen=True)
class Board:
    level: Level
    origin: Point
    tile: float

    @classmethod
    def fitted(cls, canvas: Canvas, rect: Rect, level: Level) -> "Board":
        """The whole level, centred in `rect`, on whole pixels."""
        tile = canvas.snap(min(MAX_TILE, rect.width / level.width, rect.height / level.height))
        origin = (
            canvas.snap(rect.centerx - tile * level.width / 2),
            canvas.snap(rect.centery - tile * level.height / 2),
        )
        return cls(level, origin, tile)

    @property
    def rect(self) -> Rect:
        return Rect(self.origin, (self.tile * self.level.width, self.tile * self.level.height))

    def square(self, square: int) -> Rect:
        row, column = divmod(square, self.level.width)
        return Rect(self.origin[0] + column * self.tile, self.origin[1] + row * self.tile, self.tile, self.tile)

    def draw_ground(self, canvas: Canvas, backdrop: Colour) -> None:
        """The walls, the floor and the goals."""
        canvas.layer(self.level.rows, self.rect, backdrop, Board(self.level, (0, 0), self.tile)._paint_ground)

    def draw_pieces(self, canvas: Canvas, frame: Frame[Position]) -> None:
        before, after, goals = frame.before, frame.after, self.level.goals
        for box in before.boxes & after.boxes:
            canvas.picture(art.draw_box, self.square(box), box in goals)
        for start, end in zip(before.boxes - after.boxes, after.boxes - before.boxes, strict=True):
            canvas.picture(
                art.draw_box, self._between(start, end, frame), (end if frame.eased > 0.7 else start) in goals
            )
        happy = frame.progress == 1 and self.level.outcome(after) is not None
        facing = "d" if happy else frame.move.lower() or "d"
        canvas.picture(art.draw_player, self._between(before.player, after.player, frame), facing, happy)

    def _between(self, start: int, end: int, frame: Frame[Position]) -> Rect:
        first, last = self.square(start), self.square(end)
        return first.move_to(x=frame.between(first.x, last.x), y=frame.between(first.y, last.y))

    def _paint_ground(self, canvas: Canvas, rect: Rect) -> None:
        colours, level, marks = art.ground(canvas.theme), self.level, "".join(self.level.rows)
        for square, mark in enumerate(marks):
            place = self.square(square)
            if mark == "#":
                above, below = square - level.width, square + level.width
                is_open = (above < 0 or marks[above] != "#", marks[below : below + 1] != "#")
                canvas.picture(art.draw_wall, place, colours.wall, *is_open)
                continue
            if square in level.floor:
                canvas.fill(place, colours.floor if sum(divmod(square, level.width)) % 2 else colours.other_floor)
            if mark in ".*+":
                canvas.picture(art.draw_goal, place, colours.goal)
            if mark in "$*" and square not in level.floor:
                canvas.picture(art.draw_box, place, mark == "*")
