"""A villager's last planning, done again in full so that it can be shown."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from game.village.ai.mind import Mind
from game.village.state import State, Villager
from solvers import Expansion, Search
from solvers.planning import Action, Attempt, Conditions, Goal, Regression


class Reasoning(NamedTuple):
    """By the name of each goal that was tried: how that went, and the expansions of its search."""

    facts: frozenset[str]
    attempts: dict[str, Attempt]
    expansions: dict[str, list[Expansion[Conditions, Action]]]


def reasoning_of(mind: Mind, state: State, villager: Villager) -> Reasoning:
    """One who has begun a job goes by what they knew before. Anyone else's plan answers to the present moment."""
    committed = villager.is_committed(state.tick)
    return _reasoning(mind, villager.role, villager.knew if committed else villager.facts | state.world.supply)


@lru_cache(maxsize=64)
def _reasoning(mind: Mind, role: str, facts: frozenset[str]) -> Reasoning:
    expansions: defaultdict[str, list[Expansion[Conditions, Action]]] = defaultdict(list)

    def watch(search: Search[Conditions, Action], expansion: Expansion[Conditions, Action]) -> None:
        assert isinstance(search.problem, Regression)
        expansions[search.problem.goal.name].append(expansion)

    attempts = {attempt.goal.name: attempt for attempt in mind.think(role, facts, watch).attempts}
    return Reasoning(facts, attempts, dict(expansions))
