import pytest

from tests.support.positions import after
from tictactoe_tui.coach.teacher import comment_on

BEFORE_A_GIFT = "74 46 62 29 97 72 27 73 34 43 32 26 68 88"


def comment(variant, moves, move, may_praise=False):
    state = after(variant, moves)
    return comment_on(state, state.parse_move(move), may_praise)


def test_a_real_mistake_gets_its_reason_and_its_line():
    warning = comment("super", BEFORE_A_GIFT, "87")
    assert (warning.is_warning, warning.heading) == (True, "87 is a mistake")
    assert (
        warning.sentences[0]
        == "Your move sends O to the bottom-left board, which O can win at once."
    )
    assert ([*map(str, warning.line[:2])], warning.squares) == (["87", "71"], (7,))


@pytest.mark.parametrize(
    ("variant", "moves", "move"),
    [
        pytest.param("super", "", "22", id="an inaccuracy"),
        pytest.param("quantum", "", "1-2", id="a win too far off to see"),
        pytest.param("classic", "1 5 9 3 7", "2", id="a lost game"),
        pytest.param("classic", "1 2 5", "3", id="a lost game, lost sooner"),
    ],
)
def test_it_keeps_quiet_about(variant, moves, move):
    assert comment(variant, moves, move, may_praise=True) is None


def test_a_good_move_is_noticed_only_when_praise_is_due():
    praise = comment("classic", "1 5 2", "3", may_praise=True)
    assert (praise.is_warning, praise.sentences) == (False, ("3 blocks X's two in a row.",))
    assert comment("classic", "1 5 2", "3") is None
