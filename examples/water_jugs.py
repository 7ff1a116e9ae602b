"""A new puzzle for the general searches: measure 4 litres with jugs of 3 and 5.  python -m examples.water_jugs"""

from collections.abc import Iterator

from solvers import Problem, astar, breadth_first, solve

Litres = tuple[int, int]  # In the small jug, and in the large one.
SMALL, LARGE, WANTED = 3, 5, 4


class Jugs(Problem[Litres, str]):
    def start(self) -> Litres:
        return 0, 0

    def is_goal(self, state: Litres) -> bool:
        return WANTED in state

    def successors(self, state: Litres) -> Iterator[tuple[str, Litres, float]]:
        small, large = state
        into_large, into_small = min(small, LARGE - large), min(large, SMALL - small)
        yield "fill small", (SMALL, large), 1
        yield "fill large", (small, LARGE), 1
        yield "empty small", (0, large), 1
        yield "empty large", (small, 0), 1
        yield "pour into large", (small - into_large, large + into_large), 1
        yield "pour into small", (small + into_small, large - into_small), 1

    def heuristic(self, state: Litres) -> float:
        return 0 if self.is_goal(state) else 1


for algorithm in (breadth_first, astar):
    search = solve(Jugs(), algorithm)
    steps = search.goal.actions() if search.goal else []
    print(f"{algorithm.__name__}: {len(steps)} steps, {search.counters.expanded} expanded: {', '.join(steps)}")
