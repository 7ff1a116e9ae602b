"""Large neighbourhood search on its own. Every solution is replayed through the rules."""

import pytest

from game.sokoban.ai.fess import neighbourhood
from game.sokoban.ai.fess.coordinator import Finished
from game.sokoban.ai.fess.kernels.search import replay
from game.sokoban.ai.fess.kernels.tree import NO_NODE
from game.sokoban.ai.fess.portfolio import Portfolio
from game.sokoban.ai.fess.search_run import SearchRun
from game.sokoban.ai.fess.strategies import SearchSettings, Slot
from game.sokoban.ai.problems import push_moves
from game.sokoban.rules import Level
from solvers import Ending
from tests.sokoban.ai.fess.truth import SEEDS, chequers, room, winnable


def solves(level, work):
    portfolio, ending = Portfolio(level, level.start(), 1 << 28, (Slot(()),)), None
    while ending is None and portfolio.work < work:
        ending = portfolio.advance()
    assert ending in (None, Ending.SOLVED)
    return bool(level.outcome(level.replay(push_moves(level, level.start(), portfolio.coordinator.pushes))))


def test_it_solves_the_small_levels_that_can_be_won_and_passes_no_verdict_on_the_rest():
    levels = [room(seed) for seed in SEEDS[:18]]
    assert [solves(level, 1.5e7) for level in levels] == [bool(winnable(level)) for level in levels]


def test_it_solves_a_board_on_which_every_box_starts_between_goals():
    assert solves(chequers(9, 7), 5e8)


def test_a_level_that_starts_solved_still_needs_a_push():
    assert solves(Level.from_rows(["#######", "#     #", "#@ *  #", "#     #", "#######"]), 1e7)
    assert not solves(Level.from_rows(["######", "#@ * #", "######"]), 1e7)


def test_a_search_that_aims_at_a_replayed_position_meets_the_path_there(monkeypatch):
    level, replayed = chequers(15, 15), []

    def noting(shared, guide, tree, node, moves):
        end = replay(shared, guide, tree, node, moves)
        replayed.extend([end] if end != node and shared.board.pulling else [])
        return end

    monkeypatch.setattr(neighbourhood, "replay", noting)
    portfolio = Portfolio(level, level.start(), 1 << 28, (Slot(()),))
    while not replayed:
        assert portfolio.advance() is None
    coordinator = portfolio.coordinator
    waypoint = coordinator.endpoint(replayed[0])
    run = SearchRun(coordinator.towards(waypoint, pulling=False), SearchSettings(), coordinator.max_moves)
    monkeypatch.setattr(coordinator, "_solution", lambda run: [])
    with pytest.raises(Finished):
        list(coordinator.search(run, waypoint, 1e6))
    assert run.search.met != NO_NODE  # or its solution would end here
