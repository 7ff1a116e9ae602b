"""The controls under the board: undo, redo, restart, play, the scrubber and the speed."""

from game.ui.canvas import NOTE, SMALL, Canvas
from game.ui.controls import Controls
from game.ui.layout import Rect, Space
from game.ui.menus import Dropdown
from game.ui.play.controller import Play
from game.ui.widgets import Button, Slider

ROOMY_WIDTH = 760


class TimelineBar:
    def __init__(self, play: Play, ui: Controls, rect: Rect, restart_key: str) -> None:
        self.play = play
        playback, speeds, space = play.playback, list(play.view.speeds), Space(rect)
        extra = 8 if rect.width > ROOMY_WIDTH else 0
        restart_width = 84 + extra + play.app.canvas.text_width(restart_key, 12)
        undo, redo, restart = (
            space.left(78 + extra, 6),
            space.left(78 + extra, 6),
            space.left(restart_width, 12 + extra),
        )
        ui.add(Button(undo, "Undo", play.undo, shortcut="Z", enabled=lambda: play.session.timeline.can_undo))
        ui.add(Button(redo, "Redo", play.redo, shortcut="Y", enabled=lambda: play.session.timeline.can_redo))
        ui.add(Button(restart, "Restart", play.restart, shortcut=restart_key, enabled=lambda: self._cursor() > 0))
        ui.add(
            Button(
                space.left(rect.height, 8 + extra),
                "Play",
                playback.toggle,
                icon=lambda: "pause" if playback.playing else "play",
                icon_only=True,
                style="round",
                enabled=lambda: playback.can_start,
            )
        )
        speed = space.right(78)
        # A narrow bar has the count under the scrubber, which needs all the length that it can get.
        self._position = space.right(92, 4) if extra else space.rest.move_to(y=rect.bottom - 9, height=16)
        self._size = NOTE if extra else SMALL
        ui.add(Slider(space.rest, self._cursor, lambda: play.session.timeline.length, play.seek))

        def set_speed(index: int) -> None:
            playback.speed = speeds[index]

        ui.add(Dropdown(speed, [f"{speed:g}×" for speed in speeds], lambda: speeds.index(playback.speed), set_speed))

    def draw(self, canvas: Canvas) -> None:
        text = f"{self._cursor():,} / {self.play.session.timeline.length:,}"
        if canvas.text_width(text, self._size) > self._position.width:
            text = f"{self._cursor():,}"
        canvas.text(text, self._position.center, self._size, canvas.theme.muted, anchor="center")

    def _cursor(self) -> int:
        return self.play.session.timeline.cursor
