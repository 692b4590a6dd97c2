"""What `FrameDiff` sends must draw the same as what it was given."""

import random

import pyte
import pytest
from rich.cells import cell_len

from tictactoe_tui.ui.terminal.output import FrameDiff

STYLES = {
    "true": ["38;2;1;2;3;48;2;9;9;9", "1;38;2;1;2;3;48;2;9;9;9", "38;2;7;0;0;48;2;0;0;7"],
    "256": ["38;5;75;48;5;233", "1;38;5;75;48;5;238", "38;5;218;48;5;233", "4;38;5;75;48;5;233"],
    "16": ["37;40", "96;40", "1;30;43", "39;49", "7;37;40", "40"],
    "none": ["", "1", "7", "1;7"],
}
WORDS = ["a", "ab", " ", "  ", "a b", "─┼", "X₁", "小", "a明", "e\u0301"]


def analyse_in_stages(screen):
    """A plain space has no ink to see, and nor has the second half of a wide character."""
    rows = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    return [
        [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in row]
        for row in rows
    ]


def random_row(rng, styles, width):
    runs = []
    while width:
        word = rng.choice([word for word in WORDS if cell_len(word) <= width])
        runs.append((rng.choice(styles), word))
        width -= cell_len(word)
    return runs


def random_frames(rng, styles, width, height):
    """As Textual sends them: rows or parts of rows, mostly as they were."""
    rows = [random_row(rng, styles, width) for _ in range(height)]
    changed = range(height)
    for number in range(25):
        lines = []
        for y in changed:
            first = rng.randrange(len(rows[y])) if number else 0
            if rng.random() < 0.6:
                span = sum(cell_len(word) for _, word in rows[y][first : first + 3])
                rows[y][first : first + 3] = random_row(rng, styles, span)
            first = rng.randint(0, first)
            x = sum(cell_len(word) for _, word in rows[y][:first])
            runs = (f"\x1b[{s}m{word}\x1b[0m" if s else word for s, word in rows[y][first:])
            lines.append(f"\x1b[{y + 1};{x + 1}H{''.join(runs)}")
        yield "\n".join(lines) + "\x1b[1;1H"
        changed = sorted(rng.sample(range(height), 2))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("colours", STYLES)
def test_shorter_output_draws_the_same(colours, seed):
    rng, frame_diff, saved = random.Random(seed), FrameDiff(), 0
    whole, short = pyte.Screen(1, 1), pyte.Screen(1, 1)
    for _ in range(4):
        width, height = rng.randint(8, 24), rng.randint(2, 5)
        for screen in (whole, short):
            screen.resize(height, width)
            screen.reset()
            screen.reset_mode(pyte.modes.DECAWM)  # as Textual does
        frame_diff.forget((width, height))
        for frame in random_frames(rng, STYLES[colours], width, height):
            shortened = frame_diff.shorten(frame)
            pyte.Stream(whole).feed(frame)
            pyte.Stream(short).feed(shortened)
            assert analyse_in_stages(short) == analyse_in_stages(whole)
            assert short.cursor.attrs == whole.cursor.attrs
            saved += len(frame) - len(shortened)
    assert saved > 0


def test_a_frame_is_sent_once_unless_the_terminal_may_have_lost_it():
    frame_diff, frame = FrameDiff(), "\x1b[2;3H\x1b[37;40mab\x1b[0m"
    assert [frame_diff.shorten(frame), frame_diff.shorten(frame)] == [frame, ""]
    frame_diff.forget()
    assert frame_diff.shorten(frame) == frame


@pytest.mark.parametrize("output", ["\x1b[?25l", "\x1b]52;c;YQ==\a", "\x1b[1;1Hab\x1b[K", "a\n"])
def test_what_it_does_not_understand_passes_unchanged(output):
    frame_diff = FrameDiff()
    assert [frame_diff.shorten(output), frame_diff.shorten(output)] == [output, output]


@pytest.mark.parametrize("after", ["\x1b[1;1H   ", "\x1b[1;1H \x1b[1;2H  "])
def test_the_cell_beside_an_erased_block_is_drawn_again(after):
    frame_diff = FrameDiff()
    frame_diff.shorten("\x1b[1;1H█  ")
    assert frame_diff.shorten(after) == "\x1b[1;1H  "
