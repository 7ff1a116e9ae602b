"""Dead squares and deadlocked boxes, shown as they happen."""

from game.sokoban.ai.deadlocks import CORNER, FROZEN, NO_MATCHING, dead_squares, deadlocked_boxes
from game.sokoban.level import Level, Position
from game.sokoban.view import marks
from game.sokoban.view.board import Board
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.theme import mix, rgb
from game.ui.view import Frame

PREFERENCE = "sokoban.warnings"
MAX_BOXES_ON_THE_FRAME = 400  # With more, a check takes milliseconds, and runs beside the frame.
SIGN = rgb("#d93a40")
REASONS = {
    CORNER: "a box is stuck in a corner",
    FROZEN: "a box can never move again",
    NO_MATCHING: "a box has no goal left to reach",
}


class DeadlockWatch:
    def __init__(self, app: App, level: Level) -> None:
        self.app, self.level = app, level
        self.stuck: dict[int, str] = {}
        self._checked: frozenset[int] | None = None
        self._checking = False

    @property
    def is_on(self) -> bool:
        return self.app.preference(PREFERENCE, True)

    @property
    def message(self) -> str:
        reason = next((words for kind, words in REASONS.items() if kind in self.stuck.values()), "")
        return reason and f"Deadlock: {reason}."

    def switch(self, on: bool) -> None:
        self.app.prefer(PREFERENCE, on)

    def check(self, position: Position) -> None:
        """Bring `stuck` up to date. Call it every frame: it does nothing until a box has moved."""
        if not self.is_on:
            self.stuck, self._checked = {}, None
        elif position.boxes is not self._checked:
            if len(position.boxes) <= MAX_BOXES_ON_THE_FRAME:
                self.stuck, self._checked = deadlocked_boxes(self.level, position), position.boxes
                return
            self.stuck = {}  # An undo may have freed them.
            if not self._checking:
                self._checking = True
                self.app.chores.in_thread(
                    lambda: deadlocked_boxes(self.level, position), lambda stuck: self._take(position, stuck)
                )

    def draw_under(self, canvas: Canvas, board: Board) -> None:
        if self.is_on:
            colour = mix(canvas.theme.bad, canvas.theme.panel, canvas.theme.pick(0.62, 0.55))
            board.stamp(canvas, dead_squares(self.level), marks.draw_dead_square, colour)

    def draw_over(self, canvas: Canvas, board: Board, frame: Frame[Position]) -> None:
        resting = [box for box in self.stuck if box in frame.before.boxes and box in frame.after.boxes]
        board.stamp(canvas, resting, marks.draw_deadlock, SIGN)

    def _take(self, position: Position, stuck: dict[int, str]) -> None:
        self.stuck, self._checked, self._checking = stuck, position.boxes, False
