"""Quantum's threads, followed on the canvas as an eye would follow them."""

import re
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest

from tests.support.driving import playing
from tests.support.positions import LOOP, NINE_MARKS, game_after, random_games
from tests.ui.scenes import aimed_at, scenes_of
from tictactoe_tui.games.quantum import Collapse
from tictactoe_tui.ui.drawing.boxes import GRIDS
from tictactoe_tui.ui.drawing.canvas import Canvas
from tictactoe_tui.ui.drawing.quantum import _QuantumPainter, draw_quantum
from tictactoe_tui.ui.drawing.scene import Cursor, Scene, spot_of
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.themes import BOLD_INKS, STANDING_OUT
from tictactoe_tui.words.quantum import mark_name

AT_80_BY_24 = (49, 20)
LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
#: The two ways in which each character leads.
WAYS = {
    character: ways
    for characters, ways in {
        "─━╌": {LEFT, RIGHT},
        "│┃╎": {UP, DOWN},
        "╭┏": {RIGHT, DOWN},
        "╮┓": {LEFT, DOWN},
        "╰┗": {RIGHT, UP},
        "╯┛": {LEFT, UP},
    }.items()
    for character in characters
}
FRAMES = " ·━┃┏┓┗┛═║╔╗╚╝▛▜▙▟▔▁▏▕█"


class Picture:
    """A drawn scene, with the cells of its marks and of its threads."""

    def __init__(self, scene, size):
        #: The mark's number and the box, by cell.
        self.marks, draw_mark = {}, _QuantumPainter._draw_mark

        def noting(painter, mark, box, place):
            self.marks |= dict.fromkeys(place.cells(), (mark.number, box))
            draw_mark(painter, mark, box, place)

        routed = []

        def skipping(canvas, cells, *_, **__):
            routed.extend(cells[1:-1])

        with (
            patch.object(Canvas, "line", skipping),
            patch.object(_QuantumPainter, "_draw_mark", noting),
        ):
            self.bare = draw_quantum(scene, size)
        self.canvas = draw_quantum(scene, size)
        self.cells = {(x, y): self.canvas.characters[y][x] for x, y in routed}

    def follow(self, cell, way):
        """The cell that a thread points at in the end. It goes straight on under another."""
        while (cell := (cell[0] + way[0], cell[1] + way[1])) in self.cells:
            ways, back = WAYS[self.cells[cell]], (-way[0], -way[1])
            if back in ways:
                (way,) = ways - {back}
            else:
                assert ways in ({LEFT, RIGHT}, {UP, DOWN}), f"it runs into a bend:\n{self.canvas}"
        return cell

    def joined(self):
        """The numbers of the marks that threads join. Each must join the two of one pair."""
        found, shown = set(), f"\n{self.canvas}"
        for (x, y), character in self.cells.items():
            ends = [self.marks.get(self.follow((x, y), way)) for way in WAYS[character]]
            assert all(ends), f"a thread ends at no mark:{shown}"
            (number, box), (other, other_box) = ends
            assert (number == other, box != other_box) == (True, True), shown
            found.add(number)
            for dx in (-1, 1):
                is_its_end = (dx, 0) in WAYS[character]
                assert is_its_end or (x + dx, y) not in self.marks, f"it brushes a mark:{shown}"
        return found


@pytest.mark.parametrize("size", GRIDS)
def test_every_thread_joins_one_pair_and_few_are_left_out(size):
    pairs = drawn = 0
    for game in random_games("quantum", count=12 if size[1] < 32 else 3):
        for position in map(game.at, range(game.ply + 1)):
            pairs += len(position.state.spooky)
            drawn += len(Picture(Scene.of(position), size).joined())
    assert drawn >= (0.97 if GRIDS[size].has_rims else 0.5) * pairs


@pytest.mark.parametrize("size", GRIDS)
def test_in_no_scene_does_a_thread_cover_anything_or_seem_to_end_elsewhere(size):
    games = [*random_games("quantum", count=2 if size[1] < 32 else 1)]
    games += [game_after("quantum", f"{NINE_MARKS} @1")] * (size[1] < 32)
    for n, game in enumerate(games):
        for scene in scenes_of(game):
            picture = Picture(replace(scene, keypad=n % 2, tints=n < 1), size)
            settled = scene.before if scene.frame else scene.state
            pieces = [GRIDS[size].area(box) for box in range(1, 10) if settled.pieces[box - 1]]
            assert picture.cells.keys().isdisjoint(c for area in pieces for c in area.cells())
            assert picture.cells.keys().isdisjoint(picture.marks)
            for x, y in picture.cells:
                assert picture.bare.characters[y][x] in FRAMES, f"\n{picture.canvas}"
                assert picture.bare.papers[y][x] not in STANDING_OUT, f"\n{picture.canvas}"
            picture.joined()


