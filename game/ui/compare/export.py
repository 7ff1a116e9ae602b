"""Saving a comparison's table as CSV, and its view as PNG."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.core.files import safe_name, write_atomically
from game.core.spreadsheet import save_table
from game.core.tables import Table
from game.ui.file_dialog import FileDialog

if TYPE_CHECKING:
    from game.ui.app import App


def export_table(app: "App", name: str, table: Table) -> None:
    _ask(app, "Export the table", name, ".csv", partial(save_table, rows=table.csv_rows()))


def export_picture(app: "App", name: str, picture: pygame.Surface) -> None:
    def write(path: Path) -> None:
        data = io.BytesIO()
        pygame.image.save(picture, data, "png")
        write_atomically(path, data.getvalue())

    _ask(app, "Export the view", name, ".png", write)


def _ask(app: "App", title: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
    def accept(path: Path) -> None:
        app.store(path.name, partial(write, path), partial(app.notify, f"Saved {path}."))

    app.open(FileDialog(app, title, accept, suffixes=(suffix,), save_as=safe_name(name) + suffix))
