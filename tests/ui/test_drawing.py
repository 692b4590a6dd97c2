import re
from dataclasses import replace
from itertools import product, starmap
from pathlib import Path
from types import SimpleNamespace

import pytest
from textual.color import Color

import tictactoe_tui
from tests.support.driving import playing
from tests.support.matches import random_game
from tests.support.positions import BOARD_WON, LOOP, NINE_MARKS, RULES, game_after, random_games
from tests.ui.scenes import aimed_at
from tictactoe_tui.games.quantum import Collapse
from tictactoe_tui.games.super import SuperMove
from tictactoe_tui.ui.drawing.boxes import GRIDS
from tictactoe_tui.ui.drawing.charts import PERCENT, SIGN_COLOURS, bars, draw_graph, rating_range
from tictactoe_tui.ui.drawing.registry import DRAWINGS
from tictactoe_tui.ui.drawing.scene import Scene
from tictactoe_tui.ui.drawing.super import LAYOUTS, draw_super
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.terminal.glyphs import in_charset
from tictactoe_tui.ui.themes import PALETTES, STANDING_OUT, theme_for


def without_colour(canvas):
    """The characters, and which of them are in reverse."""
    return str(canvas), str([[paper in STANDING_OUT for paper in row] for row in canvas.papers])


def drawn(game, size):
    drawing, moves = DRAWINGS[game.state.variant], game.state.legal_moves()
    return drawing.draw(aimed_at(game, moves[0]) if moves else Scene.of(game), size)


@pytest.mark.parametrize("size", GRIDS)
def test_red_orange_and_plain_boxes_differ_without_colour(size):
    canvas, grid = drawn(game_after("quantum", LOOP), size), GRIDS[size]

    def side_of(box):
        x, y, width, height = grid.area(box)
        return {row[x + width - 1] for row in canvas.characters[y : y + height]} & {*"║▕"}

    assert [side_of(box) for box in (1, 2, 3, 5, 6)] == [set(), {"║"}, {"║"}, {"▕"}, set()]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_red_and_orange_boxes_are_red_and_orange_in_256_colours(theme):
    shades = theme_for(theme, "256").variables
    red, orange = (Color.parse(shades[role]).hsl for role in ("red_tile", "orange_line"))
    assert (red.h, red.s) == pytest.approx((0, 1))
    assert 25 <= 360 * orange.h <= 40
    assert orange.s == pytest.approx(1)


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_each_position_looks_different_from_the_last_without_colour_at_every_size(
    variant, tiebreak
):
    game = random_game(variant, tiebreak)
    for size in DRAWINGS[variant].sizes:
        pictures = [without_colour(drawn(game.at(ply), size)) for ply in range(game.ply + 1)]
        assert len(set(pictures)) == len(pictures)


@pytest.mark.parametrize("colours", ["true", "256", "16"])
@pytest.mark.parametrize("theme", PALETTES)
def test_colours_that_mean_different_things_differ(theme, colours):
    shades = theme_for(theme, colours).variables
    for one, other in (
        ("red", "orange"),
        ("red", "orange_line"),
        ("x", "o"),
        ("x_chip", "o_chip"),
        ("go_line", "stop_line"),
        ("cursor", "x_chip"),
        ("cursor", "o_chip"),
    ):
        assert shades[one] != shades[other], (one, other)


