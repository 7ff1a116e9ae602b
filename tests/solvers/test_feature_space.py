"""The cells of feature-space search, against a plain model of them."""

import random

import pytest

from solvers.feature_space.space import (
    NONE,
    add_entry,
    choose_entry,
    has_room,
    new_space,
    offer_move,
    pack_features,
    take_move,
)


def file(space, state, features, moves):
    for move, weight, rank in moves:
        offer_move(space, move, weight, rank)
    add_entry(space, state, pack_features(*features))


def take(space, drop_rest=False):
    entry = choose_entry(space)
    return None if entry == NONE else (int(space.entries[entry]["state"]), take_move(space, drop_rest))


def test_each_cycle_takes_the_lightest_move_of_every_occupied_cell():
    chance, space, model = random.Random(1), new_space(200, 2000), {cell: [] for cell in range(5)}
    ranks = iter(chance.sample(range(10**6), 2000))
    for state in range(200):
        cell = chance.randrange(5)
        moves = [(8 * state + move, chance.randrange(4), next(ranks)) for move in range(chance.randrange(8))]
        model[cell] += [(weight, rank, state, move) for move, weight, rank in moves]
        file(space, state, (0, cell, 0, 0), moves)
    while lightest := [moves.pop(moves.index(min(moves))) for moves in model.values() if moves]:
        assert {take(space) for _ in lightest} == {(state, move) for _, _, state, move in lightest}
    assert take(space) is None


def test_with_lag_only_a_cell_that_another_beats_sits_out():
    space, moves = new_space(3, 300, lag=3), [(move, 1, move) for move in range(100)]
    for state, features in enumerate([(1, 5, 0, 0), (2, 5, 0, 0), (0, 6, 0, 0)]):
        file(space, state, features, moves)
    states = [take(space)[0] for _ in range(90)]
    assert [states.count(state) for state in range(3)] == [40, 10, 40]


@pytest.mark.parametrize("weight", range(1, 6))
def test_a_move_weighs_one_more_each_time_that_its_tries_double(weight):
    space, usual, rare = new_space(100, 100), 1, 2
    file(space, 0, (0, 0, 0, 0), [(rare, weight, 0)])
    moves = []
    for state in range(1, 40):
        file(space, state, (0, 0, 0, 0), [(usual, 0, 1)])
        moves.append(take(space)[1])
    assert moves.index(rare) == 2**weight


def test_a_move_that_waits_gains_weight_from_its_tries_in_other_states():
    space, usual, rare = new_space(10, 10), 1, 2
    for state in range(5):
        file(space, state, (0, 0, 0, 0), [(usual, 0, 1)])
    file(space, 5, (0, 0, 0, 0), [(rare, 1, 0)])
    assert [take(space)[1] for _ in range(6)] == [usual, usual, rare, usual, usual, usual]


def test_summed_weights_put_a_state_behind_those_that_were_reached_more_lightly():
    for sums_weights, order in ((True, [1, 2, 3]), (False, [1, 3, 2])):
        space = new_space(2, 3, sums_weights=sums_weights)
        file(space, 0, (0, 0, 0, 0), [(1, 2, 0), (2, 3, 0)])
        moves = [take(space)[1]]
        file(space, 1, (0, 0, 0, 0), [(3, 2, 0)])
        assert [*moves, take(space)[1], take(space)[1]] == order


def test_a_state_can_be_dropped_with_all_its_moves():
    space = new_space(2, 4)
    file(space, 7, (0, 0, 0, 0), [(1, 0, 0), (2, 0, 1), (3, 0, 2)])
    assert (has_room(space, 1), has_room(space, 2)) == (True, False)
    assert take(space, drop_rest=True) == (7, 1)
    assert take(space) is None
