import pytest

from game.sokoban.generator.levels import RECIPES, generate
from game.sokoban.library import open_pack
from tests.sokoban.ai.truth import solve, true_costs, unused_floor


@pytest.mark.parametrize(("difficulty", "seeds"), [("easy", range(12)), ("medium", range(4)), ("hard", [3])])
def test_a_level_has_the_difficulty_asked_for_and_no_unused_room(difficulty, seeds):
    recipe, boards = RECIPES[difficulty], set()
    for seed in seeds:
        made = generate(difficulty, seed)
        level = made.level
        assert level.outcome(level.replay(made.solution))
        assert len(made.solution) == solve(level, "bfs").steps
        assert len(made.solution) in recipe.moves
        assert made.pushes >= recipe.least_pushes
        assert len(level.boxes) == recipe.boxes >= 2 * len(level.boxes & level.goals)
        assert not unused_floor(level, made.solution)
        boards.add(level.key)
    assert len(boards) == len(seeds)


def test_the_grade_is_what_exhaustive_search_finds():
    for made in (generate("easy", seed) for seed in range(20, 26)):
        assert len(made.solution) == true_costs(made.level, "moves")[made.level.start()]


def test_a_seed_gives_the_same_level_everywhere():
    assert [generate(*asked).level.key[:12] for asked in (("easy", 7), ("medium", 7))] == [
        "2543abc8f704",
        "d14635296128",
    ]


def test_generating_can_be_stopped():
    def stop():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        generate("hard", 1, stop)


def test_the_command_writes_a_pack_that_reads_back(frontier, tmp_path):
    path = tmp_path / "new levels.sok"
    rows = frontier("levels", "generate", "--difficulty", "Easy", "--seed", 7, "--count", 3, "--json", "-o", path).rows
    assert [row["seed"] for row in rows] == [7, 8, 9]
    entries = open_pack(str(path)).entries
    assert [(list(entry.rows), *entry.solutions) for entry in entries] == [(r["rows"], r["solution"]) for r in rows]
    printed = frontier("levels", "generate", "--difficulty", "easy", "--seed", 7, "--count", 3, "--save").out
    assert printed == path.read_text()
    assert [entry.title for entry in open_pack("my-levels").entries] == ["Easy 7", "Easy 8", "Easy 9"]


@pytest.mark.parametrize("flags", [("--count", 0), ("--seed", "x"), ("--difficulty", "cruel")])
def test_wrong_flags_are_one_line_of_error(frontier, flags):
    finished = frontier("levels", "generate", *flags)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
