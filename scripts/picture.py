"""Paints a terminal's screen as an image. Needs Pillow and the DejaVu Sans Mono font."""

import unicodedata
from collections import Counter
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from tests.support.xterm import XTERM

WIDTH, HEIGHT, MARGIN = 12, 24, 14
#: Terminals draw these themselves, so that they meet exactly. From which row of pixels to which.
BLOCKS = {"▀": (0, HEIGHT // 2), "▔": (0, HEIGHT // 8)} | {
    block: (HEIGHT - HEIGHT * eighths // 8, HEIGHT) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)
}
#: The quarters that each of these fills, in reading order.
QUARTERS = {"▘": "0", "▝": "1", "▖": "2", "▗": "3", "▚": "03", "▞": "12"}
QUARTERS |= {"▛": "012", "▜": "013", "▙": "023", "▟": "123"}


@cache
def glyph(character, bold):
    mask = Image.new("L", (2 * WIDTH, HEIGHT))
    if character in QUARTERS:
        for row, column in (divmod(int(quarter), 2) for quarter in QUARTERS[character]):
            left, top = column * WIDTH // 2, row * HEIGHT // 2
            mask.paste(255, (left, top, left + WIDTH // 2, top + HEIGHT // 2))
        return mask
    if character in BLOCKS:
        mask.paste(255, (0, BLOCKS[character][0], WIDTH, BLOCKS[character][1]))
        return mask
    bold = bold and not unicodedata.name(character[0], "").startswith("BOX")
    font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20)
    ImageDraw.Draw(mask).text((0, 19), character, 255, font, anchor="ls")
    return mask


def colours(cell):
    ink, paper = (
        "#" + (default if name == "default" else XTERM.get(name, name))
        for name, default in ((cell.fg, "d0d0d0"), (cell.bg, "101010"))
    )
    return (paper, ink) if cell.reverse else (ink, paper)


def paint(screen):
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    # The first column is a margin in all but the smallest windows.
    papers = Counter(colours(screen.buffer[y][0])[1] for y in range(screen.lines))
    image = Image.new("RGB", size, papers.most_common(1)[0][0])
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], MARGIN + x * WIDTH, MARGIN + y * HEIGHT
            ink, paper = colours(cell)
            image.paste(paper, (left, top, left + WIDTH, top + HEIGHT))
            if cell.data.strip():
                image.paste(ink, (left, top), glyph(cell.data, cell.bold))
    return image
