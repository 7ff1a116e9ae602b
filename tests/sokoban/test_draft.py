import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import InputError
from game.sokoban.draft import BLANK_ROOM, Draft, Tool
from game.sokoban.formats.boards import trimmed


def failures(*rows):
    return [check.words for check in Draft.of(rows).checks if not check.passed]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("#####", "#@$.#", "#####"), []),
        (("#####", "# $.#", "#####"), ["It needs exactly one player"]),
        (("#####", "#@$. ", "#####"), ["The walls have a gap"]),
        (("######", "#@$$.#", "######"), ["2 boxes and 1 goal"]),
        (("######", "#@$#.#", "######"), ["1 box and 0 goals"]),
        (("#####", "#$@.#", "#####"), ["1 box is stuck from the start"]),
    ],
)
def test_each_fault_is_named(rows, expected):
    assert failures(*rows) == expected


def test_the_way_out_through_a_gap_is_shown():
    draft = Draft.of(["#####", "#@$.#", "### #"])
    assert [divmod(square, 5) for square in draft.leak] == [(2, 3), (1, 3), (1, 2), (1, 1)]


def test_pieces_share_a_square_with_a_goal_and_the_player_is_moved():
    draft = Draft.of(["######", "#+ $.#", "######"])
    draft = draft.painted(10, Tool.PLAYER).painted(9, Tool.GOAL).painted(7, Tool.BOX)
    assert draft.rows[1] == "#* *+#"


def test_resizing_takes_empty_space_first():
    draft = Draft.around(BLANK_ROOM)
    for change in ((1, 0), (0, 1), (-1, -1), (-1, -1), (-1, -1)):
        draft = draft.resized(*change)
        assert trimmed(draft.rows) == BLANK_ROOM
    assert draft.rows == BLANK_ROOM


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(InputError, match="to 50×50, and this one is 51×3"):
        Draft.around(["#" * 51] * 3)


@given(st.lists(st.tuples(st.integers(0, 34), st.sampled_from(Tool)), max_size=8))
def test_the_first_three_checks_pass_exactly_when_the_level_can_be_played(strokes):
    draft = Draft.of(["#######", "#     #", "# @$. #", "#     #", "#######"])
    for stroke in strokes:
        draft = draft.painted(*stroke)
        assert all(check.passed for check in draft.checks[:3]) == (draft.level is not None)
