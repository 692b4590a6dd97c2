import re
from dataclasses import replace
from itertools import product

import pytest

from tests.support.driving import playing
from tests.support.positions import LOOP, NINE_MARKS, game_after, random_games, saved
from tests.ui.scenes import aimed_at, scenes_of
from tictactoe_tui.games.quantum import Spooky
from tictactoe_tui.ui.drawing.boxes import SIZES, box_area
from tictactoe_tui.ui.drawing.cursor import Cursor, spot_of
from tictactoe_tui.ui.drawing.quantum import draw_quantum
from tictactoe_tui.ui.drawing.scene import Scene
from tictactoe_tui.ui.drawing.threads import cell_of, lay_out
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.terminal.glyphs import in_charset
from tictactoe_tui.words.quantum import mark_name

BRAILLE = re.compile("[\u2800-\u28ff]")
AT_80_BY_24, AT_120_BY_36 = (48, 18), (78, 30)
POOR = pytest.mark.parametrize("charset", ["ascii", "console"])


def dots_in(canvas):
    """The number of dots in each cell that has any."""
    return {
        (x, y): (ord(character) - 0x2800).bit_count()
        for y, row in enumerate(canvas.characters)
        for x, character in enumerate(row)
        if BRAILLE.match(character)
    }


def gap(cells, chip):
    return min(max(abs(x - a), abs(y - b)) for (x, y), (a, b) in product(cells, chip.cells))


@pytest.mark.parametrize("size", [AT_80_BY_24, AT_120_BY_36])
def test_threads_reach_both_marks_and_seldom_pass_behind_another(size):
    pairs = behind = 0
    for state in (state for game in random_games("quantum", count=60) for state in game.states):
        chips, threads = lay_out(state.spooky, state.pieces, size, None)
        drawn = dots_in(draw_quantum(Scene(state), size))
        for number, boxes in state.spooky:
            path = set(map(cell_of, threads[number]))
            is_behind = any(path & chip.cells for (n, _), chip in chips.items() if n != number)
            for box in boxes:
                assert gap(path & drawn.keys(), chips[number, box]) == 1, state
            pairs += 1
            behind += is_behind
    assert behind / pairs <= 0.02


@pytest.mark.parametrize("size", SIZES[:7])
def test_the_pending_thread_follows_the_cursor(size):
    scene = Scene.of(game_after("quantum"))
    for picked, aim in product((1, 5), range(1, 10)):
        canvas = draw_quantum(replace(scene, cursor=Cursor(spot_of(aim), picked)), size)
        if aim == picked:
            assert not dots_in(canvas)
            continue
        chips = lay_out((), scene.state.pieces, size, Spooky(1, (picked, aim))).chips
        for box in (picked, aim):
            x, y, width, height = box_area(box, size)
            rows = canvas.characters[y : y + height]
            assert any("X₁?" in "".join(row[x : x + width]) for row in rows)
            assert gap(dots_in(canvas), chips[1, box]) <= 1


def test_a_pending_pair_moves_no_other_mark():
    state = game_after("quantum", "1-2 2-3 1-5").state
    settled = lay_out(state.spooky, state.pieces, AT_80_BY_24, None)
    pending = lay_out(state.spooky, state.pieces, AT_80_BY_24, Spooky(4, (1, 2)))
    assert settled.chips.items() < pending.chips.items()


def test_a_loop_stands_out_without_colour():
    state = game_after("quantum", "1-3 7-9 1-3").state
    dots = dots_in(draw_quantum(Scene(state), AT_80_BY_24))

    def weight(number):
        path = map(cell_of, lay_out(state.spooky, state.pieces, AT_80_BY_24, None).threads[number])
        counts = [dots[cell] for cell in set(path) if cell in dots]
        return sum(counts) / len(counts)

    assert min(weight(1), weight(3)) > 1.5 * weight(2)


def test_threads_cover_no_word_or_mark():
    for scene in (scene for game in random_games("quantum", count=5) for scene in scenes_of(game)):
        bare = str(draw_quantum(replace(scene, threads=False), AT_80_BY_24))
        assert not BRAILLE.search(bare)
        words = re.compile(r"[\w★█▀▄()\[\]»«?!]")
        assert words.findall(str(draw_quantum(scene, AT_80_BY_24))) == words.findall(bare)


def test_the_partners_of_the_box_at_the_cursor_are_marked():
    game = game_after("quantum", "1-2 4-5 7-8")
    scene = replace(aimed_at(game, game.last_move), cursor=Cursor(spot_of(4)))
    assert re.findall("»(..)«", str(draw_quantum(scene, AT_80_BY_24))) == ["O₂"]


def assert_links_are_listed(app, charset):
    assert not BRAILLE.search(app.text)
    assert app.game.state.spooky
    for number, (low, high) in app.game.state.spooky:
        name = mark_name(number)
        either = (f"{low} -{name}- {high}", f"{high} -{name}- {low}")
        shown = in_charset(app.text, charset)
        assert any(in_charset(link, charset) in shown for link in either), app.text


@POOR
@pytest.mark.parametrize("moves", ["1-2 2-3", LOOP, NINE_MARKS, "1-2 3-4 5-6 7-8"])
def test_links_are_listed_in_a_game(start, charset, moves):
    app = start(playing("quantum", moves), terminal=Terminal("16", charset))
    assert_links_are_listed(app, charset)
    assert not BRAILLE.search(app.press("?"))


@POOR
def test_links_are_listed_in_lessons_puzzles_and_on_the_analysis_board(start, charset):
    terminal = Terminal("16", charset)
    lesson = start("learn quantum", terminal=terminal)
    for _ in range(4):
        lesson.press("n")
        assert_links_are_listed(lesson, charset)
    assert_links_are_listed(start("puzzle quantum", terminal=terminal), charset)
    saved("quantum", LOOP)
    app = start(OpenSavedGames(), terminal=terminal)
    assert not BRAILLE.search(app.text)
    for keys in ("s a", "v home right right"):
        app.press(keys)
        assert_links_are_listed(app, charset)


@POOR
def test_no_picture_of_the_menus_has_braille(start, charset):
    saved("quantum", LOOP)
    app = start(size=(120, 36), terminal=Terminal("16", charset))
    for key in ["down"] * 10 + ["home", "down", "down", "enter"]:
        assert not BRAILLE.search(app.press(key))


def test_links_are_listed_whole_or_not_at_all(start):
    app = start("learn quantum", terminal=Terminal("16", "ascii"))
    app.press("n n n n 3")
    assert "The physics" in app.text
    assert "Links" not in app.text or app.text.count("-X5-") == 1
    app.resize(120, 36)
    assert_links_are_listed(app, "ascii")


def test_threads_take_the_place_of_the_list(start):
    text = start(playing("quantum", LOOP)).text
    assert BRAILLE.search(text)
    assert "Links" not in text
