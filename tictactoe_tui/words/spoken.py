"""Shared words, made fit for a screen reader: no signs, and no talk of what a screen shows."""

import re
import unicodedata

from tictactoe_tui.text import printable

#: What the rules and lessons say about the screen, and what is said where there is none.
WITHOUT_A_SCREEN = {
    "a black square that counts": "which counts",
    "That is a gift, so the screen warns before you give it.": "That is a gift.",
    "Its two boxes turn red. The rest of the loop, and all that hangs from it, turns orange.": (
        "The whole loop then settles, with all that hangs from it."
    ),
    "picks a red box": "picks one of the closing pair's boxes",
    "Pick a box with the arrows and Enter. Then pick another.": "Type any two boxes, such as 1-9.",
    "the small number is": "the number is",
    "Pick box 2, then box 5.": "Type 2-5.",
    "The two boxes of your pair turn red, with double lines. The other box that the loop will "
    "settle turns orange, with dashes.": "Your mark must now settle in one of its two boxes.",
    "red box": "box",
    "Large pieces are classic": "Settled pieces are classic",
    " The marks in [ ] are the ones that stay.": "",
    "Switch boxes with an arrow, and watch box 1.": "Compare what each collapse puts in box 1.",
    "whose small numbers": "whose numbers",
    "Pick any cell with the arrows, and press Enter.": "Type any board and cell, such as 53.",
    ": the one in the double frame": "",
    " Before you commit, the ▼ sign shows where a cell would send them.": "",
    " Typing the cell's digit will do.": "",
    ", and shows one large X": "",
    " The line under the board warns you whenever your own move would give one.": "",
    "The black square is a cat's game": "That board is a cat's game",
    "Watch the ▼ sign as you move the cursor.": "Check the board that each cell points to.",
    "the board under the ▼ sign": "the board that your cell points to",
    "Look under the ▼ sign.": "Check the board that each cell points to.",
    "Any key tries again.": "Enter tries again.",
}
_SIGNS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789") | {ord("…"): "..."}


def spoken(text: str) -> str:
    """One line. Pictures go, in players' names too, and letters of any script stay."""
    for seen, heard in WITHOUT_A_SCREEN.items():
        text = text.replace(seen, heard)
    text = re.sub(r"(?<=\d)–(?=\d)", " to ", printable(text).translate(_SIGNS))
    words = "".join(c for c in text if c.isascii() or not _is_a_picture(c)).split()
    return re.sub(r" (?=[,.](?: |$))", "", " ".join(words))


def _is_a_picture(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sm", "Co")
