from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.model_counting import chance_of_none, formula, independent_parts, marginal, probability, variables

COUNT = 8
formulas = st.lists(st.sets(st.integers(0, COUNT - 1), min_size=1, max_size=4), max_size=7).map(
    lambda clauses: formula(sum(1 << variable for variable in clause) for clause in clauses)
)
chances = st.sampled_from([0.01, 0.2, 0.5, 0.9])


def brute_force(clauses, chance, also=lambda model: True):
    return sum(
        prod(chance if model >> variable & 1 else 1 - chance for variable in range(COUNT))
        for model in range(1 << COUNT)
        if all(model & clause for clause in clauses) and also(model)
    )


@given(formulas, chances)
def test_probability_agrees_with_trying_every_model(clauses, chance):
    assert probability(clauses, chance) == pytest.approx(brute_force(clauses, chance))


@given(formulas, chances, st.integers(0, (1 << COUNT) - 1))
def test_conditional_chances_agree_with_trying_every_model(clauses, chance, mask):
    expected = brute_force(clauses, chance, lambda model: not model & mask) / brute_force(clauses, chance)
    assert chance_of_none(clauses, mask, chance) == pytest.approx(expected)


def test_the_textbook_frontier():
    clauses = formula([0b011, 0b110])
    assert [round(marginal(clauses, variable, 0.2), 2) for variable in range(4)] == [0.31, 0.86, 0.31, 0.2]


def test_an_empty_clause_cannot_hold():
    assert probability(formula([0, 0b11]), 0.2) == 0
    with pytest.raises(ValueError, match="no variable"):
        list(independent_parts((0,)))


def test_parts_are_linked_through_shared_variables():
    clauses = formula([0b000011, 0b100100, 0b100010, 0b011000])
    assert list(independent_parts(clauses)) == [(0b000011, 0b100010, 0b100100), (0b011000,)]
    assert list(variables(0b100101)) == [0, 2, 5]


def test_a_chain_far_too_long_to_enumerate():
    # The bit strings of length n with no two zeros together number Fibonacci(n + 2).
    length, (before, count) = 120, (1, 1)
    for _ in range(length):
        before, count = count, before + count
    chain = formula(0b11 << place for place in range(length - 1))
    assert probability(chain, 0.5) == pytest.approx(count / 2**length, rel=1e-9, abs=0)
