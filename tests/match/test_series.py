import pytest

from tests.match.acting import play
from tests.support.positions import match_after
from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score, Series
from tictactoe_tui.match.actions import NextGame, Stop, Undo

X, O = Player  # noqa: E741
X_WINS, O_WINS = "1 4 2 5 3", "1 4 2 5 9 6"


@pytest.mark.parametrize(
    ("best_of", "score", "winner"),
    [
        (1, (0, 1, 0), O),
        (3, (2, 0, 0), X),
        (3, (1, 0, 1), None),
        (3, (1, 0, 2), X),
        (3, (1, 1, 1), None),
        (3, (1, 2, 1), O),
        (4, (2, 0, 0), None),
        (None, (9, 0, 0), None),
    ],
)
def test_a_series_is_won_once_the_lead_cannot_be_caught(best_of, score, winner):
    assert Series(best_of).winner_at(Score(*score)) is winner


def test_the_score_follows_the_players_as_they_change_sides_and_then_starts_afresh():
    second = match_after("classic", X_WINS, best_of=3).apply(X, NextGame(), 0)
    assert (second.o.name, second.score, second.series_winner) == ("Ada", (0, 1, 0), None)
    over = play(second, O_WINS)
    assert (over.score, over.series_winner) == ((0, 2, 0), O)
    assert over.apply(X, NextGame(), 0).series == Series(3)


def test_a_game_of_a_series_cannot_just_stop():
    with pytest.raises(Refused, match="needs a result"):
        match_after("classic", "5", best_of=3).apply(X, Stop(), 0)


def test_a_stopped_game_changes_neither_sides_nor_score():
    stopped = match_after("classic", "5").apply(X, Stop(), 0)
    assert stopped.apply(X, NextGame(), 0) == match_after("classic")


def test_undoing_every_move_is_no_way_out_of_a_game_of_a_series():
    undone = match_after("classic", "5", best_of=3).apply(X, Undo(), 0)
    with pytest.raises(Refused, match="not over"):
        undone.apply(X, NextGame(), 0)
