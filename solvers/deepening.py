"""Iterative-deepening A*."""

import math

from solvers.problem import Action, State
from solvers.search import Search, Steps


def idastar(search: Search[State, Action]) -> Steps[State, Action]:
    """Search depth-first below a bound on g + h; then raise the bound to the least value that exceeded it.

    Optimal if the heuristic never overestimates. It remembers only the current path, so it needs almost no memory,
    and explores a state again whenever another path leads to it.
    """
    root = search.root(informed=True)
    path = search.reached  # The states from the root to the current node, in order.
    bound = root.estimate
    while bound < math.inf:
        next_bound, over_bound = math.inf, f"f is over this round's bound of {bound:g}"
        stack = [root]
        search.frontier, search.upcoming = stack, stack.__reversed__
        while stack:
            node = stack.pop()
            search.take(node)
            if search.problem.is_goal(node.state):
                return node
            while len(path) > node.depth:
                path.popitem()
            path[node.state] = node
            within_bound = []
            for child in search.children(node, informed=True):
                if child.state in path:
                    search.repeat("already on the current path")
                elif child.cost + child.estimate > bound:
                    next_bound = min(next_bound, child.cost + child.estimate)
                    search.set_aside(over_bound)
                else:
                    within_bound.append(child)
            stack.extend(reversed(within_bound))
            yield
        bound = next_bound
    return None
