"""A rock-paper-scissors bot. Check it with:  frontier check rps examples/rps_bot.py

This file runs once a round, and its variables last for the match. `input` is the opponent's last object.
"""

import random
from collections import Counter, defaultdict

BEATS = {"R": "P", "P": "S", "S": "R"}

if input == "":  # The first round.
    followers = defaultdict(Counter)  # What the opponent has played after each of its objects.
    before = ""

followers[before][input] += 1
before = input
seen = followers[input]
expected = seen.most_common(1)[0][0] if input and seen else random.choice("RPS")
output = BEATS[expected]
