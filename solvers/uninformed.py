"""Searches that use no heuristic: breadth-first and depth-first."""

from collections import deque

from solvers.problem import Action, State
from solvers.search import Search, Steps


def breadth_first(search: Search[State, Action]) -> Steps[State, Action]:
    """Expand the oldest node first. This finds the fewest actions, so the goal can be tested on generating."""
    root = search.root()
    if search.problem.is_goal(root.state):
        return root
    queue = deque([root])
    reached = search.reached = {root.state: root}
    search.frontier, search.upcoming = queue, lambda: iter(queue)
    while queue:
        node = queue.popleft()
        search.take(node)
        for child in search.children(node):
            if child.state in reached:
                search.repeat()
            elif search.problem.is_goal(child.state):
                return child
            else:
                reached[child.state] = child
                queue.append(child)
        yield
    return None


def depth_first(search: Search[State, Action]) -> Steps[State, Action]:
    """Expand the newest node first, and no state twice. A node's first child is the next to be expanded."""
    root = search.root()
    stack = [root]
    reached = search.reached = {root.state: root}
    search.frontier, search.upcoming = stack, lambda: reversed(stack)
    while stack:
        node = stack.pop()
        search.take(node)
        if search.problem.is_goal(node.state):
            return node
        unseen = []
        for child in search.children(node):
            if child.state in reached:
                search.repeat()
            else:
                reached[child.state] = child
                unseen.append(child)
        stack.extend(reversed(unseen))
        yield
    return None
