from dataclasses import replace

import pytest

from tests.support.positions import LOOP, RULES, match_after, random_games
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Result, Score, Seat, Series, Termination
from tictactoe_tui.words.registry import WORDINGS, effect_of, preview_of
from tictactoe_tui.words.status import (
    clock_text,
    game_label,
    giving_up,
    match_status,
    series_result,
    ways_to_end,
)

X, O = Player  # noqa: E741


@pytest.mark.parametrize(
    ("winner", "how", "words"),
    [
        (O, "resignation", "O wins. Grace won: Ada resigned."),
        (X, "time", "X wins. Ada won: Grace ran out of time."),
        (None, "agreement", "Draw. Ada and Grace agreed to a draw."),
        # Only a record from elsewhere can say these.
        (X, "agreement", "X wins. Ada won: both agreed to it."),
        (None, "time", "Draw. Ada and Grace drew: one of them ran out of time."),
    ],
)
def test_a_result_off_the_board_names_the_player_and_how(winner, how, words):
    match = replace(match_after("super", "53"), decided=Result(winner, Termination(how)))
    assert str(match_status(match)) == words


@pytest.mark.parametrize("rules", RULES)
def test_every_position_names_the_mover_and_every_result_the_winner_and_how(rules):
    for game in random_games(*rules, count=5):
        match, outcome = Match(game, Seat("Ada"), Seat("Grace")), game.state.outcome
        who = {X: "X wins. Ada won", O: "O wins. Grace won", None: "Draw. Ada and Grace drew"}
        assert str(match_status(match)) == f"{who[outcome.winner]}: {outcome.explanation}."
        for ply, (state, move) in enumerate(zip(game.states, game.line, strict=False)):
            status = match_status(match.seen_at(ply))
            assert status.lead in (f"{state.turn} to move", f"{state.turn} to collapse")
            assert status.text.startswith(f"{match.seat(state.turn).name}, ")
            assert effect_of(state, move)
            assert preview_of(state, move).text.endswith(".")


def test_a_name_is_made_harmless_and_short():
    words = str(match_status(match_after("quantum", LOOP, x="\x1b[2J" + "a" * 99)))
    assert words.startswith(f"X to collapse. ?[2J{'a' * 19}…, choose")


def test_a_preview_can_keep_the_result_to_itself():
    state = match_after("classic", "1 4 2 5").game.state
    move = state.parse_move("3")
    assert preview_of(state, move)[:2] == ("With this move, X would win.", "good")
    assert "X" not in preview_of(state, move, verdicts=False).text


@pytest.mark.parametrize(
    ("series", "label", "result"),
    [
        (Series(), "", ""),
        (Series(3), "game 1 of 3", ""),
        (Series(3, Score(1, 1)), "game 3 of 3", "Ada won the series 2–1."),
        (Series(1, Score(drawn=1)), "deciding game", "Ada won the series 1–0."),
    ],
)
def test_how_a_series_stands(series, label, result):
    match = replace(match_after("classic", "1 4 2 5 3"), series=series)
    assert (game_label(match.series), series_result(match)) == (label, result)


def test_ending_a_game_that_needs_a_result_says_that_it_resigns():
    match, reason = match_after("classic", "5", o=Level.CLUB), "This game needs a result"
    assert "stops here" in giving_up(match, X, "")
    assert giving_up(match, X, reason) == f"{reason}, so this resigns for Ada."
    assert "no result" in ways_to_end(match, X, "", False)[0]
    assert reason in ways_to_end(match, X, reason, False)[0]
    assert "stands no better" in ways_to_end(match, X, reason, False)[1]


def test_a_remote_draw_is_an_offer_and_only_a_game_with_no_move_is_called_off():
    stop, others = ways_to_end(match_after("classic"), X, "", True)
    assert ("calls it off" in stop, "for Grace to answer" in others) == (True, True)


def test_the_clock_shows_zero_only_when_time_is_out():
    shown = [clock_text(seconds) for seconds in (0, 0.01, 59.5, 600, 3661)]
    assert shown == ["0:00", "0:01", "1:00", "10:00", "1:01:01"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_house_rule_is_explained(variant):
    assert tuple(WORDINGS[variant].tiebreaks) == tuple(VARIANTS[variant].tiebreaks)
