import pytest

from tests.support.positions import game_after, plain_move_value, plain_value, random_games
from tictactoe_tui.coach.review import Graded, Review, accuracy, turning_point
from tictactoe_tui.engines.base import Effort, Verdict
from tictactoe_tui.engines.registry import analyse, judge, prove_ending
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.storage.profile import Profile


def review(variant, moves):
    game = game_after(variant, moves)
    return game, finished(Review(Match(game, Seat("Ada"), Seat("Grace")))).moves


def finished(review):
    while not review.is_complete:
        review.take(review.next_job()())
    return review


def test_giving_up_a_win_for_a_draw_is_a_mistake():
    _, (first,) = review("quantum", "1-2")
    assert (first.loss, str(first.grade), str(first.best.move)) == (1.0, "mistake", "1-9")


def test_a_collapse_is_graded_for_its_chooser():
    _, moves = review("quantum", "3-7 3-4 1-5 1-6 3-6 1-7 @7")
    assert (moves[-1].player, str(moves[-1].grade), str(moves[-1].best.move)) == (
        "X",
        "blunder",
        "@1",
    )


def test_accuracy_and_the_turning_point_of_a_lost_game():
    _, moves = review("classic", "1 5 9 3 7 4 8")
    assert [str(move.grade) for move in moves] == [*["best"] * 3, "mistake", *["best"] * 3]
    assert accuracy(moves, Player.X) == 100
    assert accuracy(moves, Player.O) == 50  # after 7, nothing mattered
    assert turning_point(moves, Player.X) == 3


def test_a_perfect_game_has_no_turning_point():
    _, moves = review("classic", "5 1 9 3 2 8 7 4 6")
    assert all(move.loss == 0 for move in moves[:6])
    assert turning_point(moves[:6], None) is None


def test_an_error_in_a_game_already_lost_is_not_the_turning_point():
    def slip(best, played):
        return Graded(Player.O, Verdict(None, played, False), Verdict(None, best, False), True)

    assert turning_point([slip(0, -0.2), slip(-0.6, -0.95)], Player.X) == 0


THROWN_AWAY = (
    "52 22 26 63 32 28 81 14 45 59 96 68 83 37 76 62 24 46 61 19 97 75 58 88 89 91 18 86 65 56 "
    "66 67 71 13 31 16 64 47 78 82 27 77 73 33 35 53 38 85 25 93 44 48 94 49 95"
)


def test_a_move_that_keeps_a_forced_win_is_no_error_and_the_one_that_loses_it_is():
    _, moves = review("super", THROWN_AWAY)
    assert [number for number, move in enumerate(moves, 1) if move.is_error and number > 38] == [44]
    assert all(move.proven for move in moves[41:])  # from 35 empty cells
    assert (str(moves[43].grade), moves[43].loss) == ("blunder", 2)
    assert len(moves[43].refutation) >= 3


@pytest.mark.parametrize("tiebreak", ["majority", "draw"])
def test_proved_endings_agree_with_a_plain_search(tiebreak):
    checked = 0
    for game in random_games("super", tiebreak, 12):
        first = next((n for n, s in enumerate(game.states) if s.empty_cells <= 8), game.ply)
        states, moves = game.states[first:], game.line[first:]
        for ply, judged in enumerate(prove_ending(states, moves, Effort())):
            state = states[ply]
            values = {move: plain_move_value(state, move) for move in state.legal_moves()}
            assert (judged.played.move, judged.played.score) == (moves[ply], values[moves[ply]])
            assert judged.best.score == plain_value(state) == values[judged.best.move]
            assert (judged.proven, judged.mattered) == (True, len({*values.values()}) > 1)
            checked += 1
    assert checked > 15


def test_a_verdict_depends_on_neither_the_clock_nor_what_was_searched_before(monkeypatch):
    game = game_after("super", "55 51 15 52 25 53")
    first = judge(game.states[4], game.line[4], Effort())
    analyse(game.states[4], 0.05)
    ticks = iter(range(0, 10**9, 1000))
    monkeypatch.setattr("tictactoe_tui.engines.base.perf_counter", lambda: next(ticks))
    assert judge(game.states[4], game.line[4], Effort()) == first


def test_a_finished_review_opens_again_at_once_and_a_damaged_one_is_made_again():
    match = Match(game_after("quantum", "3-7 3-4 1-5 1-6 3-6 1-7 @7"), Seat("Ada"), Seat("Grace"))
    profile = Profile.of_user()
    first = finished(Review(match, profile.reviews))
    assert Review(match, profile.reviews).moves == first.moves
    assert Review(match, profile.reviews, seconds=1).moves == []
    (path,) = (profile.data_folder / "reviews").iterdir()
    whole = path.read_text()
    for damaged in (
        "{",
        '{"moves": 3}',
        '{"moves": [[]]}',
        whole.replace("3-7", "1-2"),
        whole.replace("1.0", "7"),
    ):
        path.write_text(damaged)
        assert Review(match, profile.reviews).moves == []
