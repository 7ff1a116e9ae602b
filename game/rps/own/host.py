"""A bot's process during a check, in which it plays one match after another."""

from game.core.own.scope import forget
from game.rps.bot_host import BotHost


class RematchHost(BotHost):
    def begin(self, seed: str) -> None:
        forget(self._scope)
        self.seed(seed)
