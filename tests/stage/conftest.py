import csv

import pytest

from game.stage.ai.census import take_census
from game.stage.shapes import STAGE


@pytest.fixture(scope="session")
def census():
    """Every solvable stage board with its exact distance."""
    return take_census(STAGE, STAGE.standard_goal)


@pytest.fixture(scope="session")
def published(shared):
    with (shared / "sliding" / "stage.csv").open(newline="") as file:
        return list(csv.DictReader(file))
