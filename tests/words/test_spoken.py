"""Where there is no screen, our own words have no signs and do not speak of one."""

import re
from dataclasses import replace

import pytest

from tests.support.positions import match_after, random_games
from tictactoe_tui.coach.lessons import course
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Result, Termination
from tictactoe_tui.words.registry import WORDINGS, effect_of
from tictactoe_tui.words.status import match_status, position_status

ABOUT_THE_SCREEN = r"(?i)\b(screen|cursor|arrows?|enter|red|orange|black|frame|sign|watch)\b|\[ \]"


def has_a_sign(text):
    return not all(character.isascii() or character.isalpha() for character in text)


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_spoken_rule_or_lesson_has_a_sign_or_speaks_of_the_screen(variant):
    steps = course(variant, spoken=True)
    texts = [text for step in steps for text in step if isinstance(text, str)]
    texts += [rule.spoken or rule.text for rule in WORDINGS[variant].rules.values()]
    assert [text for text in texts if re.search(ABOUT_THE_SCREEN, text) or has_a_sign(text)] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_spoken_lesson_has_the_same_steps(variant):
    seen, heard = (
        [(step.name, step.moves, step.answers) for step in course(variant, spoken)]
        for spoken in (False, True)
    )
    assert seen == heard


@pytest.mark.parametrize("variant", VARIANTS)
def test_nothing_that_is_said_of_a_game_has_a_sign(variant):
    narration, said = WORDINGS[variant].narration, []
    for game in random_games(variant, count=3):
        for state, move, after in zip(game.states, game.line, game.states[1:], strict=False):
            said += [narration.move(state, move, after), effect_of(state, move)]
            said += [*narration.position(after), *narration.choices(state, True)]
            said += [narration.square(after, square) for square in SQUARES]
            said += [str(position_status(after, spoken=True))]
    assert [text for text in said if has_a_sign(text)] == []


def test_a_player_called_you_keeps_the_capital():
    match = match_after("classic", "5", x="You")
    match = replace(match, decided=Result(Player.O, Termination.RESIGNATION))
    assert match_status(match).text.endswith("won: You resigned.")
