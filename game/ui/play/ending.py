"""The end of a game: a banner over the board, and confetti for a win. Neither takes a key away from the game."""

import math
import random

from game.core.status import Status
from game.ui.canvas import FIGURE, NOTE, Canvas
from game.ui.controls import Controls, Widget
from game.ui.layout import CONTROL_HEIGHT, Rect, Space, inset
from game.ui.play.controller import Play
from game.ui.play.result_card import status_badge
from game.ui.view import Banner
from game.ui.widgets import Button

HEIGHT = 68
CONFETTI_SECONDS = 2.2
CONFETTI_PIECES = 90
GRAVITY = 620
CONFETTI_COLOURS = ((91, 168, 255), (82, 211, 162), (240, 180, 94), (255, 138, 133), (190, 150, 255))


class Ending:
    """Follows the game's outcome: undoing a win takes the banner away."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.outcome: Status | None = play.session.outcome
        self.dismissed = False
        self._began = -math.inf

    @property
    def showing(self) -> bool:
        return self.outcome is not None and not self.dismissed

    def update(self) -> None:
        play = self.play
        outcome = play.session.outcome
        if outcome != self.outcome and not (outcome and play.animation.frame):  # Let the last move land first.
            self.outcome, self.dismissed, self._began = outcome, False, play.clock
            if outcome:
                play.app.sound("win" if outcome.is_success else "chime" if outcome is Status.FINISHED else "lose")
            play.rebuild()
        if self._confetti_age() is not None:
            play.app.wake()

    def dismiss(self) -> None:
        self.dismissed = True
        self.play.rebuild()

    def build(self, ui: Controls, board: Rect) -> None:
        self._board = board
        if not self.showing or not (outcome := self.play.session.outcome):
            return
        banner, measure = self.play.view.banner(outcome), self.play.app.canvas.text_width
        action = banner.action
        action_width = measure(action.title, bold=True) + measure(action.note) + 44 if action else 0
        width = max(measure(banner.title, FIGURE, bold=True), measure(banner.detail, NOTE)) + action_width + 136
        card = Rect(0, 0, min(width, board.width), HEIGHT).move_to(midtop=board.midtop)
        space = Space(inset(card, 14, (HEIGHT - CONTROL_HEIGHT) / 2))
        close, main = space.right(28), space.right(action_width)
        ui.add(_Card(card, banner, outcome, space.rest))
        if action:
            ui.add(Button(main, action.title, action.action, shortcut=action.note, style="primary"))
        ui.add(Button(close, "Dismiss", self.dismiss, icon="cross", icon_only=True, style="quiet"))

    def draw(self, canvas: Canvas) -> None:
        if (age := self._confetti_age()) is None:
            return
        chance, board = random.Random(self._began), self._board
        with canvas.clip(board):
            for _ in range(CONFETTI_PIECES):
                angle, speed, spin = chance.gauss(0, 0.5), chance.uniform(260, 720), chance.uniform(4, 14)
                x = board.centerx + math.sin(angle) * speed * age
                y = board.centery + 60 - math.cos(angle) * speed * age + GRAVITY * age**2 / 2
                size = 9 * min(1, 2 * (CONFETTI_SECONDS - age))
                canvas.fill(Rect(x, y, size, 1 + size * abs(math.sin(spin * age))), chance.choice(CONFETTI_COLOURS))

    def _confetti_age(self) -> float | None:
        age = self.play.clock - self._began
        celebrating = self.outcome and self.outcome.is_success and not self.play.app.settings.reduced_motion
        return age if celebrating and age < CONFETTI_SECONDS else None


class _Card(Widget):
    def __init__(self, rect: Rect, banner: Banner, outcome: Status, words: Rect) -> None:
        super().__init__(rect, enabled=False)
        self.banner, self.outcome, self.words = banner, outcome, words

    def draw(self, canvas: Canvas) -> None:
        (icon, colour), (x, y) = status_badge(canvas.theme, self.outcome), self.words.midleft
        canvas.box(self.rect.inflate(6, 6).move(0, 4), (0, 0, 0, 50), radius=16)
        canvas.box(self.rect, canvas.theme.panel, radius=14)
        canvas.box(self.rect, colour, radius=14, outline=2)
        canvas.badge(icon, (x + 20, y), colour, radius=16)
        room = self.words.width - 46
        canvas.text(self.banner.title, (x + 48, y - 10 if self.banner.detail else y), FIGURE, bold=True, room=room)
        canvas.text(self.banner.detail, (x + 48, y + 13), NOTE, canvas.theme.muted, room=room)
