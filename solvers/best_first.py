"""One best-first loop. Uniform cost, greedy search and A* differ only in the priority that they give a node."""

import math
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic

from solvers.problem import Action, Node, State
from solvers.search import Search, Steps


def uniform_cost(search: Search[State, Action]) -> Steps[State, Action]:
    """Expand the cheapest node first. Optimal."""
    return best_first(search, lambda node: node.cost, informed=False)


def greedy(search: Search[State, Action]) -> Steps[State, Action]:
    """Expand the node that looks nearest to a goal. It ignores cost, so it has no use for a cheaper way to a state."""
    return best_first(search, lambda node: node.estimate, reopen=False)


def astar(search: Search[State, Action]) -> Steps[State, Action]:
    """Expand the node of lowest g + h. Optimal if the heuristic never overestimates."""
    return best_first(search, lambda node: node.cost + node.estimate)


def best_first(
    search: Search[State, Action],
    priority: Callable[[Node[State, Action]], float],
    *,
    informed: bool = True,
    reopen: bool = True,
) -> Steps[State, Action]:
    """Expand the node of lowest `priority`. With `reopen`, a cheaper way to a known state is queued as well."""
    root = search.root(informed=informed)
    if root.estimate == math.inf:
        return None
    queue = PriorityQueue(priority)
    queue.push(root)
    reached = search.reached = {root.state: root}
    search.frontier, search.upcoming = queue.entries, lambda: (node for node in queue if reached[node.state] is node)
    while queue.entries:
        node = queue.pop()
        if reached[node.state] is not node:
            continue  # A cheaper way to this state was found while it waited.
        search.take(node)
        if search.problem.is_goal(node.state):
            return node
        for child in search.children(node, informed=informed):
            if known := reached.get(child.state):
                if not reopen or known.cost <= child.cost:
                    search.repeat()
                    continue
                search.repeat("already reached, but this way is cheaper")
            reached[child.state] = child
            queue.push(child)
        yield
    return None


class PriorityQueue(Generic[State, Action]):
    """Nodes by lowest priority. Ties go to the lower estimate, and then to the earlier arrival."""

    def __init__(self, priority: Callable[[Node[State, Action]], float]) -> None:
        self.entries: list[tuple[float, float, int, Node[State, Action]]] = []
        self._priority = priority
        self._arrivals = count()

    def push(self, node: Node[State, Action]) -> None:
        heappush(self.entries, (self._priority(node), node.estimate, next(self._arrivals), node))

    def pop(self) -> Node[State, Action]:
        return heappop(self.entries)[-1]

    def __iter__(self) -> Iterator[Node[State, Action]]:
        """The nodes in the order that `pop` would give. It walks the heap lazily, so the first few are cheap."""
        waiting = [(entry, 0) for entry in self.entries[:1]]
        while waiting:
            entry, place = heappop(waiting)
            yield entry[-1]
            for below in range(2 * place + 1, min(2 * place + 3, len(self.entries))):
                heappush(waiting, (self.entries[below], below))
