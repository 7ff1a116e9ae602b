"""Finding the boards in a text file, among prose that may look like them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from game.core.errors import InputError
from game.sokoban.formats.boards import NO_BREAK_SPACE
from game.sokoban.formats.limits import MAX_LINES
from game.sokoban.level import MAX_SIDE

SMALLEST_BOARD = 3  # Rows.
COMMENT_START = re.compile(r"\s*comments?\s*:(.*)", re.IGNORECASE)
COMMENT_END = re.compile(r"\s*comments?[-_ ]?end\s*(?::.*)?", re.IGNORECASE)
_LINE_END = re.compile(r"\r\r?\n|\r|\n")
_FLOOR = " \t-_" + NO_BREAK_SPACE
_PIECES = frozenset("@+$*.pPbBxX?")
_ROW = _PIECES | frozenset(_FLOOR + "#|()0123456789")
_OUTSIDE = frozenset(_FLOOR + "$*.")
_MARKS = frozenset("#@+$*.")
_REMARK_OR_FIELD = re.compile(r";|::|//|[A-Za-z][A-Za-z -]{1,30}:")
_LONG_RUN = re.compile(r"[0-9][(#]")


class Kind(Enum):
    BLANK = auto()
    ROW = auto()  # Squares, with a wall among them.
    OPEN_ROW = auto()  # Squares without a wall: an empty row, decoration, or just a rule under a heading.
    SPOILT_ROW = auto()  # Like a row, but with a character that is no square.
    QUOTED = auto()  # Inside a comment block.
    TEXT = auto()


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind


def split_boards(text: str) -> tuple[list[list[Line]], list[list[Line]]]:
    """The lines of each board, and the gaps around them: before the first, between each two, and after the last."""
    lines = _classified(text)
    spans: list[range] = []
    for span in _board_spans(lines):
        if spans and _is_one_board(lines, spans[-1], span):
            span = range(spans.pop().start, span.stop)
        spans.append(span)
    starts, stops = [span.start for span in spans], [span.stop for span in spans]
    gaps = [lines[start:stop] for start, stop in zip([0, *stops], [*starts, len(lines)], strict=True)]
    return [lines[span.start : span.stop] for span in spans], gaps


def kind_of(text: str) -> Kind:
    squares = text.strip()
    if not squares:
        return Kind.BLANK
    if _REMARK_OR_FIELD.match(squares):
        return Kind.TEXT
    if "#" not in squares:
        return Kind.OPEN_ROW if _OUTSIDE.issuperset(squares) else Kind.TEXT
    if _ROW.issuperset(squares) and not squares[-1].isdigit():
        return Kind.ROW
    return Kind.SPOILT_ROW if squares[0] == squares[-1] == "#" or _mostly_marks(squares) else Kind.TEXT


def _classified(text: str) -> list[Line]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"it has more than the limit of {MAX_LINES:,} lines")
    lines: list[Line] = []
    opened: int | None = None  # A `Comment:` is a block only if a `Comment-End:` follows before the next one.
    for number, line in enumerate(_LINE_END.split(text.replace("\ufeff", "").rstrip("\x1a")), 1):
        if opened is not None and COMMENT_END.fullmatch(line):
            lines[opened + 1 :] = [inner._replace(kind=Kind.QUOTED) for inner in lines[opened + 1 :]]
            opened = None
        elif COMMENT_START.fullmatch(line):
            opened = len(lines)
        before_remark = line.partition(";")[0]
        if before_remark != line and "##" in before_remark and kind_of(before_remark) is Kind.ROW:
            line = before_remark
        lines.append(Line(number, line, kind_of(line)))
    return lines


def _board_spans(lines: list[Line]) -> Iterator[range]:
    row_kinds = (Kind.ROW, Kind.OPEN_ROW, Kind.SPOILT_ROW)
    for could_be_board, group in groupby(lines, lambda line: line.kind in row_kinds):
        edges = [line.number for line in group if _can_be_edge(line)] if could_be_board else []
        if edges and _is_board(lines[edges[0] - 1 : edges[-1]]):
            yield range(edges[0] - 1, edges[-1])


def _can_be_edge(line: Line) -> bool:
    if line.kind is Kind.SPOILT_ROW:
        return _mostly_marks(line.text)
    return bool(line.text.strip(_FLOOR))


def _is_board(lines: list[Line]) -> bool:
    """Whether these lines are meant as a level, even a broken one, and not as a rule or a heading in a frame."""
    rows = "".join(line.text for line in lines if line.kind is Kind.ROW)
    if _LONG_RUN.search(rows) or ("|" in rows and rows.count("#") >= SMALLEST_BOARD):
        return True
    if len(lines) < SMALLEST_BOARD:
        return len(_PIECES.intersection(rows)) > 1
    spoilt = [line.text for line in lines if line.kind is Kind.SPOILT_ROW]
    return bool(rows) and (not _PIECES.isdisjoint(rows) or all(map(_mostly_marks, spoilt)))


def _is_one_board(lines: list[Line], upper: range, lower: range) -> bool:
    """Whether a blank line is an empty row: it is if it only parts a board from a drawing made of walls."""
    if lower.start - upper.stop != 1 or len(upper) > MAX_SIDE or lines[upper.stop].kind is not Kind.BLANK:
        return False
    if any(_LONG_RUN.search(lines[index].text) for index in (upper[-1], lower[0])):
        return False
    return _is_drawing(lines, upper) != _is_drawing(lines, lower)


def _is_drawing(lines: list[Line], span: range) -> bool:
    is_room = all("###" in lines[index].text for index in (span[0], span[-1]))
    return not is_room and not any(lines[index].text.strip(_FLOOR + "#") for index in span)


def _mostly_marks(text: str) -> bool:
    marks = sum(map(text.count, _MARKS))
    return 2 * marks > len(text) - sum(map(text.count, _FLOOR))
