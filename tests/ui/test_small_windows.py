"""A phone's window: 40 by 28, and 36 by 14 with its keyboard up."""

import re

import pytest

from tests.support.driving import playing
from tests.support.matches import random_game
from tests.support.positions import LOOP, NINE_MARKS, saved
from tictactoe_tui.coach.habits import note_errors
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.games.super import SuperMove
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.ui.drawing.boxes import GRIDS
from tictactoe_tui.ui.drawing.super import LAYOUTS
from tictactoe_tui.ui.navigation import OpenProgress, OpenSavedGames

LEAST, UPRIGHT = (36, 14), (40, 28)
SMALL = pytest.mark.parametrize("size", [LEAST, UPRIGHT])


def words(text):
    return " ".join(text.split())


def shows_the_board(app):
    board = app.screen.board
    rows = app.text.split("\n")[board.region.y + board.corner.y :]
    drawn = str(board.canvas).split("\n")
    return len(drawn) >= 11 and all(row in shown for row, shown in zip(drawn, rows, strict=False))


def tap(app, square):
    """On a box, or on a cell of Super."""
    board = app.screen.board
    size = board.canvas.width, board.canvas.height
    area = (
        LAYOUTS[size].cell_area(square)
        if isinstance(square, SuperMove)
        else GRIDS[size].area(square)
    )
    left, top = board.region.offset + board.corner
    return app.click(left + area.x + area.width // 2, top + area.y + area.height // 2)


@pytest.mark.parametrize("size", [LEAST, UPRIGHT, (80, 14), (60, 24), (36, 40)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_keeps_the_board_the_turn_the_clocks_and_the_result_in_sight(
    start, variant, size
):
    game = random_game(variant, None)
    app = start(playing(variant, " ".join(map(str, game.moves[:-8]))) + " --clock 10+0", size)
    for move in game.moves[-8:]:
        assert shows_the_board(app), app.text
        assert re.search(f"{app.game.state.turn} to (move|collapse)", app.text)
        assert len(re.findall(r"\d:\d\d", app.text)) == 2, app.text
        app.enter_move(move)
    app.press("left")
    assert shows_the_board(app)
    assert game.state.outcome.headline in app.text


def test_all_nine_marks_of_a_box_show_in_the_least_window(start):
    rows = start(playing("quantum", NINE_MARKS), LEAST).text.split("\n")
    assert len(re.findall("[XO][₁-₉]", " ".join(row[:12] for row in rows[:3]))) == 9


@SMALL
def test_a_guest_sees_an_offer_answers_it_and_sees_the_result(server, size):
    host, guest = server.host("quantum", clock="3+2"), server.guest("Bartholomew the Younger")
    guest.resize(*size)
    host.wait_for("is here")
    host.press("1 2")
    guest.wait_for("O to move")
    guest.press("2 3")
    host.wait_for("X to move")
    host.resize(*size)
    guest.press("u")
    assert re.search("asks (for a takeback|to take their move back)", words(host.wait_for("asks")))
    assert shows_the_board(host)
    assert "X to move" in host.text
    host.click_on("esc Decline")
    host.press("e d")
    guest.wait_for("offers a draw.")
    guest.click_on("y Accept")
    assert "Both agreed to it." in guest.wait_for("Draw")


@SMALL
def test_every_way_of_ending_a_game_is_offered(start, size):
    app = start("super --vs beginner --clock 3+2", size)
    app.press("5 5")
    app.wait_for("X to move")
    text = app.press("e")
    assert re.search(r"X \d:\d\d O \d:\d\d", text), text
    assert all(key in text for key in ("y Stop", "r Resign", "d Draw", "n Play on")), text


@SMALL
@pytest.mark.parametrize(
    ("variant", "squares", "move"),
    [("classic", [5], "5"), ("super", [SuperMove(1, 9)], "19"), ("quantum", [1, 9], "1-9")],
)
def test_a_tap_selects_and_a_second_plays(start, size, variant, squares, move):
    app = start(variant, size)
    tap(app, SuperMove(3, 3) if variant == "super" else 3)
    for square in squares:
        tap(app, square)
        assert app.moves == ""
        tap(app, square)
    assert app.moves == move


def test_the_first_tap_only_selects_even_where_the_cursor_is(start):
    app = start("classic", UPRIGHT)
    tap(app, 5)
    assert app.moves == ""
    app.resize(80, 24)
    tap(app, 1)
    assert app.moves == "1"


def test_a_tap_on_a_board_that_is_not_allowed_says_why(start):
    app = start(playing("super", "55"), UPRIGHT)
    assert "! " in tap(app, SuperMove(1, 1))
    assert app.moves == "55"


def test_z_swaps_the_board_and_the_panels_and_enter_plays_nothing_unseen(start):
    app = start(playing("quantum", LOOP), LEAST)
    assert "X chooses" in app.click_on("z More")
    assert not shows_the_board(app)
    for back in ("z", "enter", "left"):
        app.press(back)
        assert shows_the_board(app)
        assert app.moves == LOOP
        app.press("z")
    assert "z " not in app.resize(80, 24).split("\n")[-1]
    assert shows_the_board(app)


@SMALL
def test_a_hint_and_the_engine_can_be_read(start, size):
    app = start(playing("classic", "1 4 2 5"), size)
    app.press("i i")
    assert "3 wins the game" in words(app.finish())
    app.press("a")
    assert "X wins 3" in app.finish()


def test_below_the_least_size_the_note_has_the_turn_the_clocks_and_the_result(start, time_passes):
    app = start(playing("classic", "5") + " --clock 9+0")
    app.press("1")
    for size in [(35, 14), (100, 13), (20, 6)]:
        text = app.resize(*size)
        assert "X to move" in text
        assert "X 9:00 O 9:00" in text
        assert "needs 36x14" in text
    app.press("3")
    assert app.moves == "5 1"
    time_passes(app, 541)
    assert "X 0:00" in app.wait_for("O wins")


def test_a_clock_that_grows_by_a_digit_stays_whole(start):
    app = start("classic --clock 9.9+30", LEAST)
    assert re.search(r"X 10:\d\d O 10:\d\d", app.press("5 1 2"))


@SMALL
def test_a_game_is_set_up_by_taps(start, size):
    app = start(size=size)
    app.click_on("Classic")
    assert "‹Person›" in app.click_on("‹Computer›")
    assert "X to move" in app.click_on("  Start")


@SMALL
def test_a_visitor_gets_into_the_lobby_and_a_game(server, size):
    ada, bo = server.member("ada"), server.member("bo")
    for app in (ada, bo):
        assert "Challenge" in app.resize(*size)
    ada.press("n enter")
    bo.wait_for("Super untimed")
    bo.click_on("Super untimed")
    bo.wait_for("X to move")
    assert shows_the_board(bo)


def test_a_saved_game_is_reviewed_under_the_board(start):
    saved("classic", "1 2 5 3 9")
    app = start(OpenSavedGames(), UPRIGHT)
    app.click_on("Analyse")
    app.finish()
    assert shows_the_board(app)
    assert "▸ 2nd move, by O" in app.side_text
    assert "Accuracy" in app.press("z")


def test_a_puzzle_has_its_task_and_both_collapses_under_the_board(start):
    app = start("puzzle quantum", UPRIGHT)
    while not app.game.state.closing:
        app.press("n")
    assert shows_the_board(app)
    assert app.side_text.count(" in ") >= 2
    assert "Only one move here" in app.side_text


def test_a_lesson_in_the_least_window_shows_its_words_and_then_the_board(start):
    app = start("learn super", LEAST)
    assert app.screen.run.step.asks in app.side_text
    app.press("enter")
    assert shows_the_board(app)
    assert "✓ Nine boards" in app.press("5 3")


@pytest.mark.parametrize("size", [LEAST, UPRIGHT, (80, 14), (60, 20)])
def test_no_panel_hides_the_clocks(start, size):
    app = start(playing("quantum", LOOP) + " --clock 5+0", size)
    for key in "iiazz":
        app.press(key)
        assert len(re.findall(r"\d:\d\d", app.finish())) >= 2, app.text


@SMALL
def test_every_key_of_a_game_can_be_tapped_behind_the_board(start, size):
    app = start(playing("classic", "5"), size)
    text = app.click_on("z More")
    assert all(key in text for key in ("u Undo", "i Hint", "n New", "e End", "esc Menu")), text
    app.click_on("u Undo")
    assert app.moves == ""
    assert shows_the_board(app)


def test_a_tap_on_an_arrow_presses_that_arrow(start):
    saved("classic", "1 2 5 3 9")
    app = start(OpenSavedGames(), UPRIGHT)
    app.press("enter home right right")
    assert "1st move of" in app.click_on("←")
    assert "2nd move of" in app.click_on("→")


def test_the_first_tap_says_to_tap_again(start):
    app = start("classic", LEAST)
    assert "Tap it again" in tap(app, 1)
    assert "Tap it again" not in tap(app, 2)


@SMALL
def test_progress_has_its_figures_and_scrolls_to_the_errors(start, profile, size):
    profile.progress.note("puzzle rating", "super", 912)
    app = start(OpenProgress(), size)
    assert re.search("Puzzle rating +912", app.text)
    assert not re.search("Results|errors|Accuracy", app.text)
    note_errors("a", [Kind.TRAP, Kind.GAVE_TWO], "super", profile.progress)
    saved("super", " ".join(map(str, random_game("super").line)), o=Level.CLUB)
    app = start(OpenProgress(), size)
    assert re.search(r"won drawn  lost.*\n.*Club", app.text)
    assert "Beginner" not in app.text
    assert "Allowing two in a row" in app.press("down " * 9)


def test_a_task_stays_in_sight_as_the_keyboard_comes_and_goes(start):
    lesson, puzzle = start("learn super", UPRIGHT), start("puzzle classic", UPRIGHT)
    assert lesson.screen.run.step.asks[:20] in lesson.resize(*LEAST)
    assert "z says more" in puzzle.resize(*LEAST)
    assert "z says more" not in puzzle.resize(80, 24)


def test_a_click_on_a_bold_line_plays_nothing(start):
    app = start("super")
    x, y = app.find("┣")
    app.click(x + 4, y)
    assert app.moves == ""


def test_the_cursor_of_a_menu_or_a_form_stays_in_sight_as_the_window_shrinks(start):
    saved("classic", "5")
    app = start(size=UPRIGHT)
    app.point_at("Settings")
    assert "▸ Settings" in app.resize(40, 14)
    app.resize(*UPRIGHT)
    app.choose("Super")
    app.point_at("Tiebreak")
    assert "Tiebreak" in app.resize(40, 14)


def test_a_title_keeps_its_words_whole(start):
    saved("super", " ".join(map(str, random_game("super").moves[:37])), x="Bartholomew")
    app = start(OpenSavedGames())
    assert "Bartholomew – Grace · 37th move of 37" in app.press("s")
    assert words(app.resize(*UPRIGHT).split("\n")[0]) == "Super · Analysis 37th move of 37"


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_board_makes_room_for_the_result(start, variant):
    app = start(f"{variant} --best-of 3", UPRIGHT)
    app.enter_move(random_game(variant).moves[0])
    app.press("e r")
    assert "All games" in app.finish()
    assert shows_the_board(app)


@pytest.mark.parametrize("size", [LEAST, UPRIGHT, (80, 24), (120, 36)])
def test_the_rules_list_the_keys(start, size):
    assert re.search("1-9 +type a move", start("super", size).press("? tab"))
