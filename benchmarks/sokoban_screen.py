"""The Sokoban screen at its largest: a 200×200 level, a search on every core, and 1,000 thumbnails, drawn headless."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from benchmarks.harness import figure, scratch_home, shared, timed
from game.core.solving.cores import cores_beside_window
from game.sokoban.definition import GAME
from game.sokoban.formats.reading import read_file
from game.sokoban.pack import Pack
from game.sokoban.rules import Level
from game.sokoban.view.grid import LevelGrid
from game.sokoban.view.screen import SokobanView
from game.ui.screens.navigation import FrontierApp

FRAME = 1 / 60
FRAMES = 300
GRID_LEVELS = 1000


def frame_times(name: str, app: FrontierApp, act: Callable[[int], object]) -> None:
    def frame(index: int) -> None:
        act(index)
        app.wake()
        app.frame(FRAME)

    times = [1000 * timed(partial(frame, index))[1] for index in range(FRAMES)]
    figure(f"{name}: median frame", statistics.median(times), "ms")
    figure(f"{name}: 95th percentile", statistics.quantiles(times, n=20)[-1], "ms", most=1000 * FRAME)


def huge_level(app: FrontierApp, view: SokobanView) -> None:
    def open_it() -> None:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(shared("sokoban/wild/huge_aeternus.xsb"))))
        while view.instance.width < 200:
            app.frame(FRAME)
        app.frame(FRAME)

    figure("200×200 level: from the drop to its first frame", timed(open_it)[1], "s", most=2)
    push = _first_push(view.instance)

    def push_and_undo(index: int) -> None:
        """Ten pushes or undos a second, which is the costliest kind of step."""
        if index % 12 == 0:
            view.play.move(push[-1])
        elif index % 6 == 0:
            view.play.undo()

    view.play.move(*push[:-1])
    frame_times("200×200 level, pushing", app, push_and_undo)
    frame_times("200×200 level, panning", app, lambda index: view.camera.pan(6, 6 if index < FRAMES / 2 else -6))
    view.camera.fit()
    frame_times("200×200 level, whole, pushing", app, push_and_undo)


def grid(app: FrontierApp, view: SokobanView) -> None:
    """The published levels of every mirror, each made different so that no thumbnail is drawn for two."""
    entries = [entry for path in sorted(shared("sokoban/packs").iterdir()) for entry in read_file(path).entries]
    marked = (replace(e, rows=(*e.rows, f"{n:b}".replace("0", " ").replace("1", "#"))) for n, e in enumerate(entries))
    view.levels.open(Pack(tuple(marked)[:GRID_LEVELS], "Many"), 1)
    dialog = LevelGrid(view.levels)
    app.open(dialog)
    figure("Grid of 1,000 levels: first frame", 1000 * timed(lambda: app.frame(FRAME))[1], "ms")
    frame_times("Grid, top to bottom in 5 s", app, lambda index: dialog.cells.reveal(index * GRID_LEVELS // FRAMES))


def solving(app: FrontierApp, view: SokobanView) -> None:
    """Frames at their real pace, while Auto-solve has every core busy with a level that it will not finish."""
    for kernels in GAME.kernels:
        kernels.load()
    view.levels.open(read_file(shared("sokoban/packs/sasquatch.sok")), 29)
    view.play.solver.solve()
    times = []
    for _ in range(4 * FRAMES):
        app.wake()
        times.append(1000 * timed(lambda: app.frame(FRAME))[1])
        time.sleep(max(0, FRAME - times[-1] / 1000))
    if not view.play.solver.busy:
        sys.exit("The search ended too soon to be measured.")
    view.play.solver.cancel()
    name = f"Auto-solve on {cores_beside_window()} cores"
    figure(f"{name}: median frame", statistics.median(times), "ms")
    figure(f"{name}: 99th percentile", statistics.quantiles(times, n=100)[-1], "ms", most=1000 * FRAME)
    figure(f"{name}: longest frame", max(times), "ms")


def _first_push(level: Level) -> str:
    paths = [("", level.start())]
    seen = {level.player}
    for moves, state in paths:
        for move in level.legal_moves(state):
            if move.isupper():
                return moves + move
            if (after := level.apply(state, move)).player not in seen:
                seen.add(after.player)
                paths.append((moves + move, after))
    raise ValueError("no box can be pushed")


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with scratch_home():
        app = FrontierApp((1280, 720))
        try:
            view = app.navigation.play("sokoban").view
            assert isinstance(view, SokobanView)
            app.frame(FRAME)
            huge_level(app, view)
            solving(app, view)
            grid(app, view)
        finally:
            app.shut_down()


if __name__ == "__main__":
    main()
