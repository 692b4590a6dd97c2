from tests.support.positions import game_after
from tictactoe_tui.coach.review import Graded, accuracy, grade, turning_point
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.games import Player


def review(variant, moves):
    game = game_after(variant, moves)
    return game, [grade(game, ply, analyse(game.states[ply], 1)) for ply in range(game.ply)]


def test_giving_up_a_win_for_a_draw_is_a_mistake():
    _, (first,) = review("quantum", "1-2")
    assert (first.loss, first.grade, str(first.best.move)) == (1.0, "mistake", "1-9")


def test_a_collapse_is_graded_for_its_chooser():
    _, moves = review("quantum", "3-7 3-4 1-5 1-6 3-6 1-7 @7")
    assert (moves[-1].player, moves[-1].grade, str(moves[-1].best.move)) == ("X", "blunder", "@1")


def test_accuracy_and_the_turning_point_of_a_lost_game():
    _, moves = review("classic", "1 5 9 3 7 4 8")
    assert [move.grade for move in moves] == [*["best"] * 3, "mistake", *["best"] * 3]
    assert accuracy(moves, Player.X) == 100
    assert accuracy(moves, Player.O) == round((100 + 6.25) / 2, 1)  # after 7, nothing mattered
    assert turning_point(moves, Player.X) == 3


def test_a_perfect_game_has_no_turning_point():
    _, moves = review("classic", "5 1 9 3 2 8 7 4 6")
    assert all(move.loss == 0 for move in moves[:6])
    assert turning_point(moves[:6], None) is None


def test_an_error_in_a_game_already_lost_is_not_the_turning_point():
    def slip(best, played):
        return Graded(Player.O, Verdict(None, played, False), Verdict(None, best, False), True)

    assert turning_point([slip(0, -0.2), slip(-0.6, -0.95)], Player.X) == 0
