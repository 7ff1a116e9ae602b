"""Types for command-line flags, shared by the commands and the games."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A flag type that accepts whole numbers from `least` to `most`."""

    def convert(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")

    return convert


def positive_number(text: str) -> float:
    """A flag type that accepts finite numbers above zero."""
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number above 0")
