"""Goal-oriented action planning: A* backward, from a goal to the present state.

>>> chop = Action("chop", 2, needs={"has_axe": True}, gives={"wood": True})
>>> fetch = Action("fetch", 1, gives={"has_axe": True})
>>> found = plan({}, [Goal("work", {"wood": True})], [chop, fetch]).plan
>>> [action.name for action in found.actions], found.cost
(['fetch', 'chop'], 3)
"""

from solvers.planning.model import Action, Condition, Conditions, Goal, Plan, spell
from solvers.planning.planner import Attempt, Outcome, plan
from solvers.planning.progression import Progression
from solvers.planning.regression import Regression

__all__ = [
    "Action",
    "Attempt",
    "Condition",
    "Conditions",
    "Goal",
    "Outcome",
    "Plan",
    "Progression",
    "Regression",
    "plan",
    "spell",
]
