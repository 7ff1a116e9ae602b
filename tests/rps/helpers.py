"""What the rock-paper-scissors tests share."""

import random

from game.rps.opponents import Breakable


def breakable(sequence, seed=0):
    opponent = Breakable(random.Random(seed))
    opponent.sequence = sequence
    return opponent


def duel(player, opponent, rounds):
    """Yields each round's two objects, before either side has learnt from them."""
    for _ in range(rounds):
        mine, theirs = player.choose(), opponent.choose()
        yield mine, theirs
        player.observe(mine, theirs)
        opponent.observe(theirs, mine)


def replies(opponent, objects):
    result = ""
    for played in objects:
        result += opponent.choose()
        opponent.observe(result[-1], played)
    return result
