"""Search algorithms that know no game.

Describe a puzzle as a `Problem`, then call `solve(problem, astar)`, or step through a `Search`.
"""

from solvers.best_first import astar, best_first, greedy, uniform_cost
from solvers.catalogue import ALGORITHMS
from solvers.deepening import idastar
from solvers.local import hill_climbing
from solvers.problem import Node, Problem
from solvers.search import Algorithm, Counters, Ending, Expansion, Fate, Search, Steps, Successor, solve
from solvers.uninformed import breadth_first, depth_first

__all__ = [
    "ALGORITHMS",
    "Algorithm",
    "Counters",
    "Ending",
    "Expansion",
    "Fate",
    "Node",
    "Problem",
    "Search",
    "Steps",
    "Successor",
    "astar",
    "best_first",
    "breadth_first",
    "depth_first",
    "greedy",
    "hill_climbing",
    "idastar",
    "solve",
    "uniform_cost",
]
