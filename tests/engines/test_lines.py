from random import Random

import pytest

from tests.support.positions import RULES, after, random_games
from tictactoe_tui.engines.base import result_for
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.engines.super import book
from tictactoe_tui.games.grid import SYMMETRIES
from tictactoe_tui.levels import Level

pytestmark = pytest.mark.usefixtures("counted_time")


def positions(variant, tiebreak):
    for game in random_games(variant, tiebreak, 2):
        states = game.states[:-1]
        yield from states[-2::-9] if variant == "super" else states[-1:3:-2]


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_every_line_is_legal_and_the_best_is_three_moves_unless_the_game_ends(variant, tiebreak):
    for state in positions(variant, tiebreak):
        for place, verdict in enumerate(analyse(state, 0.02)):
            end = state
            for move in verdict.line:
                end = end.play(move)
            assert verdict.line[0] == verdict.move
            assert place or len(verdict.line) >= 3 or end.outcome
            if verdict.proven and end.outcome:
                assert result_for(state.turn, end) == verdict.score


def test_the_book_answers_every_image_of_a_position_alike():
    scores = [*book.look_up(after("super", "55 51")).values()]
    assert scores == sorted(scores, reverse=True) != []
    for image in SYMMETRIES:
        state = after("super", f"55 5{image[0]}")
        known = book.look_up(state)
        assert [*known.values()] == scores
        assert known.keys() <= {*state.legal_moves()}


def test_master_varies_its_openings_within_the_book():
    state, choose = after("super", "55"), engine_for("super").choose
    assert len({choose(state, Level.MASTER, Random(seed)) for seed in range(20)}) >= 4
