"""Agents on the same seeds. The boards show how each ended one of the games."""

from collections.abc import Callable, Sequence
from typing import Any

from game.core.errors import InputError
from game.core.request import Request
from game.core.series import Series
from game.core.tables import Table
from game.core.trial import Trial
from game.core.worker import Worker
from game.ui.canvas import NOTE, Canvas
from game.ui.compare.contest import Contest, draw_verdict
from game.ui.controls import Controls
from game.ui.dialogs import Prompt
from game.ui.layout import Rect, Space
from game.ui.menus import Dropdown
from game.ui.play.controller import Play
from game.ui.stepper import Stepper
from game.ui.widgets import Button

SPEEDS = (1, 2, 5, 20)  # Games a second.
MAX_SEED_DIGITS = 15


class AgentContest(Contest):
    member = "agent"
    first_step = 1

    def __init__(self, play: Play, series: Series[Any], rebuild: Callable[[], None]) -> None:
        super().__init__(play, rebuild)
        self.series = series
        self.games, self.first_seed = series.lengths[0], 1
        self.trial: Trial | None = None
        self.stepper = Stepper(self._last_game, lambda: self.busy, SPEEDS, speed=1)

    @property
    def busy(self) -> bool:
        return self.trial is not None and self.trial.busy

    @property
    def invitation(self) -> str:
        games = self.series.describe(self.play.session.instance)
        return f"Choose two to four agents, and press Run. Each plays the same {self.games:,} {games}."

    @property
    def subject(self) -> str:
        games = len(self.trial.rounds) if self.trial else 0
        return f"{games:,} {self.series.describe(self.play.session.instance)}, from seed {self.first_seed}"

    def build_options(self, ui: Controls, space: Space) -> None:
        lengths = self.series.lengths
        titles = [f"{length:,} games" for length in lengths]
        ui.add(Dropdown(space.left(150), titles, lengths.index(self.games), self._set_length))
        ui.add(Button(space.left(170), f"From seed {self.first_seed}", self._ask_seed))

    def start(self, worker: Worker) -> None:
        model, limits, first = self.play.session.instance, self.play.solver.limits, self.first_seed
        requests = [Request(model, method, seed=first, limits=limits) for method in self.lineup.methods]
        self.trial = Trial(worker, self.play.game, requests, range(first, first + self.games), self.app.log)
        self.stepper.rush()

    def poll(self) -> None:
        if self.trial:
            self.trial.poll()

    def cancel(self) -> None:
        if self.trial:
            self.trial.cancel()

    def reset(self) -> None:
        super().reset()
        self.trial = None

    def table(self) -> Table | None:
        return self.trial.table() if self.trial else None

    def intervals(self) -> Sequence[tuple[float, float]]:
        standings = self.trial.standings if self.trial and len(self.trial.rounds) > 1 else []
        return [(standing.score.mean, standing.score.margin) for standing in standings]

    def draw_key(self, canvas: Canvas, rect: Rect) -> None:
        if self.trial and self.trial.rounds:
            words = "The boards show how one game ended."
            canvas.text(words, rect.move(8, 0).midleft, NOTE, canvas.theme.muted, room=rect.width - 8)

    def draw_lane(self, canvas: Canvas, rect: Rect, index: int) -> None:
        space, view, model = Space(rect), self.play.view, self.play.session.instance
        verdict = space.bottom(18, 6)
        with canvas.clip(rect):
            if not (self.trial and self.trial.rounds):
                view.draw_still(canvas, space.rest, model, model.start())
                return
            instance, final, record = self.trial.rounds[self.stepper.cursor][index]
            view.draw_still(canvas, space.rest, instance, final)
        seed = f"seed {self.trial.seeds[self.stepper.cursor]}"
        verdict.width -= canvas.text(seed, verdict.midright, NOTE, canvas.theme.muted, anchor="midright").width
        words = f"{record.status.capitalize()}, {self.series.score_text(record)}"
        draw_verdict(canvas, verdict, words, record.status)

    def _last_game(self) -> int:
        return max(0, len(self.trial.rounds) - 1) if self.trial else 0

    def _set_length(self, index: int) -> None:
        self.games = self.series.lengths[index]
        self.reset()

    def _ask_seed(self) -> None:
        def accept(text: str) -> None:
            if not (text.strip().isdecimal() and len(text.strip()) <= MAX_SEED_DIGITS):
                raise InputError(f"A seed is a whole number of at most {MAX_SEED_DIGITS} digits.")
            self.first_seed = int(text)
            self.reset()

        message = "The games have this seed and the ones after it. The same seeds give the same games everywhere."
        self.app.open(Prompt(self.app, "First seed", message, accept, str(self.first_seed)))