@pytest.mark.parametrize("size", [*GRIDS][:8])
def test_the_loop_is_drawn_whole_and_thick(size):
    scene = Scene.of(game_after("quantum", "1-3 7-9 3-5 5-6 1-5"))
    picture = Picture(scene, size)
    assert picture.joined() >= {1, 3, 5}
    thick = {picture.canvas.inks[y][x] for (x, y), c in picture.cells.items() if c in "━┃┏┓┗┛"}
    assert thick == {"x"}


def chips(canvas):
    """The marks that are filled in, which shows without colour too."""
    rows = (
        "".join(
            c if paper in STANDING_OUT else " " for c, _, paper in zip(*canvas.row(y), strict=True)
        )
        for y in range(canvas.height)
    )
    return sorted(re.findall("[XOxo][₁-₉]", "\n".join(rows)))


def test_the_pairs_at_the_cursor_stand_out_or_else_the_last_move():
    scene = Scene.of(game_after("quantum", "1-2 4-5 4-7 8-9"))
    for box, wanted in {1: {1}, 4: {2, 3}, 8: {4}, 3: {4}, None: {4}}.items():
        canvas = draw_quantum(replace(scene, cursor=box and Cursor(spot_of(box))), AT_80_BY_24)
        cells = (cell for y in range(canvas.height) for cell in zip(*canvas.row(y), strict=True))
        bold = {" ₁₂₃₄".index(c) for c, ink, _ in cells if c in "₁₂₃₄" and ink in BOLD_INKS}
        assert bold == wanted
        assert chips(canvas) == (["O₄", "O₄"] if 4 in wanted else [])


@pytest.mark.parametrize("size", [*GRIDS][:9])
def test_half_a_move_follows_the_cursor_and_moves_no_other_mark(size):
    scene = Scene.of(game_after("quantum", "1-2 2-3 7-8"))

    def marks(canvas):
        rows = enumerate(str(canvas).split("\n"))
        return {(m.start(), y, m[0]) for y, row in rows for m in re.finditer("[XO][₁-₉]", row)}

    for picked, aim in product((1, 5), range(1, 10)):
        canvas = draw_quantum(replace(scene, cursor=Cursor(spot_of(aim), picked)), size)
        assert chips(canvas) == ["o₄"] * len({picked, aim})
        assert marks(canvas) == marks(draw_quantum(scene, size))


@pytest.mark.parametrize("box", [1, 2])
@pytest.mark.parametrize("size", [*GRIDS][:-1])  # the largest has room for nine marks in blocks
def test_all_nine_marks_and_the_outcome_are_readable(size, box):
    game = game_after("quantum", NINE_MARKS)
    canvas, after = (
        draw_quantum(aimed_at(game, Collapse(box)), size),
        game.state.play(Collapse(box)),
    )
    assert chips(canvas) == sorted(map(mark_name, after.pieces))
    for number, piece in enumerate(after.pieces, 1):
        x, y, width, height = GRIDS[size].area(number)
        inside = Canvas(width, height)
        for row in range(height):
            inside.characters[row], inside.inks[row], inside.papers[row] = (
                part[x : x + width] for part in canvas.row(y + row)
            )
        names = [mark_name(mark.number) for mark in game.state.marks_in(number)]
        assert sorted(re.findall("[XO][₁-₉]", str(inside))) == sorted(names)
        assert chips(inside) == [mark_name(piece)]


def test_no_bracket_is_drawn():
    for scene in (scene for game in random_games("quantum", count=3) for scene in scenes_of(game)):
        assert not re.search(r"[][()‹›]", str(draw_quantum(scene, AT_80_BY_24)))


@pytest.mark.parametrize(("charset", "thread"), [("ascii", "=+"), ("console", "═+")])
def test_a_poor_terminal_has_threads_too(start, charset, thread):
    text = start(playing("quantum", LOOP), terminal=Terminal("16", charset)).text
    assert re.search(f"X3 {thread} X3", text)
