"""Run-length encoding of boards and moves: `3#` is `###`, and `2(l2u)` is `luuluu`."""

import re

from game.core.errors import InputError
from game.sokoban.formats.limits import MAX_NESTING

_TOKEN = re.compile(r"([0-9]*)([^0-9]|\Z)")
_WITHOUT_ENCODING = str.maketrans("", "", "0123456789()")
_LONGEST_COUNT = 9
_LONGEST_SPELLING = 4  # `1(#)` spends four characters on one.


def expand(text: str, limit: int) -> str:
    """`text` written out. Raises `InputError` if it is malformed or, before building it, longer than `limit`."""
    too_long = InputError(f"written out, it is longer than the limit of {limit:,} characters")
    if len(text) > limit * _LONGEST_SPELLING or len(symbols := text.translate(_WITHOUT_ENCODING)) > limit:
        raise too_long
    if symbols == text:
        return text
    groups: list[tuple[int, list[str]]] = [(1, [])]  # For each open bracket: how often it repeats in all; its parts.
    length = 0
    for digits, symbol in _TOKEN.findall(text):
        if len(digits) > _LONGEST_COUNT:
            raise too_long
        count = int(digits or 1)
        repeats, parts = groups[-1]
        if not count or (digits and symbol in ("", ")")):
            raise InputError(f"the run length {digits} repeats nothing")
        if symbol == "(":
            groups.append((repeats * count, []))
            if len(groups) - 1 > MAX_NESTING:
                raise InputError(f"its brackets are nested deeper than the limit of {MAX_NESTING}")
        elif symbol == ")":
            if len(groups) == 1:
                raise InputError("a bracket is closed that was never opened")
            groups.pop()
            if parts:
                groups[-1][1].append("".join(parts) * (repeats // groups[-1][0]))
        elif symbol:
            length += repeats * count
            if length > limit:
                raise too_long
            parts.append(symbol * count)
    if len(groups) > 1:
        raise InputError("a bracket is never closed")
    return "".join(groups[0][1])
