"""`breakable`, and the simple opponents."""

import random
from collections import Counter

from game.rps.player import LONGEST_SEQUENCE, MOST_REPEATS, OBJECTS, SHORTEST_SEQUENCE, WINNER_OVER, Player


class Breakable(Player):
    """Never repeats itself, until it hears its hidden sequence. Then it repeats for a while."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        length = chance.randint(SHORTEST_SEQUENCE, LONGEST_SEQUENCE)
        self.sequence = "".join(chance.choice(OBJECTS) for _ in range(length))
        self._heard = ""
        self._last = ""
        self._repeats_left = 0

    def choose(self) -> str:
        if self._heard.endswith(self.sequence):
            self._repeats_left = self.chance.randint(len(self.sequence), MOST_REPEATS)
        if self._repeats_left:
            self._repeats_left -= 1
            self._heard = ""
            return self._last
        return self.chance.choice([other for other in OBJECTS if other != self._last])

    def observe(self, mine: str, theirs: str) -> None:
        self._last = mine
        self._heard = (self._heard + theirs)[-LONGEST_SEQUENCE:]


class Constant(Player):
    """Picks one object, and keeps to it. The other simple opponents change it as they observe."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._next = chance.choice(OBJECTS)

    def choose(self) -> str:
        return self._next

    def observe(self, mine: str, theirs: str) -> None:
        pass


class Cycle(Constant):
    def observe(self, mine: str, theirs: str) -> None:
        self._next = WINNER_OVER[mine]


class Copy(Constant):
    def observe(self, mine: str, theirs: str) -> None:
        self._next = theirs


class Uniform(Constant):
    def observe(self, mine: str, theirs: str) -> None:
        self._next = self.chance.choice(OBJECTS)


class Frequency(Constant):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._counts: Counter[str] = Counter()

    def observe(self, mine: str, theirs: str) -> None:
        self._counts[theirs] += 1
        self._next = WINNER_OVER[max(OBJECTS, key=self._counts.__getitem__)]
