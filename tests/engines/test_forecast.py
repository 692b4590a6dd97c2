from random import Random

from tests.support.matches import play_game
from tests.support.positions import after, random_games
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.engines.super.forecast import forecast
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.tactics.common import has_room_for_a_line


def test_chances_add_up_and_are_exact_where_the_rules_decide():
    for state in (state for game in random_games("super", count=8) for state in game.states):
        for board, chances in zip(SQUARES, forecast(state), strict=True):
            assert 0 <= min(chances) <= sum(chances) <= 1
            for player in Player:
                if state.outcome or not state.is_open(board):
                    assert chances.of(player) == (state.winners[board - 1] is player)
                else:
                    has_room = has_room_for_a_line(state.boards[board - 1], player)
                    assert (chances.of(player) > 0) == has_room


def test_a_board_that_the_mover_can_win_is_forecast_as_theirs():
    assert forecast(after("super", "74 46 62 29 97 72 27 73 34 43 32 26 68 88 87"))[6].o > 0.8


def test_it_beats_a_constant_guess_on_games_that_it_never_saw():
    rng, engine, said, happened = Random(1), engine_for("super"), [], []
    for _ in range(30):
        game = play_game(Game.start("super"), *[lambda s: engine.choose(s, Level.CASUAL, rng)] * 2)
        for state in game.states[10:-1:4]:
            for board in filter(state.is_open, SQUARES):
                said += forecast(state)[board - 1]
                happened += [game.state.winners[board - 1] is player for player in Player]
    mean = sum(happened) / len(happened)
    brier = sum((guess - fact) ** 2 for guess, fact in zip(said, happened, strict=True))
    assert brier < 0.92 * sum((mean - fact) ** 2 for fact in happened)