@pytest.mark.parametrize("variant", DRAWINGS)
def test_cursor_played_better_and_last_move_differ_without_colour(variant):
    for game in random_games(variant, count=2):
        for position in map(game.at, range(1, game.ply, 1 + game.ply // 6)):
            plain, moves = Scene.of(position), position.state.legal_moves()
            scenes = [plain]
            for move in {moves[0], moves[-1]}:
                scenes += [replace(plain, played=move), replace(plain, hint=move)]
                scenes += [aimed_at(position, move)]
            if not any(isinstance(m, Collapse) for m in (position.last_move, *moves)):
                scenes += [replace(plain, last_move=None)]
            for size in DRAWINGS[variant].sizes[:11:2]:
                pictures = {without_colour(DRAWINGS[variant].draw(s, size)) for s in scenes}
                assert len(pictures) == len(scenes), (position.moves, size)


@pytest.mark.parametrize("size", LAYOUTS)
def test_where_to_play_shows_without_colour(size):
    for game in random_games("super", count=2):
        for state in game.states:
            canvas, scale = draw_super(Scene(state), size), LAYOUTS[size]
            inviting = set()
            for move in starmap(SuperMove, product(range(1, 10), repeat=2)):
                x, y, _, _ = scale.cell_area(move)
                sign = canvas.characters[y + (scale.cell_height - 1) // 2][
                    x + (scale.cell_width - 1) // 2
                ]
                if sign in f"•{move.cell}":
                    inviting.add(move)
            assert inviting == set(state.legal_moves())
            assert ("║" in str(canvas)) == (len(state.allowed_boards) == 1)


@pytest.mark.parametrize("size", LAYOUTS)
def test_a_board_that_is_taken_shows_its_three_and_then_a_whole_letter(size):
    scene, scale = Scene.of(game_after("super", BOARD_WON)), LAYOUTS[size]

    def lit(frame):
        papers = draw_super(replace(scene, frame=frame), size).papers
        corners = {cell: scale.cell_area(SuperMove(1, cell)) for cell in range(1, 10)}
        return [cell for cell, (x, y, _, _) in corners.items() if papers[y][x] == "x_chip"]

    assert [lit(frame) for frame in (1, 3, 5, None)] == [[2], [2, 5], [2, 5, 8], []]
    just_now, later = (
        str(draw_super(replace(scene, last_move=m), size)) for m in (scene.last_move, None)
    )
    assert just_now != later == re.sub("[()]", " ", just_now)


@pytest.mark.parametrize("size", LAYOUTS)
def test_no_mark_breaks_a_line_of_the_grid_or_leaves_its_cell(size):
    scale, game = LAYOUTS[size], random_game("super").at(20)
    full, bare = drawn(game, size), draw_super(Scene(game.states[0]), size)
    for board in filter(game.state.is_open, range(1, 10)):
        cells = {xy for n in range(1, 10) for xy in scale.cell_area(SuperMove(board, n)).cells()}
        for x, y in {*scale.board_area(board).cells()} - cells:
            assert full.characters[y][x] == bare.characters[y][x]
            assert full.papers[y][x] not in STANDING_OUT


def test_the_graph_tells_the_three_errors_apart_without_colour():
    def markers(sign):
        move = SimpleNamespace(score_for_x=0, loss=1, is_error=True, sign=sign)
        return str(draw_graph([move] * 2, 2, (20, 5))).split("\n")[4]

    assert len({markers(sign) for sign in SIGN_COLOURS}) == 3
    assert "?" not in markers("?")


def test_the_bars_of_the_graph_touch_its_axis():
    moves = [SimpleNamespace(score_for_x=s, loss=0, sign="") for s in (0.25, 0, -0.25, -1)]
    assert str(draw_graph(moves, 4, (6, 5))).split("\n")[1:4] == ["  ▄▁▁▁", "    ▀█", "O    █"]


def test_a_chart_is_drawn_to_its_scale():
    assert bars([81, 86], PERCENT, (2, 2)) == ["▅▆", "██"]
    assert rating_range([1000, 1020]) == (900, 1100)
    assert rating_range([1000]) == (900, 1000)


def test_every_character_that_we_draw_has_a_stand_in():
    package = Path(tictactoe_tui.__file__).parent
    files = [
        *package.glob("ui/**/*.py"),
        *package.glob("coach/**/*.json"),
        *package.glob("cli/*.py"),
        *package.glob("words/*.py"),
        *package.glob("coach/**/*.py"),
        *package.glob("tables/*.py"),
        *package.glob("remote/*.py"),
    ]
    ours = {c for path in files if path.name != "glyphs.py" for c in path.read_text("utf-8")}
    for character in ours - {"?", "×"}:
        plain, console = in_charset(character, "ascii"), in_charset(character, "console")
        assert plain.isascii()
        assert plain != "?", character
        assert console in "←↑↓→►◄▼▲•" or console.encode("cp437")


def test_whose_turn_it_is_shows_without_colour(start):
    app = start("classic", terminal=Terminal("none"))
    for player, key in ("X5", "O1"):
        assert f"▸ {player} " in app.text
        assert f"{player} to move" in app.text
        app.press(key)


@pytest.mark.parametrize("size", [(74, 22), (80, 23), (80, 24), (120, 36), (160, 48)])
def test_both_outcomes_of_the_fullest_loop_are_shown(start, size):
    side = start(playing("quantum", NINE_MARKS), size).side_text
    assert "X₉ in 1 ▸ X₉ in 2 X₉ X₁ O₂ X₁ X₉ O₂ X₃ O₄ X₅ X₃ O₄ X₅ O₆ X₇ O₈ O₆ X₇ O₈" in side
