"""Published files, read from the reference data."""

import csv
import json

import pytest

from game.sokoban.catalogue import catalogue
from game.sokoban.formats.lurd import legal_routes
from game.sokoban.formats.reading import read_file
from game.sokoban.formats.sok import read_sok, write_sok
from game.sokoban.library import import_path

REFUSED = {
    "solved_comet.sok": {},
    "shiftjis_yoshio.txt": {},
    "underscore_boxworld.xsb": {},
    "emptyrow_chrysalis01.sok": {},
    "rle_tabs_parsing.sok": {10: "open"},
    "yasc_header_snapshots.sok": {3: "Hexoban"},
    "latin1_100boxes.slc": {},
    "two_players_sharpen.slc": {133: "2 players"},
    "huge_aeternus.xsb": {},
    "open_shapiro.txt": {},  # Its open levels only start the player in a doorway.
    "xq_notation_microcosmos_1.txt": {},
    "xq_notation_microcosmos_5.txt": {},
}


@pytest.fixture
def folder(shared):
    return shared / "sokoban"


@pytest.fixture
def wild(folder):
    return {facts["file"].removeprefix("wild/"): facts for facts in json.loads((folder / "wild.json").read_bytes())}


def test_every_wild_file_is_tested(wild):
    assert wild.keys() == REFUSED.keys()


@pytest.mark.parametrize("name", REFUSED)
def test_wild_file(name, wild, folder, frontier):
    rows, facts = frontier("levels", "list", folder / "wild" / name, "--json").rows, wild[name]
    assert [row["level"] for row in rows] == list(range(1, facts["levels"] + 1))
    assert (rows[0]["boxes"], rows[-1]["boxes"]) == (facts["first_level_boxes"], facts["last_level_boxes"])
    problems = {row["level"]: row["problem"] for row in rows if row["problem"]}
    assert problems.keys() == REFUSED[name].keys()
    assert all(reason in problems[number] for number, reason in REFUSED[name].items())
    pack = read_file(folder / "wild" / name)
    assert read_sok(write_sok(pack)) == pack


def test_decoration_is_where_the_reference_says(folder, wild):
    pack = read_file(folder / "wild/emptyrow_chrysalis01.sok")
    levels = [pack.level(number) for number in pack.numbers]
    decorated = [
        level.number
        for level in levels
        if any(mark in "$*." and square not in level.floor for square, mark in enumerate("".join(level.rows)))
    ]
    assert decorated == wild["emptyrow_chrysalis01.sok"]["anomalies"]["unreachable_box_or_goal"]


def test_a_level_that_starts_solved_is_not_yet_won(folder):
    level = read_file(folder / "wild/solved_comet.sok").level(16)
    assert level.boxes == level.goals
    assert level.outcome(level.start()) is None


def test_saved_solutions_have_their_stated_lengths(folder):
    pack = read_file(folder / "wild/rle_tabs_parsing.sok")
    routes = {number: legal_routes(pack.level(number), pack.entry(number).solutions) for number in (7, 8)}
    found = {number: [(len(r.moves), r.pushes) for r in routes[number] if r.solves] for number in routes}
    assert found == {7: [(230, 97)], 8: [(96, 25), (116, 19)]}


@pytest.mark.parametrize("number", [1, 5])
def test_the_original_notation_gives_the_published_level(number, folder):
    level = read_file(folder / f"wild/xq_notation_microcosmos_{number}.txt").level(1)
    assert level.key == read_file(folder / "packs/microcosmos.sok").level(number).key


@pytest.mark.parametrize("name", catalogue())
def test_every_mirror_becomes_its_pack_with_the_same_levels(name, folder):
    facts, listing = json.loads((folder / "packs.json").read_bytes())[name], catalogue()[name]
    assert [(s.url, s.sha256) for s in listing.sources] == [(s["url"], s["sha256"]) for s in facts["sources"]]
    keys = set()
    for source in facts["sources"]:
        (pack,) = import_path(folder / source["copy"])
        assert (pack.source, pack.title, pack.author) == (name, listing.title, facts["author"])
        assert len(pack.entries) == listing.levels == facts["levels"]
        keys.add(tuple(pack.level(number).key for number in pack.numbers))
    assert len(keys) == 1


def test_the_catalogue_has_every_pack_and_the_known_optima(folder):
    assert list(catalogue()) == list(json.loads((folder / "packs.json").read_bytes()))
    rows = csv.DictReader((folder / "optimal.csv").read_text().splitlines())
    expected = {(row["pack"], int(row["level"])): int(row["fewest_moves"]) for row in rows if row["fewest_moves"]}
    listed = {(p.name, n): moves for p in catalogue().values() for n, moves in enumerate(p.fewest_moves, 1) if moves}
    assert listed == expected
