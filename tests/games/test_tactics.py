from tests.support.positions import after
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.tactics.quantum import open_lines


def test_a_line_that_holds_both_halves_of_an_opponents_pair_is_not_open():
    state = after("quantum", "1-2 4-8")
    assert {*LINES} - {*open_lines(state, Player.O)} == {(1, 2, 3)}
    assert open_lines(state, Player.X) == [*LINES]
