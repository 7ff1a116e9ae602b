"""`fess` and `auto` from the outside. `execute` replays every answer through the rules."""

import random
from dataclasses import replace

import pytest

from game.core.contract.kernels import Kernels
from game.core.contract.request import Engine, Limits, Request
from game.core.solving.run import execute
from game.sokoban.ai.fess.coordinator import Finished
from game.sokoban.ai.fess.kernels.board import BOXES
from game.sokoban.ai.fess.portfolio import Portfolio
from game.sokoban.ai.fess.search_run import SearchRun
from game.sokoban.ai.fess.strategies import AIMING, PORTFOLIO, SearchSettings, Slot, Strategy
from game.sokoban.ai.problems import push_moves
from game.sokoban.definition import GAME
from game.sokoban.formats.reading import read_file
from game.sokoban.rules import Level
from solvers import Ending
from tests.sokoban.ai.fess.truth import SEEDS, room, winnable
from tests.sokoban.ai.truth import small_level, solve, true_costs, warehouse

# The goals lie in a corridor, so they can be filled in only one order.
CORRIDOR = Level.from_rows(
    [
        "#######################",
        "#         #############",
        "# $ $ $ $ #############",
        "#   ###     ..........#",
        "# $ $ $ $ #############",
        "#    @    #############",
        "#  $   $  #############",
        "#         #############",
        "#######################",
    ]
)
CROWD = warehouse(26, 4)
STRATEGIES = list(dict.fromkeys(replace(s, aims=False) for slot in PORTFOLIO for s in slot.strategies))


def test_the_verdict_is_that_of_exhaustive_search():
    statuses = [solve(room(seed), "fess").status for seed in SEEDS]
    assert statuses == ["solved" if winnable(room(seed)) else "unsolvable" for seed in SEEDS]
    assert set(statuses) == {"solved", "unsolvable"}


@pytest.mark.parametrize("strategy", [*STRATEGIES, Strategy(basin_boxes=BOXES)])
def test_each_strategy_is_complete_on_its_own(strategy):
    for level in map(room, SEEDS[:15]):
        portfolio = Portfolio(level, level.start(), 1 << 24, (Slot((strategy,)),))
        while (ending := portfolio.advance()) is None:
            pass
        assert ending is (Ending.SOLVED if winnable(level) else Ending.UNSOLVABLE)
        final = level.replay(push_moves(level, level.start(), portfolio.coordinator.pushes))
        assert bool(level.outcome(final)) == bool(winnable(level))


@pytest.mark.parametrize("seed", range(6))
def test_varied_settings_only_change_the_order_of_a_search(seed):
    chance = random.Random(seed)
    for level in map(room, SEEDS[:15]):
        strategy = chance.choice(STRATEGIES).varied(chance)
        portfolio = Portfolio(level, level.start(), 1 << 24, (Slot((strategy,)),), seed)
        while (ending := portfolio.advance()) is None:
            pass
        assert ending is (Ending.SOLVED if winnable(level) else Ending.UNSOLVABLE)


@pytest.mark.parametrize("strategy", AIMING)
def test_a_search_that_aims_at_an_earlier_position_gives_a_whole_solution(strategy, monkeypatch):
    monkeypatch.setattr("game.sokoban.ai.fess.coordinator.SLICE_WORK", 1)
    monkeypatch.setattr("game.sokoban.ai.fess.coordinator.WORK_PER_SQUARE", 0)
    coordinator = Portfolio(CORRIDOR, CORRIDOR.start(), 1 << 26).coordinator
    for pulling in (False, True):
        list(coordinator.attempt(Strategy(pulling=pulling), 15_000))
    with pytest.raises(Finished) as finished:
        for _ in range(5):
            list(coordinator.attempt(strategy, 2e6))
    assert finished.value.ending is Ending.SOLVED
    assert CORRIDOR.outcome(CORRIDOR.replay(push_moves(CORRIDOR, CORRIDOR.start(), coordinator.pushes)))


@pytest.mark.parametrize("optimize", ["moves", "pushes"])
def test_auto_is_optimal_on_small_levels_and_says_so(optimize):
    for level in map(small_level, range(40)):
        record, best = solve(level, "auto", optimize=optimize), true_costs(level, optimize).get(level.start())
        assert record.status == ("unsolvable" if best is None else "solved")
        assert record.facts["optimal"] == (best is not None)
        assert (record.steps if optimize == "moves" else record.facts["pushes"]) == (best or 0)


def test_auto_is_the_default_and_goes_on_to_feature_space_search():
    record = execute(GAME, Request(CORRIDOR, GAME.method())).record
    assert (record.algorithm, record.status) == ("auto", "solved")
    assert (record.facts["found_by"], record.facts["optimal"]) == ("fess", False)
    assert GAME.method(heuristic="matching").algorithm == "astar"


def test_auto_answers_a_small_level_without_waiting_for_a_compile(monkeypatch):
    monkeypatch.setattr(Kernels, "is_compiled", lambda self: False)
    monkeypatch.setattr(Kernels, "load", lambda *arguments: pytest.fail("it waited"))
    record = solve(GAME.example(0), "auto", engine=Engine.READY)
    assert (record.status, record.facts["optimal"], record.facts["engine"]) == ("solved", True, "plain")


