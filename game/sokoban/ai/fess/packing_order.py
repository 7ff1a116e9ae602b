"""Plans the packing order: the order in which to fill the targets, found by emptying them.

A search in the opposite direction takes boxes from the targets to sinks, which are squares where they leave the board.
A box that it must first move aside is one that the real search has to park. Read in reverse, the positions on its path
are the stages of the plan.
"""

import random
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.sokoban.ai.fess.kernels.board import FAR
from game.sokoban.ai.fess.kernels.packing import STAGES
from game.sokoban.ai.fess.search_run import SearchRun
from solvers.compiled.record import UInt16s

Stages = list[frozenset[int]]


def set_sinks(run: SearchRun, boxes: UInt16s, basin_boxes: int, chance: random.Random) -> None:
    """Make `run` a search for a packing order. It counts a box that has not moved as one that blocks a room link."""
    direction, guide = run.direction, run.search.guide
    guide.unpacking = True
    guide.is_room_link[:] = False
    guide.is_room_link[boxes] = True
    outside = np.setdiff1d(direction.targets, boxes)
    guide.is_sink[outside] = not basin_boxes
    if basin_boxes:  # The basin is the squares that most of those boxes can be brought to with the targets full.
        sources = outside[chance.sample(range(len(outside)), min(basin_boxes, len(outside)))]
        reached = (direction.steps_to(sources, walls=boxes).min(axis=2) != FAR).sum(axis=0)
        guide.is_sink[: len(reached)] = reached == max(reached.max(), 1)


def set_plan(run: SearchRun, stages: Stages) -> Iterator[int]:
    """Make `run` follow `stages`, yielding the work done."""
    stages = stages[-STAGES:]
    plan, count = run.search.guide.plan, run.direction.floor.count
    plan.stages, plan.strictness = len(stages), min(run.settings.strictness, len(stages))
    for number, stage in enumerate(stages):
        plan.holds[list(stage), number] = plan.planned[list(stage)] = True
        plan.stage_size[number] = len(stage)
    last_arrival = 0
    for number, (before, after) in enumerate(pairwise(stages), start=1):
        if len(after) > len(before):
            arrival = np.array(list(after - before), np.uint16)
            in_time = run.direction.steps_to(arrival, walls=before).min(axis=(0, 2)) != FAR
            plan.deadline[:count][in_time] = last_arrival = number
            yield 10 * count
    plan.deadline[plan.deadline == last_arrival] = len(stages) - 1
