"""For hosts: a check runs many puzzles or games in one process, and each must find the file as `solve` would."""

from typing import Any


def forget(scope: dict[str, Any]) -> None:
    """Empty a file's namespace of all that it has defined."""
    kept = {name: value for name, value in scope.items() if name in ("__name__", "__file__")}
    scope.clear()
    scope.update(kept)
