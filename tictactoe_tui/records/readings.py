"""Lists the notations of other programs and of forums, and chooses among the readings of moves."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from tictactoe_tui.games.history import Game
from tictactoe_tui.text import listed, quoted

from .movetext import Played, play_tokens, variant_of
from .source import Unreadable
from .tokens import Spelling, Token, plain, tokens_in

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


#: Two digits with a sign between them mean different things in different notations.
_AMBIGUOUS = "[1-9][-.,][1-9]"
_EXAMPLES = {"super": "53 38", "quantum": "1-9 2-5"}


class Attempt:
    """An attempt reads the moves in one way. With no `notation`, it uses our own."""

    def __init__(
        self,
        text: str,
        line: int,
        variant: str | None,
        start: Callable[[str], Game],
        notation: Notation | None = None,
    ) -> None:
        self._text, self._line, self.variant, self.notation = text, line, variant, notation
        self.played: Played | None = None
        self.error: Unreadable | None = None
        #: This counts the words that had the shape of a move, up to the first fault.
        self.moves_seen = 0
        try:
            self.variant = variant or variant_of(self.tokens())
            # If the tags do not suit our own reading, that is the fault to report.
            self.moves_seen = 0 if notation else len(text)
            game, self.moves_seen = start(self.variant), 0
            self.played = play_tokens(game, self._counted_tokens())
        except Unreadable as error:
            self.error = error

    def tokens(self) -> Iterator[Token]:
        return tokens_in(self._text, self._line, self.notation.spelling if self.notation else None)

    def _counted_tokens(self) -> Iterator[Token]:
        for token in self.tokens():
            if self.notation:
                self.moves_seen += bool(token.written)
            elif token.kind == "word":
                self.moves_seen += bool(re.fullmatch("[1-9](-?[1-9])?", token.text))
            yield token

    @property
    def rank(self) -> tuple[bool, bool, int]:
        if not self.played:
            return False, False, self.moves_seen
        opening = plain(self._text[:200])
        is_typical = self.notation and re.match(self.notation.typical_opening, opening)
        return True, not self.played.misnumbered, bool(is_typical)


def best_reading(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> tuple[Played, Attempt, list[str]]:
    """Return the moves, how they were read and notes on any doubt, or raise `Unreadable`."""
    ours = Attempt(text, line, variant, start)
    attempts = [ours]
    if not ours.played or (not variant and re.search(_AMBIGUOUS, plain(text))):
        attempts += _foreign_attempts(text, line, variant, start)
    best = max(attempts, key=lambda attempt: attempt.rank)
    name, notation = str(best.variant).capitalize(), best.notation
    if not best.played:
        guess = f" (read as {name})" if best.variant and not variant else ""
        if notation and notation.description:
            example = _EXAMPLES[notation.variant]
            guess = f" (read as {name}, in {notation.description}; we write moves like {example})"
        raise Unreadable(f"{best.error}{guess}") from best.error
    notes = [best.played.misnumbered] if best.played.misnumbered else []
    others = {
        str(attempt.variant): _described(attempt.played.game)
        for attempt in reversed(attempts)
        if attempt.played and not attempt.played.misnumbered and attempt.variant != best.variant
    }
    if others:
        flags = listed([f"--variant {other}" for other in others], "or")
        notes.append(
            f"read as {_described(best.played.game)}, but it is also {listed([*others.values()])}: "
            f"for that, use {flags}, or a Variant tag"
        )
    elif notation and notation.description and (notation.has_letters or not variant):
        move = next(token for token in best.tokens() if token.written)
        reading = f"{quoted(move.written)} was read as {name} {move.text}"
        notes.append(f"{reading}, in {notation.description}")
    return best.played, best, notes


def _foreign_attempts(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> Iterator[Attempt]:
    for notation, moves in candidates(text):
        if variant in (None, notation.variant):
            attempt = Attempt(moves, line, notation.variant, start, notation)
            if attempt.moves_seen:
                yield attempt


def _described(game: Game) -> str:
    opening = " ".join(map(str, game.moves[:3])) + ("..." if game.ply > 3 else "")
    return f"{game.state.variant.capitalize()} ({opening})"
