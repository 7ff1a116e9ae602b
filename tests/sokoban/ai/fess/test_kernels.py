"""The move generator and each pruning rule, against exhaustive search."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from game.sokoban.ai.distances import reach
from game.sokoban.ai.fess.directions import Direction, Floor
from game.sokoban.ai.fess.kernels import deadlocks
from game.sokoban.ai.fess.kernels.board import FAR, MAX_GAP, State, label_regions, place_boxes
from game.sokoban.ai.fess.kernels.freezing import freezes_off_target
from game.sokoban.ai.fess.kernels.matching import can_match
from game.sokoban.ai.fess.kernels.moves import CONNECTIVITY, DISTANCE, Guide, decode_move, list_moves
from game.sokoban.ai.fess.kernels.patterns import matches_since
from game.sokoban.ai.fess.kernels.pi_corrals import find_pi_corral
from game.sokoban.ai.fess.kernels.tree import NO_NODE, look_up, new_tree, store
from tests.sokoban.ai.fess.truth import SEEDS, graph, normal, pushes, room, winnable

SAMPLE = 120


class Bench:
    """The kernels of one direction, applied to the game's own positions."""

    def __init__(self, level, pulling=False):
        self.floor = Floor(level)
        self.direction = Direction(self.floor, self.floor.ends(level.start())[not pulling], pulling=pulling)
        self.shared, self.board, self.known = (
            self.direction.shared,
            self.direction.shared.board,
            self.direction.shared.deadlocks,
        )
        self.position, self.guide = State.zeros(), Guide.zeros()
        self.guide.plan.stages, self.guide.near_moves = 1, 1000

    def set_up(self, position):
        boxes = self.floor.numbers(position.boxes)
        self.position.count, self.position.player = len(boxes), self.floor.numbers([position.player])[0]
        self.position.boxes[: len(boxes)] = boxes
        place_boxes(self.board, self.position)
        label_regions(self.board, self.position)
        return boxes.tolist()

    def first_objection(self, position):
        boxes, board, known = self.set_up(position), self.board, self.known
        if (self.direction.distances[:, boxes].min(axis=0) == FAR).any():
            return "dead square"
        if freezes_off_target(board, known.frozen, self.position):
            return "freeze"
        if not can_match(board, known.matching, known.frozen, self.position):
            return "matching"
        if matches_since(board, known.patterns, self.position, 0):
            return "pattern"
        is_lost = any(deadlocks.has_corral_deadlock(board, known, self.position, box) for box in boxes)
        return "corral" if is_lost else None

    def has_pi_corral(self):
        return find_pi_corral(self.board, self.shared.moves.corral, self.position)

    def moves(self, position):
        """The positions after each macro move, with their features."""
        boxes = self.set_up(position)
        assert list_moves(self.board, self.guide, self.shared.moves, self.position)
        found = {}
        for row in range(1, self.shared.moves.count):
            box, square, side = decode_move(int(self.shared.moves.move[row]))
            after = self.floor.position([*boxes[:box], square, *boxes[box + 1 :]], self.floor.beside[square, side])
            found[normal(self.floor.level, after.boxes, after.player)] = np.array(self.shared.moves.features[row])
        return found


def sample(positions, seed, size=SAMPLE):
    ordered = sorted(positions, key=lambda position: (position.player, sorted(position.boxes)))
    return random.Random(seed).sample(ordered, min(size, len(ordered)))


def scattered(level, seed):
    chance = random.Random(seed)
    for _ in range(SAMPLE):
        player, *boxes = chance.sample(sorted(level.floor), len(level.boxes) + 1)
        yield normal(level, set(boxes), player)


@pytest.mark.parametrize("pulling", [False, True])
def test_no_rule_rejects_a_position_that_can_be_won_and_each_rejects_some(pulling):
    objections = Counter()
    for seed in SEEDS:
        level = room(seed)
        bench = Bench(level, pulling)
        # Backwards, a position is won if it can be pulled to the start: if play can reach it.
        alive = set(graph(level)) if pulling else winnable(level)
        lost = set(scattered(level, seed) if pulling else graph(level)) - alive
        objections.update(bench.first_objection(position) for position in sample(lost, seed, 3 * SAMPLE))
        for position in sample(alive, seed):
            assert bench.first_objection(position) is None, (seed, position)
    assert set(objections) >= {"dead square", "freeze", "matching", "pattern", "corral"}


