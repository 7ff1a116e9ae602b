"""A bot's process during a check, in which it plays one match after another."""

from types import CodeType
from typing import Any

from game.rps.bot_host import BotHost


class RematchHost(BotHost):
    def __init__(self, code: CodeType, scope: dict[str, Any]) -> None:
        super().__init__(code, scope)
        self._empty = dict(scope)

    def begin(self, seed: str) -> None:
        """Forget the match before."""
        self._scope.clear()
        self._scope.update(self._empty)
        self.seed(seed)
