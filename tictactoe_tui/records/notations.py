"""Lists the notations of other programs and of forums."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from .tokens import Spelling, plain

_COMPASS = ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")
_POINT = f"({'|'.join(_COMPASS)})"
_LETTERS = "abcdefghi"


class Notation(NamedTuple):
    variant: str
    spelling: Spelling
    #: A note names the notation in these words. They are empty if it can mean only one thing.
    description: str = ""
    #: Digits are read in our own order, so the variant settles them. It does not settle letters.
    has_letters: bool = False
    #: If the moves come in a link, this field of the link holds them.
    link: str = ""
    #: An opening that matches this was meant so, even if our own notation can read it too.
    typical_opening: str = "(?!)"


def _by_compass(board: str, cell: str) -> str:
    return f"{_COMPASS.index(board) + 1}{_COMPASS.index(cell) + 1}"


def _by_letters(board: str, cell: str) -> str:
    return f"{_LETTERS.index(board) + 1}{_LETTERS.index(cell) + 1}"


def _by_column_and_row(letter: str, from_bottom: str) -> str:
    column, row = _LETTERS.index(letter), 9 - int(from_bottom)
    return f"{row // 3 * 3 + column // 3 + 1}{row % 3 * 3 + column % 3 + 1}"


def _by_index(index: str) -> str:
    return f"{int(index) // 9 + 1}{int(index) % 9 + 1}"


_PAIR, _BOARD_CELL = "{}-{}".format, "{}{}".format
_TWO_BOXES, _BOARD_THEN_CELL = "pairs of boxes", "digits for board, then cell"

#: Where a text is legal in two, the first is taken.
NOTATIONS = {
    "pairs": Notation(
        "quantum",
        Spelling("([1-9])(?:[,/]| ?& ?)([1-9])", _PAIR),
        _TWO_BOXES,
        typical_opening="[1-9],[1-9];? ?[1-9],[1-9]",
    ),
    "bracketed pairs": Notation(
        "quantum", Spelling(r"\( ?([1-9]) ?, ?([1-9]) ?\)", _PAIR), _TWO_BOXES
    ),
    "board-cell": Notation("super", Spelling("([1-9])-([1-9])", _BOARD_CELL), _BOARD_THEN_CELL),
    "board.cell": Notation("super", Spelling(r"([1-9])\.([1-9])", _BOARD_CELL), _BOARD_THEN_CELL),
    "board,cell": Notation("super", Spelling("([1-9])[,/]([1-9])", _BOARD_CELL), _BOARD_THEN_CELL),
    "compass": Notation("super", Spelling(f"{_POINT}[/-]{_POINT}", _by_compass)),
    "letters": Notation(
        "super",
        Spelling("([a-i])([a-i])", _by_letters),
        "letters a-i for board, then cell",
        has_letters=True,
    ),
    "UPGN": Notation(
        "super",
        Spelling("([a-i])([1-9])#?", _by_column_and_row),
        "UPGN: column, then row from the bottom",
        has_letters=True,
    ),
    "uttt.ai": Notation("super", Spelling("([0-7]?[0-9]|80)", _by_index), link="actions"),
    "uttt.org": Notation("super", Spelling("([1-9])-([1-9])", _BOARD_CELL), link="moves"),
}


def candidates(text: str) -> Iterator[tuple[Notation, str]]:
    """Yield each notation that `text` might be in, with its moves. A link is never fetched."""
    words = plain(text)
    for notation in NOTATIONS.values():
        if notation.link:
            if moves := _linked(text, notation.link):
                yield notation, moves
        elif re.search(notation.spelling.pattern, words, re.IGNORECASE):
            yield notation, text


def _linked(text: str, field: str) -> str:
    """Replace the link that opens `text` with its moves. Return "" if there is no such link."""
    link = re.match(r"(\s*)(\S+)(\s*(?:\*|1-0|0-1|1/2-1/2|½-½)\s*|\s*)$", text)
    found = re.findall(f"[?&]{field}=([^&#>)]*)", link[2]) if link else []
    if not (link and len(found) == 1):
        return ""
    return link[1] + re.sub("[XOxo]", r" \g<0> ", unquote_plus(found[0])) + link[3]
