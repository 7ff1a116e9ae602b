"""Play and pause: walking along the timeline at a chosen speed."""

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.play.controller import Play

FRAME_BUDGET_SECONDS = 0.006


class Playback:
    """At the end of the timeline, a game that runs by itself goes on with its idle move."""

    def __init__(self, play: "Play") -> None:
        self.play = play
        self.playing = False
        self.speed = 1.0
        self._due = 0.0
        self._idle_run_end: int | None = None

    @property
    def is_moving(self) -> bool:
        return self.playing

    @property
    def can_start(self) -> bool:
        return self.play.session.timeline.length > 0 or self._idle_move() is not None

    def start(self) -> None:
        """Play from here, or from the start if there is nothing ahead."""
        timeline = self.play.session.timeline
        if timeline.cursor == timeline.length and self._idle_move() is None:
            self.play.seek(0)
        self.playing, self._due, self._idle_run_end = self.can_start, 0.7, None

    def pause(self) -> None:
        self.playing = False

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.start()

    def shift_speed(self, steps: int) -> None:
        speeds = self.play.view.speeds
        self.speed = speeds[max(0, min(speeds.index(self.speed) + steps, len(speeds) - 1))]

    def update(self, seconds: float) -> None:
        if not self.playing:
            return
        pace = self.play.view.moves_per_second * self.speed
        self._due += seconds * pace
        deadline = time.perf_counter() + FRAME_BUDGET_SECONDS
        while self.playing and self._due >= 1 and time.perf_counter() < deadline:
            self._due -= 1
            self._step(min(self.play.view.move_seconds / min(1, self.speed), 1 / pace))
        self._due = min(self._due, 1)  # A slow machine plays slower, rather than falling ever further behind.

    def _step(self, seconds: float) -> None:
        timeline = self.play.session.timeline
        if timeline.cursor < timeline.length:
            self.play.step_forward(seconds)
        elif (move := self._idle_move()) is not None:
            # An unbroken run of idle moves is one undo step.
            self.play.make([move], seconds, extend=self._idle_run_end == timeline.cursor)
            self._idle_run_end = timeline.cursor
        if timeline.cursor == timeline.length and self._idle_move() is None:
            self.playing = False

    def _idle_move(self) -> str | None:
        session = self.play.session
        return None if session.outcome else session.instance.idle_move(session.state)
