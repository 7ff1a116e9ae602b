"""An agent for Wumpus World. Check it with:  frontier check wumpus examples/wumpus_agent.py"""

from game.wumpus.interface import Decision, Percept


class Agent:
    """Walks east while that is surely safe, and then goes home. To improve it: explore the other rows too."""

    def __init__(self) -> None:
        self.column = 0
        self.way_home: list[str] = []

    def act(self, percept: Percept) -> str | Decision:
        if self.way_home:
            return Decision(self.way_home.pop(0), "Going back the way I came.")
        at_the_end = self.column == percept.columns - 1
        if not (percept.glitter or percept.breeze or percept.stench or at_the_end):
            self.column += 1
            return Decision("F", "No breeze and no stench, so the next room is safe.")
        self.way_home = ["L", "L", *"F" * self.column, "C"] if self.column else ["C"]
        return Decision("G", "The gold is here.") if percept.glitter else self.act(percept)
