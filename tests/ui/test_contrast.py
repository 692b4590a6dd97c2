"""WCAG contrast of each pair of colours that is really drawn.

Screens are drawn once, in a palette that gives every role a colour of its own. That tells which
roles meet, and those pairs are then measured in every theme and depth.
"""

from dataclasses import replace

import pytest
from rich.color import Color
from rich.terminal_theme import TerminalTheme

from tests.support.driving import playing
from tests.support.matches import random_game
from tests.support.positions import BOARD_WON, DOUBLE_WIN, LOOP, RULES, game_after, saved
from tests.support.xterm import XTERM
from tests.ui.scenes import scenes_of
from tictactoe_tui.ui.dialogs import Dialog
from tictactoe_tui.ui.drawing.charts import SIGN_COLOURS
from tictactoe_tui.ui.drawing.registry import DRAWINGS
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.ui.themes import PALETTES, theme_for

TEXT, SHAPE, VISIBLE = 4.5, 3, 1.5
CHIPS = {"x_chip", "o_chip", "cursor", "hint", "played", "alarm"}
#: A box's number stands on the colour of its frame, and may be next to a chip.
FRAMES = {"red_line", "orange_line"}
PROBE = {role: (f"#{4 * n:02x}4080", 16, "black") for n, role in enumerate(PALETTES["dark"])}
ROLES = {shade[0]: role for role, shade in PROBE.items()}
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def needed(character):
    if character in "█▀▄■":
        return SHAPE
    is_line = "\u2500" <= character <= "\u259f" or "\u2800" <= character <= "\u28ff"
    return VISIBLE if is_line or character == "·" else TEXT


def demands(rows):
    """(ink, paper, least ratio), from rows of (character, ink, paper)."""
    for row in rows:
        beside = None
        for character, ink, paper in row:
            if character != " ":
                # The end of a scroll bar is a block in reverse.
                yield ink, paper, VISIBLE if paper == "faint" else needed(character)
            if beside and (paper in CHIPS) != (beside in CHIPS) and not FRAMES & {paper, beside}:
                chip, ground = (paper, beside) if paper in CHIPS else (beside, paper)
                yield chip, ground, SHAPE
            beside = paper


def luminance(rgb):
    linear = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb)
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def ratio(ink, paper):
    darker, lighter = sorted([luminance(ink), luminance(paper)])
    return (lighter + 0.05) / (darker + 0.05)


def too_faint(wanted):
    faults = set()
    sixteen = [tuple(bytes.fromhex(shade)) for shade in XTERM.values()]
    for theme in ("dark", "light", "colour-blind", "terminal"):
        is_own = theme == "terminal"
        for colours in ("true", "256", "16"):
            shades = theme_for(theme, colours).variables
            for page, text in ((BLACK, WHITE), (WHITE, BLACK)):
                xterm = TerminalTheme(page, text, sixteen[:8], sixteen[8:])
                for ink, paper, least in wanted:
                    a, b = (Color.parse(shades[r].removeprefix("ansi_")) for r in (ink, paper))
                    seen = ratio(a.get_truecolor(xterm), b.get_truecolor(xterm, foreground=False))
                    if seen < (min(least, SHAPE) if is_own else least):
                        faults.add(f"{theme} {colours}: {ink} on {paper} {seen:.2f} < {least}")
    return "\n".join(sorted(faults))


def test_the_measure_agrees_with_wcag():
    assert ratio(BLACK, WHITE) == pytest.approx(21)
    assert ratio((0x76, 0x76, 0x76), WHITE) == pytest.approx(4.54, abs=0.01)
    assert set(PALETTES) == {"dark", "light", "colour-blind", "terminal"}
    assert "dark true: faint on page" in too_faint({("faint", "page", TEXT)})


def test_boards():
    wanted = {(*colours, TEXT) for colours in SIGN_COLOURS.values()}
    games = [random_game(*rules, seed) for rules in RULES[::2] for seed in range(3)]
    for game in (*games, game_after("quantum", DOUBLE_WIN)):
        drawing = DRAWINGS[game.state.variant]
        for n, scene in enumerate(scenes_of(game)):
            size = drawing.sizes[n % min(len(drawing.sizes), 11)]
            canvas = drawing.draw(replace(scene, keypad=n % 7 == 0), size)
            wanted |= {*demands(zip(*canvas.row(y), strict=True) for y in range(canvas.height))}
    assert not (faults := too_faint(wanted)), faults


def cells_of(app):
    """Without what a dialog dims on purpose."""
    is_dialog = isinstance(app.screen, Dialog)
    area = app.screen.children[0].region if is_dialog else app.screen.region
    for strip in app.strips[area.y : area.bottom]:
        row = []
        for text, style, _ in strip.crop(area.x, area.right):
            assert not style.dim, text
            shades = (style.color, style.bgcolor)[:: -1 if style.reverse else 1]
            ink, paper = (shade and ROLES.get(shade.get_truecolor().hex) for shade in shades)
            assert paper, f"{text!r} is on a colour of no palette:\n{app.text}"
            assert ink or not text.strip(), f"{text!r} is in a colour of no palette:\n{app.text}"
            row += [(character, ink, paper) for character in text]
        yield row


#: A first screen, then keys to press or (in a tuple) words to wait for.
TOURS = {
    "menu": ("", "down", "enter", "down", "a", "down", "down", "down", "down", "down"),
    "settings": ("", "end", "up", "enter", "down down down"),
    "saved games": (OpenSavedGames(), "down", "down", "d", "n g", "slash z"),
    "analysis": (OpenSavedGames(), "s", "right", "end", "home 9", "enter", "escape p"),
    "super": (playing("super", BOARD_WON) + " --clock 0.1+30", "i i", ("★",), "?", "escape e", "r"),
    "quantum": (playing("quantum", LOOP), "2", "1", "a", ("Engine ·",), "?"),
    "double win": (playing("quantum", DOUBLE_WIN), "c c"),
    "review": (playing("classic", "1 2 5 3 9"), "v", ("Accuracy",), "v", "w", "right right", "end"),
    "progress": ("", "end", "up up enter", "right"),
    "study": ("study classic", "5 1 u 2", ("wins",), "tab", "!", "t"),
    "lesson": ("learn quantum", "1 2", "enter 1 3", "i", "i"),
    "teaching": ("classic --vs master --as o --aids coach --moves 1", "2", ("keeps it",), "u 5"),
    "puzzle": ("puzzle classic", "i", "i", "*"),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("tour", TOURS)
def test_screens(start, monkeypatch, tour, size):
    for moves in ("1 4 2 5 3", "1 4 2 5 9 6", "5"):
        saved("classic", moves)
    with monkeypatch.context() as patch:
        patch.setitem(PALETTES, "dark", PROBE)
        app = start(TOURS[tour][0], size)
        wanted = {*demands(cells_of(app))}
        for step in TOURS[tour][1:]:
            app.wait_for(*step) if isinstance(step, tuple) else app.press(step)
            wanted |= {*demands(cells_of(app))}
    assert not (faults := too_faint(wanted)), faults
