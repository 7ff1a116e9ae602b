"""The built-in agents, by the names that the command line uses."""

from collections.abc import Callable

from game.wumpus.ai import expectimax, logic, probabilistic
from game.wumpus.ai.reasoner import Reasoner
from game.wumpus.ai.wanderers import MovePlanner, Naive
from game.wumpus.interface import Agent

# Each makes an agent for one game from a seed, which only those that wander use.
AGENTS: dict[str, Callable[[int], Agent]] = {
    "naive": Naive,
    "move-planning": MovePlanner,
    "logic": lambda seed: Reasoner(logic.policy),
    "probabilistic": lambda seed: Reasoner(probabilistic.policy),
    "expectimax": lambda seed: Reasoner(expectimax.policy),
}
