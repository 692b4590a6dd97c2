import pytest

from tests.support.driving import list_games, playing
from tests.support.matches import random_game
from tests.support.positions import (
    BOARD_WON,
    DOUBLE_WIN,
    LAST_BOX,
    LOOP,
    RULES,
    ending_in,
)
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.storage.profile import Profile


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_a_whole_game_by_digits(start, variant, tiebreak):
    app, game = start(playing(variant, "", tiebreak)), random_game(variant, tiebreak)
    for state, move in zip(game.states, game.line, strict=False):
        assert f"{state.turn} to {'collapse' if '@' in str(move) else 'move'}" in app.text
        assert "n New  e End" in app.text
        app.enter_move(move)
    assert app.game == game
    assert game.state.outcome.headline in app.text


def test_a_few_keys_get_from_the_menu_into_a_game_and_type_ahead_keeps_its_order(start):
    app = start()
    app.press("1 right enter enter up enter question_mark escape 9")
    assert app.moves == "55 51 19"


def test_super_shows_where_a_cell_sends_and_warns_of_a_free_move(start):
    app = start(f"super --moves '{BOARD_WON}'")
    assert "O to move  Player 2, play in the bottom-middle board" in app.text
    assert "sends X to the middle-right board" in app.press("l")
    assert "gives X a free move" in app.press("h h h k k")


def test_super_warns_when_the_move_closes_the_board_that_it_points_at(start):
    app = start("super --moves '12 21 13 31'")
    assert "wins the board and gives O a free move" in app.press("up left")


def test_a_refused_move_says_why_and_changes_nothing(start):
    app = start("super --moves '55'")
    assert "already taken by X" in app.press("5 5")
    assert app.moves == "55"


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("3 7", "53 37"),
        ("7", "53 37"),
        ("3", "53"),
        ("3 3", "53 33"),
        ("3 enter", "53 33"),
        ("3 escape 7", "53 37"),
        ("3 3 3 7 7 1", "53 33 37 71"),
    ],
)
def test_a_move_is_typed_as_it_is_written_or_by_its_cell(start, keys, moves):
    app = start("super")
    app.press(f"5 3 {keys}")
    assert app.moves == moves


def test_the_boards_own_digit_says_what_comes_next(start):
    app = start("super --moves 53")
    assert "3 again, or Enter, plays 33" in app.press("3")
    assert "Now type the cell" in app.press("3 3")


def test_a_quantum_move_is_typed_as_it_is_written(start):
    app = start("quantum")
    app.press(" ".join("1-9" + "1-9" + "@9"))
    assert app.moves == "1-9 1-9 @9"


@pytest.mark.parametrize(("variant", "size"), [("super", (43, 21)), ("quantum", (42, 20))])
def test_wherever_a_game_fits_the_menu_and_the_rules_do(start, variant, size):
    app = start(variant, size=size)
    assert "X to move" in app.text
    for keys in ("?", "escape escape", "enter"):
        assert "needs a window" not in app.press(keys)


def test_half_a_quantum_move_is_pending_warns_of_a_loop_and_can_be_taken_back(start):
    app = start("quantum --moves '4-5'")
    assert "o₂" in app.press("enter")
    assert "two different boxes" in app.press("enter")
    assert "closes a loop: X will choose" in app.press("left")
    assert "o₂" not in app.press("escape")
    assert app.moves == "4-5"


def test_a_loop_names_its_chooser_and_previews_both_outcomes(start):
    app = start("quantum --moves '3-7 3-4 1-5 1-6 3-6 1-7'")
    assert all(words in app.text for words in ("X to collapse", "X would win", "O would win"))
    assert "must collapse it in box 1 or box 7" in app.press("2")
    assert "O wins" in app.press("down enter")


def test_a_collapse_plays_out_but_never_holds_up_a_key(start):
    app = start(f"quantum --moves '{LOOP}'")
    app.press("2 1 4")
    assert app.moves == f"{LOOP} @2 1-4"
    app.press("u u 3")
    assert "▛" not in app.wait_until(lambda: app.screen.board.scene.frame is None)


def test_undo_and_redo_cross_a_collapse(start):
    app = start(f"quantum --moves '{LOOP} @2'")
    assert "X to collapse" in app.press("u")
    assert "X to move" in app.press("r")
    assert "nothing to redo" in app.press("r")