def test_positions_with_the_same_hash_are_told_apart():
    level = room(1)
    bench, positions = Bench(level), sample(graph(level), 1)
    bench.board.box_key[:] = bench.board.player_key[:] = 0
    tree, forwards, backwards = new_tree(len(positions), len(level.boxes)), 1, 2
    for position in positions:
        bench.set_up(position)
        assert look_up(tree, bench.position, forwards) == look_up(tree, bench.position, backwards) == (False, NO_NODE)
        node = store(tree, bench.position, forwards, NO_NODE, 0)
        assert look_up(tree, bench.position, forwards) == (True, NO_NODE)
        assert look_up(tree, bench.position, backwards) == (False, node)


def one_box_moved(level, position):
    found = set()
    for box in position.boxes:
        waiting = [(position, box)]
        for before, square in waiting:
            waiting += [step for step in pushes(level, before, square) if step not in waiting]
        found |= {after for after, _ in waiting}
    return found - {position}


def count_regions(level, boxes):
    return len({min(reach(level, boxes, square)) for square in level.floor - boxes})


@cache
def lone_box_routes(level, box, walls=frozenset()):
    """The fewest pushes that take a lone box to each square, from whichever side suits it."""
    floor = replace(level, floor=level.floor - walls)
    sides = [box + offset for offset in level.offsets.values() if box + offset in floor.floor]
    waiting, seen, found = [(normal(floor, {box}, side), 0) for side in sides], set(), {box: 0}
    for position, count in waiting:
        for after, square in pushes(floor, position):
            if after not in seen:
                seen.add(after)
                found.setdefault(square, count + 1)
                waiting.append((after, count + 1))
    return found


def distance_to_empty_goals(level, boxes):
    routes = [lone_box_routes(level, box) for box in boxes - level.goals]
    return sum(min(route.get(goal, MAX_GAP) for route in routes) for goal in level.goals - boxes)


def test_a_hotspot_is_a_box_that_keeps_another_from_some_goal():
    def blocks(level, obstacle, box):
        around = lone_box_routes(level, box, frozenset([obstacle]))
        return level.goals & set(lone_box_routes(level, box)) > level.goals & set(around)

    found = 0
    for level in map(room, SEEDS[:10]):
        bench = Bench(level)
        assert bench.direction.has_hotspots
        live = [square for square in level.floor - level.goals if level.goals & set(lone_box_routes(level, square))]
        for one, other in combinations(live, 2):
            expected = blocks(level, one, other) or blocks(level, other, one)
            assert bench.board.hotspot[tuple(bench.floor.numbers([one, other]))] == expected
            found += expected
    assert found > 20


def test_macro_moves_and_their_features_agree_with_single_pushes():
    compared = 0
    for seed in SEEDS:
        level = room(seed)
        bench = Bench(level)
        for position in sample(winnable(level), seed, 6):
            moves, possible = bench.moves(position), one_box_moved(level, position)
            assert set(moves) <= possible
            assert bench.has_pi_corral() or set(moves) >= possible & winnable(level)
            for after, features in moves.items():
                assert features[CONNECTIVITY] == count_regions(level, after.boxes)
                assert features[DISTANCE] == distance_to_empty_goals(level, after.boxes)
                compared += 1
    assert compared > 1000


def test_a_pi_corral_keeps_a_shortest_way_to_win():
    narrowed = 0
    for seed in SEEDS:
        level = room(seed)
        bench, left = Bench(level), pushes_left(level)
        for position in sample(winnable(level), seed):
            moves = bench.moves(position)
            if bench.has_pi_corral():
                narrowed += 1
                assert any(left.get(after) == left[position] - 1 for after in graph(level)[position] if after in moves)
    assert narrowed > 100


def pushes_left(level):
    left = {position: 0 for position in winnable(level) if position.boxes == level.goals}
    while len(left) < len(winnable(level)):
        depth = max(left.values()) + 1
        left |= {p: depth for p in winnable(level) - set(left) if any(after in left for after in graph(level)[p])}
    return left
