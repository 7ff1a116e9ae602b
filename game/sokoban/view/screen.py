"""Sokoban on the play screen."""

from collections.abc import Sequence

from game.sokoban.level import Level, Position
from game.sokoban.library import STARTER, open_pack
from game.sokoban.view.board import Board
from game.ui.canvas import Canvas
from game.ui.controls import Controls
from game.ui.events import Key
from game.ui.layout import Rect, Space
from game.ui.menus import Dropdown
from game.ui.view import Frame, GameView


class SokobanView(GameView[Level, Position]):
    intro = "Push every box onto a goal; boxes cannot be pulled. Move with the arrows or WASD, and undo with Z."
    keys = (("Arrows, WASD", "Walk and push"), ("R", "Restart"))

    def first_instance(self) -> Level:
        return open_pack(STARTER).level(1)

    def counters(self) -> Sequence[tuple[str, str]]:
        played = self.play.session.timeline.played
        return [("Moves", f"{len(played):,}"), ("Pushes", f"{sum(map(str.isupper, played)):,}")]

    def build_toolbar(self, ui: Controls, space: Space) -> None:
        pack = open_pack(STARTER)
        titles = [f"{pack.title} · Level {number} of {len(pack.numbers)}" for number in pack.numbers]
        ui.add(Dropdown(space.left(230), titles, self.instance.number - 1, lambda i: self.play.open(pack.level(i + 1))))

    def on_key(self, key: Key) -> bool:
        if key.direction and (move := self.instance.move_towards(self.state, key.direction)):
            self.play.move(move)
        return key.direction is not None

    def draw(self, canvas: Canvas, rect: Rect, frame: Frame[Position]) -> None:
        board = Board.fitted(canvas, rect, self.instance)
        board.draw_ground(canvas, canvas.theme.background)
        board.draw_pieces(canvas, frame)

    @staticmethod
    def draw_still(canvas: Canvas, rect: Rect, instance: Level, state: Position) -> None:
        board = Board.fitted(canvas, rect, instance)
        board.draw_ground(canvas, canvas.theme.background)
        board.draw_pieces(canvas, Frame(state, state))


VIEW = SokobanView
