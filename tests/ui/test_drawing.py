import re
from dataclasses import replace
from itertools import product, starmap
from pathlib import Path
from types import SimpleNamespace

import pytest

import tictactoe_tui
from tests.support.driving import playing
from tests.support.matches import random_game
from tests.support.positions import BOARD_WON, LOOP, NINE_MARKS, RULES, game_after, random_games
from tests.ui.scenes import aimed_at
from tictactoe_tui.games.quantum import Collapse
from tictactoe_tui.games.super import SuperMove
from tictactoe_tui.ui.drawing.boxes import box_area
from tictactoe_tui.ui.drawing.charts import SIGN_COLOURS, draw_graph
from tictactoe_tui.ui.drawing.registry import DRAWINGS, drawing_for
from tictactoe_tui.ui.drawing.scene import Scene
from tictactoe_tui.ui.drawing.super import SCALES, draw_super
from tictactoe_tui.ui.palettes import PALETTES
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.terminal.glyphs import in_charset
from tictactoe_tui.ui.themes import theme_for
from tictactoe_tui.words.quantum import mark_name


def drawn(game, size=1, choice=0):
    drawing, moves = drawing_for(game.state.variant), game.state.legal_moves()
    scene = aimed_at(game, moves[choice]) if moves else Scene.of(game)
    return drawing.draw(scene, drawing.sizes[size])


@pytest.mark.parametrize("choice", [0, 1])
@pytest.mark.parametrize("size", range(len(drawing_for("quantum").sizes)))
def test_all_nine_marks_and_the_outcome_are_readable(size, choice):
    game = game_after("quantum", NINE_MARKS)
    canvas = drawn(game, size, choice)
    after = game.state.play(game.state.legal_moves()[choice])
    for box, piece in enumerate(after.pieces, 1):
        x, y, width, height = box_area(box, (canvas.width, canvas.height))
        rows = canvas.characters[y + 1 : y + height - 1]
        inside = "\n".join("".join(row[x + 1 : x + width - 1]) for row in rows)
        marks = [mark_name(mark.number) for mark in game.state.spooky if box in mark.boxes]
        assert sorted(re.findall("[XO][₁-₉]", inside)) == sorted(marks)
        assert re.findall(r"\[(..)\]", inside) == [mark_name(piece)]


def test_red_orange_and_plain_boxes_differ_without_colour():
    canvas = drawn(game_after("quantum", LOOP))
    width, height = canvas.width // 3, canvas.height // 3
    corners = [canvas.characters[y * height][x * width] for y in range(3) for x in range(3)]
    assert "".join(corners) == "╭╔╔╭┌╭╭╭╭"
    assert all(side in str(canvas) for side in "║╎│")


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_each_position_looks_different_from_the_last_without_colour_at_every_size(
    variant, tiebreak
):
    game = random_game(variant, tiebreak)
    for size in range(len(drawing_for(variant).sizes)):
        pictures = [str(drawn(game.at(ply), size)) for ply in range(game.ply + 1)]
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
            if not isinstance(position.last_move, Collapse):
                scenes += [replace(plain, last_move=None)]
            for size in drawing_for(variant).sizes[:7:2]:
                pictures = {str(drawing_for(variant).draw(scene, size)) for scene in scenes}
                assert len(pictures) == len(scenes), (position.moves, size)


@pytest.mark.parametrize("size", SCALES)
def test_where_to_play_shows_without_colour(size):
    for game in random_games("super", count=2):
        for state in game.states:
            canvas, scale = draw_super(Scene(state), size), SCALES[size]
            inviting = set()
            for move in starmap(SuperMove, product(range(1, 10), repeat=2)):
                x, y = scale.cell_corner(move)
                sign = canvas.characters[y + scale.cell_height // 2][x + scale.cell_width // 2]
                if sign in f"•{move.cell}":
                    inviting.add(move)
            assert inviting == set(state.legal_moves())
            assert ("╔" in str(canvas)) == (len(state.allowed_boards) == 1)


@pytest.mark.parametrize("size", SCALES)
def test_the_move_that_closed_a_board_stays_visible(size):
    assert "(X)" in str(draw_super(Scene.of(game_after("super", BOARD_WON)), size))


def test_the_graph_tells_the_three_errors_apart_without_colour():
    def axis(sign):
        move = SimpleNamespace(score_for_x=0, loss=1, is_error=True, sign=sign)
        return str(draw_graph([move] * 2, 2, (20, 5))).split("\n")[2]

    assert len({axis(sign) for sign in SIGN_COLOURS}) == 3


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
    # Braille has no stand-in: it is not drawn there at all, as test_threads shows.
    for character in ours - {"?", "×", *map(chr, range(0x2800, 0x2900))}:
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
