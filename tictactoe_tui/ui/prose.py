"""Words as Textual content. Nothing here is read as markup, so users' text stays text."""

import re

from textual.content import Content

from tictactoe_tui.match import Score
from tictactoe_tui.text import printable
from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from .drawing.scene import ink_of
from .terminal.glyphs import fitted

_PLAYER = re.compile(r"(\b[XO][₁-₉]?(?!\w))")
_TONES = {"plain": "muted", "good": "good", "warning": "orange", "news": "accent"}
NOTHING = Content("")


def inked(text: str, ink: str = "text", paper: str = "") -> Content:
    return Content.styled(text, f"${ink} on ${paper}" if paper else f"${ink}")


def prose(text: str, ink: str = "text") -> Content:
    """Style `text`, with each X and O in its player's colour."""
    parts = enumerate(_PLAYER.split(text))
    return NOTHING.join(inked(part, part[0].lower() if n % 2 else ink) for n, part in parts if part)


def key_hint(key: str, label: str) -> Content:
    return inked(key, "accent") + inked(f" {label}", "muted")


def remark_line(remark: Remark) -> Content:
    text = printable(remark.text)
    return prose(f"! {text}" if remark.tone == "warning" else text, _TONES[remark.tone])


def score_line(first: str, second: str, score: Score) -> Content:
    wins = inked(f" {score.x} – {score.o} ", "accent")
    drawn = inked(f" · {score.drawn} drawn" if score.drawn else "", "muted")
    return inked(fitted(first, 19)) + wins + inked(fitted(second, 19)) + drawn


def badge(status: Status) -> Content:
    paper = f"{ink_of(status.player)}_chip" if status.player else "cursor"
    return inked(f" {status.lead} ", "on_chip", paper)