@pytest.mark.parametrize(
    ("tiebreak", "words"),
    [
        ("average", ["X wins", "average 4.3", "average 6.0"]),
        ("earliest", ["O wins", "last mark 8"]),
    ],
)
def test_a_double_win_shows_both_lines_and_what_decided(start, tiebreak, words):
    text = start(playing("quantum", DOUBLE_WIN, tiebreak)).text
    assert all(word in text for word in [*words, "9 3 1", "4 6 8"])


def test_the_last_box_takes_one_key(start):
    assert "X wins" in start(f"quantum --moves '{LAST_BOX}'").press("enter")


def test_a_majority_ending_explains_itself(start):
    game = ending_in("super", "board count")
    text = start(playing("super", " ".join(map(str, game.moves)))).text
    assert game.state.outcome.explanation[1:] in text


def test_a_rematch_swaps_sides_and_keeps_the_score(start):
    app = start("classic --moves '1 4 2 5 3'")
    text = app.press("enter")
    assert "X Player 2" in text
    assert "Player 2 0 – 1 Player 1" in text


def test_new_and_end_ask_first_and_a_stopped_game_is_not_resumed(start):
    app = start("classic --moves '5'")
    assert "Start a new game?" in app.press("n")
    app.press("n")
    assert app.moves == "5"
    assert "Resume" not in app.press("e y")
    assert [entry.status for entry in list_games()] == ["stopped"]


def test_the_mouse_plays_too(start):
    app = start("super")
    app.click_on("• │ • │ •")
    assert app.moves == "11"
    app.click_on("u Undo")
    assert app.moves == ""


def test_the_keypad_layout_swaps_top_and_bottom(start):
    Profile.of_user().change_settings(digits="keypad")
    app = start("super")
    app.press("7 3")
    assert app.moves == "19"


def test_the_rules_are_a_key_away(start):
    app = start(playing("quantum", "", "earliest"))
    assert "Two boxes at once" in app.press("question_mark")
    assert "play at the cursor" not in app.press("tab")
    assert "pick the box at the cursor" in app.press("tab")
    assert "X to move" in app.press("escape")


def test_a_full_disk_gives_one_notice_and_quitting_asks(start, disk):
    disk.is_full = True
    app = start("classic")
    assert "Not saved: no space left" in app.press("5")
    assert "Not saved" not in app.press("1")
    assert "could not be saved" in app.press("q")
    app.press("y")
    assert app.app.return_code == 0


def test_copy_puts_the_record_on_the_clipboard(start):
    app = start(f"quantum --moves '{LOOP}'")
    app.press("c")
    assert parse_record(app.app.clipboard).game == app.game


@pytest.mark.parametrize("key", ["q", "escape", "e", "enter", "n"])
def test_a_finished_game_that_is_not_saved_is_asked_about_and_tried_again(start, disk, key):
    disk.is_full = True
    app = start("classic")
    assert "not saved" in app.press("1 4 2 5 3 right")
    assert "could not be saved" in app.press(key)
    assert "X wins" in app.press("n")
    disk.is_full = False
    assert "X wins" not in app.press(key)
    assert [entry.status for entry in list_games()] == ["X won"]


def test_escape_takes_back_half_a_move_and_then_leaves_the_game_to_resume(start):
    app = start("quantum --moves 1-9")
    assert "O to move" in app.press("2 escape")
    assert "▸ Resume" in app.press("escape")
    app.press("enter 3 4")
    assert app.moves == "1-9 3-4"
    assert len(list_games()) == 1


def test_the_move_list_scrolls_and_a_click_looks_back(start):
    moves = random_game("super").moves[:40]
    app = start(playing("super", " ".join(map(str, moves))))
    first, (x, y) = f"1. X {moves[0]}", app.find("Moves")
    assert f" {first}" not in app.text
    assert f" {first}" in app.scroll(x, y + 2, -20)
    assert f" {first}" not in app.press("] ] ] ]")
    app.press("[ [ [ [")
    assert "2nd move of 40" in app.click_on(f"2. O {moves[1]}")
    assert "3rd move of 40" in app.click_on(f"3. X {moves[2]}")
    app.press("escape")
    assert app.game.ply == 40
