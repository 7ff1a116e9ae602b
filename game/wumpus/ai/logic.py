"""The `logic` agent: it enters only rooms proved safe, so it never dies."""

from game.wumpus.ai.belief import Belief
from game.wumpus.ai.knowledge import Knowledge
from game.wumpus.ai.reasoner import choose, follow, leave
from game.wumpus.ai.reasons import assess, listed
from game.wumpus.ai.routes import Errand
from game.wumpus.interface import Action, Decision


def policy(knowledge: Knowledge) -> Decision:
    return sure_step(knowledge) or leave(knowledge, "No unvisited room can be proved safe")


def sure_step(knowledge: Knowledge) -> Decision | None:
    """Head for the nearest room proved safe, or else for a shot that will prove one. None if there is neither."""
    belief = knowledge.belief
    if safe := belief.safe & belief.frontier:
        route = choose(knowledge, [Errand(room) for room in belief.grid.members(safe)])
        return follow(route, assess(knowledge, route.errand.room))
    if target := opening_shot(belief):
        errands = [Errand(*pose, Action.SHOOT) for pose, covered in belief.shots() if covered == target]
        opened = listed(belief.grid, target & belief.clear, "and")
        if target == belief.lairs:
            return follow(choose(knowledge, errands), f"The arrow cannot miss the Wumpus. Killing it opens {opened}.")
        reason = f"The Wumpus is at {listed(belief.grid, belief.lairs, 'or')}. Hit or miss, a shot opens {opened}."
        return follow(choose(knowledge, errands), reason)
    return None


def opening_shot(belief: Belief) -> int:
    """The lairs to shoot through, or 0 if no shot opens the way.

    A lair with no pit is safe once the arrow has crossed it: either the Wumpus is dead, or it was not there.
    """
    targets = [covered for _, covered in belief.shots() if covered & belief.clear]
    return max(targets, key=int.bit_count, default=0)
