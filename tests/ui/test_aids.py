"""One rule says when there is help, and what it costs."""

import re
from dataclasses import replace

import pytest

from tests.support.driving import list_games, playing
from tests.support.positions import random_games
from tests.ui.scenes import aimed_at
from tests.ui.test_friends import pair
from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.games.grid import with_square
from tictactoe_tui.tactics.super import winning_moves
from tictactoe_tui.ui.board.variants import Outcomes
from tictactoe_tui.ui.drawing.super import draw_super
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.words.registry import preview_of

REFUSAL = "Aids are off"


@pytest.mark.parametrize(
    ("flags", "keys", "is_rated"),
    [
        ("", "", True),
        ("", "i", False),
        ("", "a", False),
        ("", "u r", False),
        ("--moves 1,2", "", False),
        ("--aids off", "i a u", True),
    ],
)
def test_only_a_game_with_no_help_from_its_first_move_is_rated(start, flags, keys, is_rated):
    app = start(f"classic --vs master {flags}")
    app.press("5")
    app.wait_for("X to move")
    app.press(keys)
    assert [entry.is_unaided for entry in list_games()] == [is_rated]


# The master answers the centre with any corner, so only an edge is sure to be free.
@pytest.mark.parametrize("key", ["v", "a", "i", "p", "2", "left"])
def test_help_on_the_analysis_board_unrates_a_game_under_way_and_a_look_does_not(start, key):
    game = start("classic --vs master")
    game.press("5")
    game.wait_for("X to move")
    app = start(OpenSavedGames())
    assert "This game is rated" in app.press("s")
    assert ("will not count" in app.press(key)) == (key != "left")
    assert [entry.is_unaided for entry in list_games()] == [key == "left"]


def test_help_from_a_second_copy_of_the_app_unrates_the_game_for_good(start):
    game = start("classic --vs master")
    for move in "19":
        game.press(move)
        game.wait_for("X to move")
        if move == "1":
            start(OpenSavedGames()).press("s a")
    assert [entry.is_unaided for entry in list_games()] == [False]


def test_with_aids_off_no_screen_gives_help_until_the_game_ends(start, engine):
    game = start("classic --aids off --moves '1 4 2'")
    assert "Hint" not in game.text
    assert all(REFUSAL in game.press(key) for key in "ia")
    game.click_on("X 1")
    listed, by_path = start(OpenSavedGames()), start(f"study {list_games()[0].path}")
    listed.press("s")
    for app in (game, listed, by_path):
        assert "Analysis" in app.text
        assert all(REFUSAL in app.press(key) for key in "iavp9")
    assert REFUSAL in listed.press("end d")
    assert REFUSAL in start("resume").press("i")
    assert engine.jobs == 0
    game.press("escape 5 3 v")
    assert "Accuracy" in game.finish()


def test_with_aids_off_a_move_is_taken_back_only_if_the_opponent_agrees(start):
    app = start("classic --aids off")
    assert "Player 1, do you agree?" in " ".join(app.press("5 1 u").replace("│", "").split())
    app.press("n")
    assert app.moves == "5 1"
    app.press("9 u y")
    assert app.moves == "5 1"


def test_with_aids_off_the_computer_gives_no_takeback(start):
    app = start("classic --vs club --aids off")
    app.press("5")
    app.wait_for("X to move")
    assert "no undo with aids off" in app.press("u")
    assert app.game.ply == 2


def test_a_rematch_keeps_the_aids_off_and_flags_alone_leave_them_on(start):
    assert REFUSAL in start("classic --aids off").press("1 4 2 5 3 enter enter i")
    assert "i Hint" in start("classic --clock 3+2 --best-of 3").text


@pytest.mark.parametrize(
    ("changes", "aids"),
    [
        ([], "On"),
        (["Clock"], "Off"),
        (["Best of"], "Off"),
        (["Clock", "Opponent"], "On"),
        (["Clock", "Aids", "Best of"], "On"),
        (["Aids"], "Off"),
    ],
)
def test_the_set_up_proposes_aids_off_for_a_contest_between_people(start, changes, aids):
    app = start()
    app.choose("Classic")
    app.press("right")
    for label in changes:
        app.point_at(label)
        app.press("right")
    app.point_at("Aids")
    row = next(row for row in app.text.split("\n") if row.startswith(" Aids"))
    assert re.findall("‹(.*?)›", row) == [aids]
    assert (REFUSAL in app.press("enter i")) == (aids == "Off")


@pytest.mark.parametrize(("aids", "tells"), [("on", True), ("off", False)])
def test_with_aids_off_a_collapse_shows_its_marks_and_no_winner(start, aids, tells):
    app = start(playing("quantum", "1-9 3-7 2-8 4-6 1-5 3-5 2-5 4-5 6-9") + f" --aids {aids}")
    assert "X₉ in 6 X₉ in 9 X₅ X₇ O₆ X₁ X₇ O₆" in app.side_text
    assert ("would win" in app.text) == ("would win" in app.press("right")) == tells
    panel = app.screen.query_one(Outcomes).render()
    assert any("_chip" in str(span.style).split(" on ")[-1] for span in panel.spans) == tells


def test_remote_players_get_no_verdict(server):
    host, _ = pair(server, "1 4 2 5")
    assert "would" not in host.press("up right right")
    assert [str(move) for move in host.screen.board.moves_under_cursor()] == ["3"]


def test_with_no_verdicts_a_cell_looks_the_same_whatever_it_would_win():
    """Swapping X and O in the board that is played in changes what wins, and nothing else."""
    compared = 0
    for game in random_games("super", count=6):
        for position in map(game.at, range(game.ply)):
            state = position.state
            for move in winning_moves(state):
                cells = tuple(mark and mark.opponent for mark in state.boards[move.board - 1])
                twin = replace(state, boards=with_square(state.boards, move.board, cells))
                assert preview_of(state, move, False) == preview_of(twin, move, False)
                scene = replace(aimed_at(position, move), verdicts=False)
                one, other = (draw_super(replace(scene, state=s), (49, 19)) for s in (state, twin))
                assert re.sub("[XO]", "", str(one)) == re.sub("[XO]", "", str(other))
                compared += 1
    assert compared > 50


def test_looking_back_with_aids_off_says_nothing_of_what_can_be_won(start):
    game = start("classic --aids off --moves '1 4 2 9'")
    assert "O played 9." in game.click_on("O 9")
    assert "line to finish" not in game.side_text


def test_undo_in_a_rated_game_says_what_it_costs(start):
    app = start("classic --vs master")
    app.press("5")
    app.wait_for("X to move")
    assert "will not count for your rating" in app.press("u")


def test_an_engine_that_is_left_on_does_not_nag_while_advice_is_refused(start, monkeypatch):
    app = start("classic")
    app.press("a")
    monkeypatch.setattr(app.screen, "advice_on", lambda _: Advice.OFF_DURING_A_TIMED_GAME)
    assert "timed game" not in "".join(app.press("5").split("\n")[-3:])
