"""Paints a terminal's screen as an image. Needs Pillow and the DejaVu Sans Mono font."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 12, 24, 14
XTERM = {
    "black": "000000",
    "red": "cd0000",
    "green": "00cd00",
    "brown": "cdcd00",
    "blue": "0000ee",
    "magenta": "cd00cd",
    "cyan": "00cdcd",
    "white": "e5e5e5",
    "brightred": "ff0000",
    "brightgreen": "00ff00",
    "brightbrown": "ffff00",
    "brightmagenta": "ff00ff",
    "brightcyan": "00ffff",
    "brightwhite": "ffffff",
}
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}


@cache
def glyph(character, bold):
    mask = Image.new("L", (2 * WIDTH, HEIGHT))
    if character in BLOCKS:  # terminals draw these themselves, so that they meet exactly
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
    image = Image.new("RGB", size, colours(screen.buffer[0][0])[1])
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], MARGIN + x * WIDTH, MARGIN + y * HEIGHT
            ink, paper = colours(cell)
            image.paste(paper, (left, top, left + WIDTH, top + HEIGHT))
            if cell.data.strip():
                image.paste(ink, (left, top), glyph(cell.data, cell.bold))
    return image
