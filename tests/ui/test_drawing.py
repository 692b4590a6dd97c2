import re
from dataclasses import replace
from pathlib import Path

import pytest
from rich.color import Color

import tictactoe_tui
from tests.support.matches import random_game
from tests.support.positions import LOOP, NINE_MARKS, RULES, game_after
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.ui.boards.scene import Scene
from tictactoe_tui.ui.boards.table import DRAWINGS
from tictactoe_tui.ui.palettes import PALETTES
from tictactoe_tui.ui.terminal.glyphs import in_charset
from tictactoe_tui.ui.themes import theme_for
from tictactoe_tui.ui.variants import VIEWS


def drawn(game, size=1):
    board = VIEWS[game.state.variant].board(game, Settings())
    cursor = None if game.state.outcome else board.home(game.state, None)
    return board.drawing.draw(
        replace(Scene.of(game), cursor=cursor, live=bool(cursor)), board.drawing.sizes[size]
    )


@pytest.mark.parametrize("size", range(len(DRAWINGS["quantum"].sizes)))
def test_all_nine_marks_are_readable_in_one_box(size):
    canvas = drawn(game_after("quantum", NINE_MARKS), size)
    rows = str(canvas).split("\n")[: canvas.height // 3 - 1]
    box = "\n".join(row[: canvas.width // 3] for row in rows)
    assert re.findall("[XO][₁-₉]", box) == ["X₁", "O₂", "X₃", "O₄", "X₅", "O₆", "X₇", "O₈", "X₉"]


def test_red_orange_and_plain_boxes_differ_without_colour():
    canvas = drawn(game_after("quantum", LOOP))
    width, height = canvas.width // 3, canvas.height // 3
    sides = [canvas.characters[y * height + 2][x * width] for y in range(3) for x in range(3)]
    assert "".join(sides) == "│║║│╎││││"


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_each_position_looks_different_from_the_last_without_colour_at_every_size(
    variant, tiebreak
):
    game = random_game(variant, tiebreak)
    for size in range(len(DRAWINGS[variant].sizes)):
        pictures = [str(drawn(game.at(ply), size)) for ply in range(game.ply + 1)]
        assert len(set(pictures)) == len(pictures)


@pytest.mark.parametrize("colours", ["true", "256", "16"])
@pytest.mark.parametrize("theme", PALETTES)
def test_nothing_is_drawn_in_the_colour_of_its_background(theme, colours):
    shades, pairs = theme_for(theme, colours).variables, set()
    for variant, tiebreak in RULES:
        game = random_game(variant, tiebreak)
        for ply in range(0, game.ply + 1):
            canvas = drawn(game.at(ply))
            for row in zip(canvas.characters, canvas.inks, canvas.papers, strict=True):
                pairs |= {cell[1:] for cell in zip(*row, strict=True) if cell[0] != " "}
    assert [(a, b) for a, b in pairs if shades[a] == shades[b].replace("bright_", "")] == []
    assert shades["red"] != shades["orange"]


@pytest.mark.parametrize("theme", PALETTES)
def test_words_have_enough_contrast(theme):
    def luminance(role):
        channels = Color.parse(PALETTES[theme][role][0]).triplet.normalized
        return 0.05 + sum(
            w * c**2.2 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)
        )

    for ink in ("text", "muted", "accent", "good", "x", "o", "red", "orange"):
        darker, lighter = sorted([luminance(ink), luminance("page")])
        assert lighter / darker >= 4.5, ink


def test_every_character_that_we_draw_has_a_stand_in():
    package = Path(tictactoe_tui.__file__).parent
    files = [
        *package.glob("ui/**/*.py"),
        *package.glob("coach/**/*.json"),
        *package.glob("cli/*.py"),
        *package.glob("words/*.py"),
        *package.glob("coach/*.py"),
        *package.glob("tables/*.py"),
    ]
    ours = {c for path in files if path.name != "glyphs.py" for c in path.read_text("utf-8")}
    for character in ours - {"?", "×"}:
        plain, console = in_charset(character, "ascii"), in_charset(character, "console")
        assert plain.isascii()
        assert plain != "?", character
        assert console in "←↑↓→►◄▼▲•" or console.encode("cp437")
