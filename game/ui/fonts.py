"""Text as pixels. Any string is safe here: nothing is parsed as markup."""

from bisect import bisect_right
from functools import lru_cache
from importlib.resources import files

import pygame

from game.ui.theme import Colour

MAX_LINE_CHARACTERS = 400
MAX_PARAGRAPH_CHARACTERS = 4000
FIRST_CJK, HANGUL = "\u2e80", ("\uac00", "\ud7a3")


def printable(text: str) -> str:
    """`text` without the characters that a font cannot draw, some of which make it raise."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def font_path(family: str, bold: bool = False) -> str:
    """The file of a Noto Sans family that comes with pygame_gui."""
    extension = "otf" if family == "JP" else "ttf"
    return str(files("pygame_gui.data") / f"NotoSans{family}-{'Bold' if bold else 'Regular'}.{extension}")


@lru_cache(maxsize=64)
def _font(family: str, pixels: int, bold: bool) -> pygame.Font:
    return pygame.Font(font_path(family, bold), pixels)


def font_for(text: str, pixels: int, bold: bool) -> pygame.Font:
    if max(text, default="") < FIRST_CJK:
        return _font("", pixels, bold)
    return _font("KR" if any(HANGUL[0] <= c <= HANGUL[1] for c in text) else "JP", pixels, bold)


@lru_cache(maxsize=4096)
def width(text: str, pixels: int, bold: bool) -> int:
    text = printable(text[:MAX_LINE_CHARACTERS])
    return font_for(text, pixels, bold).size(text)[0]


@lru_cache(maxsize=1024)
def render(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    text = printable(text[:MAX_LINE_CHARACTERS])
    font = font_for(text, pixels, bold)
    return font.render(text, True, colour) if font.size(text)[0] else pygame.Surface((0, font.get_height()))


@lru_cache(maxsize=1024)
def shorten(text: str, pixels: int, bold: bool, room: int) -> str:
    """`text`, cut with an ellipsis if it is wider than `room`."""
    if width(text, pixels, bold) <= room:
        return text
    return text[: _fitting(text, pixels, bold, room - width("…", pixels, bold))].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    """`text` as lines no wider than `room`, broken at spaces where it has any."""
    lines = []
    for rest in text[:MAX_PARAGRAPH_CHARACTERS].split("\n"):
        while len(rest) > 1 and width(rest, pixels, bold) > room:
            cut = max(1, _fitting(rest, pixels, bold, room))
            space = rest.rfind(" ", 1, cut + 1)
            cut = space if space > 0 else cut
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, pixels: int, bold: bool, room: int) -> int:
    lengths = range(1, min(len(text), MAX_LINE_CHARACTERS) + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length], pixels, bold))
