"""What a search needs to know about a puzzle, and the nodes that it builds from that."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action")


class Problem(ABC, Generic[State, Action]):
    """A puzzle as a graph. States are immutable and hashable, and costs are never negative."""

    @abstractmethod
    def start(self) -> State:
        """The state that the search begins in."""

    @abstractmethod
    def is_goal(self, state: State) -> bool:
        """Whether `state` ends the search."""

    @abstractmethod
    def successors(self, state: State) -> Iterable[tuple[Action, State, float]]:
        """Each action that `state` allows, with its result and its cost, always in the same order."""

    def heuristic(self, state: State) -> float:
        """An estimate of the cost still to pay. Infinity says that no goal can be reached."""
        return 0

    def prune(self, state: State, action: Action) -> str | None:
        """Why `state`, just reached by `action`, cannot lead to a goal; None if it might."""
        return None


@dataclass(slots=True, eq=False)
class Node(Generic[State, Action]):
    """A state and the way that the search reached it. `cost` is the textbook's g, and `estimate` its h."""

    state: State
    parent: "Node[State, Action] | None" = None
    action: Action | None = None
    cost: float = 0
    estimate: float = 0
    depth: int = 0

    def path(self) -> "list[Node[State, Action]]":
        """The nodes from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def actions(self) -> list[Action]:
        """The actions that lead from the root to this node."""
        return [node.action for node in self.path()[1:]]  # type: ignore[misc]  # only the root has none
