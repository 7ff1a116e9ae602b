"""What stands beside the board: the goal, the seed and the switches; and the card that explains an unsolvable board."""

from collections.abc import Callable
from functools import partial

from game.stage.board import Board
from game.stage.view.optimum import Optimum
from game.stage.view.tray import draw_position
from game.ui.canvas import BODY, SMALL, Canvas
from game.ui.controls import Controls, Widget
from game.ui.layout import CONTROL_HEIGHT, PADDING, Rect, Space, inset
from game.ui.widgets import Button, Segments, Switch

DISTANCES, BLANK_KEYS = "stage.distances", "stage.keys_move_blank"  # Preferences.
SIDEBAR_WIDTH = 152
SIDEBAR_HEIGHT = 292


class _Backdrop(Widget):
    """A drawing among the widgets, which takes no input."""

    def __init__(self, rect: Rect, paint: Callable[[Canvas], None]) -> None:
        super().__init__(rect, enabled=False)
        self._paint = paint

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, canvas.theme.panel, radius=12)
        self._paint(canvas)


def add_sidebar(ui: Controls, area: Space, board: Board, optimum: Optimum, ask_seed: Callable[[], None]) -> None:
    app, column = ui.app, area.left(SIDEBAR_WIDTH, 12)
    card = column.move_to(height=min(column.height, SIDEBAR_HEIGHT), centery=column.centery)
    if optimum.solvable:
        card.top = max(card.top, column.top + 40)  # Room for the button above it.
    space = Space(inset(card, 10))
    keys, keys_label = space.bottom(28, 0), space.bottom(20, 4)
    switch, seed = space.bottom(28), space.bottom(32, 10)
    goal_label = space.top(18, 4)

    def paint(canvas: Canvas) -> None:
        canvas.text("Goal", goal_label.midleft, SMALL, canvas.theme.muted)
        draw_position(canvas, space.rest, board, board.goal)
        canvas.text("Arrows move", keys_label.midleft, SMALL, canvas.theme.muted)

    def choose_keys(index: int) -> None:
        app.prefer(BLANK_KEYS, index == 1)

    ui.add(_Backdrop(card, paint))
    ui.add(Button(seed, "Use a seed" if board.seed is None else f"Seed {board.seed}", ask_seed))
    shows_distances = partial(app.preference, DISTANCES, False)
    ui.add(Switch(switch, "Distance", shows_distances, partial(app.prefer, DISTANCES), shortcut="T"))
    ui.add(Segments(keys, ("Tile", "Blank"), lambda: int(app.preference(BLANK_KEYS, False)), choose_keys))
    above = card.move_to(y=card.y - 40, height=32)
    ui.add(Button(above, "Find optimum", optimum.ask, shortcut="O", visible=lambda: optimum.needs_asking))


def add_repair_card(ui: Controls, area: Space, reason: str, tiles: tuple[int, ...], repair: Callable[[], None]) -> None:
    height = 22 + ui.app.canvas.text_height(reason, area.rest.width - 2 * PADDING - 200, SMALL)
    card = area.top(height + 18, 12)
    space = Space(inset(card, PADDING, 8))
    mark, button = space.left(24, 12), space.right(152, 12)
    title = space.top(22, 0)

    def paint(canvas: Canvas) -> None:
        canvas.box(card, canvas.theme.bad, radius=12, outline=2)
        canvas.badge("cross", mark.center, canvas.theme.bad, radius=12)
        canvas.text("This board cannot be solved", title.midleft, BODY, bold=True)
        canvas.paragraph(reason, space.rest, SMALL, canvas.theme.muted)

    ui.add(_Backdrop(card, paint))
    place = button.move_to(height=CONTROL_HEIGHT, centery=card.centery)
    ui.add(Button(place, f"Swap {min(tiles)} and {max(tiles)}", repair, shortcut="F", style="primary"))
