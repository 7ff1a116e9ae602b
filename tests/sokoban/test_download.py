import json

import pytest

from game.sokoban import download, library
from tests.sokoban.mirror import SILENT, path_of, publish_stand_ins, serving


@pytest.fixture
def mirror(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def stand_ins(mirror, monkeypatch):
    return publish_stand_ins(mirror, monkeypatch)


def test_get_fetches_both_cosmos_packs_from_the_mirror(mirror, shared, frontier):
    for facts in json.loads((shared / "sokoban/packs.json").read_bytes()).values():
        mirror.files |= {path_of(s["url"]): (shared / "sokoban" / s["copy"]).read_bytes() for s in facts["sources"]}
    result = frontier("levels", "get")
    assert (result.status, result.err) == (0, "")
    assert "Mini Cosmos: 40 levels by Aymeric du Peloux" in result.out
    assert library.open_pack("Micro Cosmos").level(40).name == "Micro Cosmos 40"
    del mirror.files[path_of(download.find_listing("xsokoban").sources[0].url)]
    assert frontier("levels", "get", "XSokoban").status == 0  # Its second URL has escaped characters.


@pytest.mark.parametrize("fault", [404, 500, 302, b"other bytes", b"#" * 100_000, SILENT], ids=range(6))
def test_each_source_is_tried_in_turn(fault, mirror, stand_ins, monkeypatch, frontier):
    monkeypatch.setattr(download, "SILENCE_SECONDS", 1 if fault is SILENT else 30)
    mirror.files["/minicosmos/0"] = fault
    assert frontier("levels", "get", "minicosmos").status == 0
    assert mirror.asked[:2] == ["/minicosmos/0", "/minicosmos/1"]
    assert library.path_of("minicosmos").read_bytes() == stand_ins["minicosmos"]


def test_a_failure_says_how_to_import_by_hand_and_keeps_nothing(mirror, stand_ins, frontier):
    mirror.files |= {"/minicosmos/0": 404, "/minicosmos/1": b"tampered", "/minicosmos/2": 404}
    result = frontier("levels", "get")
    assert result.status == 1
    (line,) = result.err.splitlines()
    assert all(part in line for part in ("404", "not the published one", "/minicosmos/0", "levels import"))
    assert (library.is_present("minicosmos"), library.is_present("microcosmos")) == (False, True)


def test_a_slow_source_is_given_up(stand_ins, monkeypatch, frontier):
    monkeypatch.setattr(download, "SOURCE_SECONDS", -1)
    assert "too slow" in frontier("levels", "get", "minicosmos").err


def test_only_a_missing_or_damaged_pack_is_fetched(mirror, stand_ins, frontier):
    frontier("levels", "get")
    library.path_of("microcosmos").write_text("damaged")
    frontier("levels", "get")
    assert mirror.asked == ["/minicosmos/0", "/microcosmos/0", "/microcosmos/0"]


def test_wrong_names_and_mirrors_are_wrong_usage(frontier):
    assert (frontier("levels", "get", "nonesuch").status, frontier("levels", "get").status) == (2, 2)
    assert "FRONTIER_MIRROR" in frontier("levels", "get").err
