"""The table of general algorithms, by the names that the command line uses."""

from dataclasses import dataclass

from solvers.best_first import astar, greedy, uniform_cost
from solvers.deepening import idastar
from solvers.local import hill_climbing
from solvers.search import Algorithm
from solvers.uninformed import breadth_first, depth_first


@dataclass(frozen=True)
class Entry:
    """An algorithm and what it promises. `optimal` assumes an admissible heuristic, and equal costs for BFS."""

    algorithm: Algorithm
    title: str
    summary: str
    informed: bool
    optimal: bool


ALGORITHMS = {
    "bfs": Entry(breadth_first, "BFS", "Explores layer by layer, nearest first.", informed=False, optimal=True),
    "dfs": Entry(depth_first, "DFS", "Follows one path as far as it goes.", informed=False, optimal=False),
    "ucs": Entry(uniform_cost, "Uniform cost", "Expands the cheapest path so far.", informed=False, optimal=True),
    "greedy": Entry(greedy, "Greedy", "Expands what looks nearest to the goal.", informed=True, optimal=False),
    "astar": Entry(astar, "A*", "Expands the position with the lowest g + h.", informed=True, optimal=True),
    "idastar": Entry(idastar, "IDA*", "Depth-first under a rising bound on g + h.", informed=True, optimal=True),
    "hill": Entry(hill_climbing, "Hill climbing", "Never steps uphill; may get stuck.", informed=True, optimal=False),
}
