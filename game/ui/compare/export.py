"""Saving a comparison's table as CSV, and its view as PNG."""

import io
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.core.files import write_atomically
from game.core.spreadsheet import save_table
from game.core.tables import Table
from game.ui.file_dialog import ask_to_save

if TYPE_CHECKING:
    from game.ui.app import App


def export_table(app: "App", name: str, table: Table) -> None:
    ask_to_save(app, "Export the table", name, ".csv", partial(save_table, rows=table.csv_rows()))


def export_picture(app: "App", name: str, picture: pygame.Surface) -> None:
    def write(path: Path) -> None:
        data = io.BytesIO()
        pygame.image.save(picture, data, "png")
        write_atomically(path, data.getvalue())

    ask_to_save(app, "Export the view", name, ".png", write)
