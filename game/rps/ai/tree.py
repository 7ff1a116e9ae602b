"""The tree of sequences, and the order in which a search visits it."""

from collections.abc import Iterator

from game.rps.player import OBJECTS
from solvers.problem import Problem
from solvers.search import Algorithm, Search


class SequenceTree(Problem[str, str]):
    """The root is the empty sequence, and each child adds one object. A node exists only once a search reaches it.

    With no `depth` the tree is endless.
    """

    def __init__(self, depth: int | None = None) -> None:
        self.depth = depth

    def start(self) -> str:
        return ""

    def is_goal(self, state: str) -> bool:
        return False  # Only playing a sequence can tell.

    def successors(self, state: str) -> Iterator[tuple[str, str, float]]:
        if self.depth is None or len(state) < self.depth:
            for added in OBJECTS:
                yield added, state + added, 1


def visiting_order(algorithm: Algorithm, depth: int | None = None) -> Iterator[str]:
    """The sequences below the root, as `algorithm` visits them. The search advances only as far as they are read."""
    return (visit.node.state for visit in Search(SequenceTree(depth), algorithm) if visit.node.state)