def test_hints_keep_to_one_solution_while_the_player_follows_it():
    def hint(prefix):
        return execute(GAME, Request(CORRIDOR, GAME.method(), tuple(prefix), hint=True)).answer

    first = hint("")
    later = hint(first.moves[:30])
    assert (later.moves, later.counters) == (first.moves[30:], None)
    assert hint("dlLL").status == "unsolvable"


def test_the_plan_packs_a_corridor_with_hardly_any_search():
    record = solve(CORRIDOR, "fess")
    assert record.status == "solved"
    assert record.facts["expanded"] < 100


def test_it_takes_over_in_mid_game_and_notices_a_lost_one():
    assert solve(CORRIDOR, "fess", prefix="dlL").status == "solved"
    assert solve(CORRIDOR, "fess", prefix="dlLL").status == "unsolvable"
    assert solve(CORRIDOR, "fess", prefix=solve(CORRIDOR, "fess").solution).steps == 0


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        (["#######", "#     #", "#@ *  #", "#     #", "#######"], "solved"),
        (["######", "#@ * #", "######"], "unsolvable"),
        (["#####", "#@ *#", "#####"], "unsolvable"),
    ],
)
def test_a_level_that_starts_solved_needs_a_push(rows, status):
    record = solve(Level.from_rows(rows), "fess")
    assert (record.status, record.facts["pushes"]) == (status, 2 if status == "solved" else 0)


@pytest.mark.parametrize("pulling", [False, True])
def test_a_box_is_taken_back_to_its_goal_even_if_no_advisor_recommends_it(pulling):
    level = Level.from_rows(["#######", "#     #", "#@ *  #", "#     #", "#######"])
    portfolio = Portfolio(
        level, level.start(), 1 << 24, (Slot((Strategy(SearchSettings(advisors=()), None, pulling=pulling),)),)
    )
    while (ending := portfolio.advance()) is None:
        pass
    assert ending is Ending.SOLVED
    assert level.outcome(level.replay(push_moves(level, level.start(), portfolio.coordinator.pushes)))


def test_more_boxes_than_a_word_has_bits():
    level = warehouse(38, 4)
    assert len(level.boxes) > 64
    assert solve(level, "fess").status == "solved"


@pytest.mark.parametrize("algorithm", ["fess", "auto"])
def test_a_level_past_its_capacity_is_refused_with_the_reason(algorithm):
    record = solve(warehouse(200, 4), algorithm)
    assert (record.status, record.facts["expanded"]) == ("limit", 0)
    assert "holds up to 256" in record.message


def test_progress_shows_a_position_and_cancel_is_obeyed(monkeypatch):
    monkeypatch.setattr("game.core.contract.monitor.REPORT_INTERVAL", 0)
    shown = []

    def report(progress):
        shown.extend([progress.position] if progress.position else [])

    run = execute(GAME, Request(CROWD, GAME.method("fess")), report, lambda: bool(shown))
    assert (run.record.status, len(shown)) == ("cancelled", 1)
    assert len(shown[0].boxes) == len(CROWD.boxes)
    assert shown[0].boxes | {shown[0].player} <= CROWD.floor


@pytest.mark.parametrize(("limits", "word"), [(Limits(seconds=1e-6), "time"), (Limits(memory_mb=1), "memory")])
def test_limits_hold(limits, word):
    record = execute(GAME, replace(Request(CROWD, GAME.method("fess")), limits=limits)).record
    assert record.status == "limit"
    assert word in record.message


def test_memory_is_taken_as_it_is_needed():
    """Windows charges for memory that is mapped but never touched."""
    coordinator = Portfolio(CORRIDOR, CORRIDOR.start(), 1 << 32).coordinator
    run = SearchRun(coordinator.directions[0], SearchSettings(), coordinator.max_moves)
    arrays = [*coordinator.tree, *run.space, run.search, *(direction.shared for direction in coordinator.directions)]
    assert sum(array.nbytes for array in arrays) < 64 << 20


def test_growing_the_tables_changes_nothing(monkeypatch):
    def outcome():
        slots = (Slot((Strategy(SearchSettings(strictness=0, advisors=()), None),)),)
        portfolio = Portfolio(CORRIDOR, CORRIDOR.start(), 1 << 28, slots)
        while portfolio.coordinator.counters().expanded < 1500:
            assert portfolio.advance() is None
        return portfolio.coordinator.tree.boxes[:1500].tolist()

    monkeypatch.setattr("game.sokoban.ai.fess.search_run.FIRST_MOVES", 1 << 22)
    roomy = outcome()
    monkeypatch.setattr("game.sokoban.ai.fess.coordinator.FIRST_NODES", 2)
    monkeypatch.setattr("game.sokoban.ai.fess.search_run.FIRST_MOVES", 16)
    assert outcome() == roomy


def test_published_levels(shared):
    pack = read_file(shared / "sokoban/packs/xsokoban.xsb")
    for number in (1, 2, 17, 38, 79):
        assert solve(pack.level(number), "fess").status == "solved"
