"""Reads a list of moves as people type it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tictactoe_tui.games import IllegalMove
from tictactoe_tui.games.history import Game, Node
from tictactoe_tui.text import quoted

from .files import Unreadable

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a", " ")
)
_PIECE = re.compile(r"\{(?P<comment>[^}]*)\}|(?P<unclosed>\{)|[^{\n]+\n?|\n")
_WORD = re.compile(r"(?P<number>[0-9]{1,3}(?:\.+|\)))|[^ ,;]+")
_RESULTS = ("*", "1-0", "0-1", "1/2-1/2", "1⁄2-1⁄2")

#: What a variant's opening move looks like.
_OPENINGS = {"super": "[0-9]{2}", "quantum": "[0-9]-[0-9]", "classic": "[0-9]"}
#: Other spellings of a move, which are safe once the variant is known.
_RESPELLINGS = {"super": (r"^([0-9])-([0-9])$", r"\1\2")}


class Token(NamedTuple):
    #: 0 for text that is not from a file.
    line: int
    text: str
    is_comment: bool = False


def refusal(line: int, why: str) -> Unreadable:
    return Unreadable(f"line {line}: {why}" if line else why)


def tokens_in(text: str, line: int = 0) -> Iterator[Token]:
    """The moves and comments of `text`, which starts on `line`."""
    number: Token | None = None
    last_number = 0
    for piece in _PIECE.finditer(text):
        if piece["unclosed"]:
            raise refusal(line, "a comment opens with { and is never closed with }")
        if piece["comment"] is not None:
            yield Token(line, " ".join(piece["comment"].split()), is_comment=True)
        else:
            plain = " ".join(unicodedata.normalize("NFKC", piece[0]).translate(_PLAIN).split())
            for word in _WORD.finditer(re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])|(?<=@) ", _tight, plain)):
                if word["number"]:
                    if number:
                        raise _stray(number)
                    number = Token(line, word[0])
                    continue
                if number:
                    last_number, number = int(number.text.rstrip(".)")), None
                if word[0] not in _RESULTS:
                    yield Token(line, word[0])
        if line:
            line += piece[0].count("\n")
    if number and not (last_number and int(number.text.rstrip(".)")) == last_number + 1):
        raise _stray(number)


def _tight(spaced: re.Match[str]) -> str:
    return spaced[0].strip()


def _stray(number: Token) -> Unreadable:
    # Skipping it would silently lose the last move of "55 53."
    why = "could be a move or a move number: drop the dot, or add its move"
    return refusal(number.line, f"{quoted(number.text)} {why}")


def variant_of(opening: Token) -> str:
    for variant, shape in _OPENINGS.items():
        if re.fullmatch(shape, opening.text):
            return variant
    why = "a game opens like 53 (Super), 1-9 (Quantum) or 5 (Classic)"
    raise refusal(opening.line, f"move 1, {quoted(opening.text)}: {why}")


def play_tokens(game: Game, tokens: Iterator[Token]) -> Game:
    """`game` after the moves in `tokens`, with their comments."""
    respelling = _RESPELLINGS.get(game.state.variant)
    nodes, remarks = [game.node], [[game.node.comment]]
    for token in tokens:
        if token.is_comment:
            remarks[-1].append(token.text)
            continue
        if token.text.startswith("["):
            raise refusal(token.line, "a tag below the moves: a file holds one game, tags first")
        text = re.sub(*respelling, token.text) if respelling and "-" in token.text else token.text
        try:
            move = nodes[-1].state.parse_move(text)
        except IllegalMove as error:
            number = (0, *game.followed_by(nodes[1:]).numbers)[-1] + (not text.startswith("@"))
            where = f"move {max(number, 1)}, {quoted(token.text)}"
            raise refusal(token.line, f"{where}: {error}") from error
        nodes.append(Node(nodes[-1].state.play(move), move))
        remarks.append([])
    first, *rest = (
        node._replace(comment=" ".join(filter(None, texts))) if texts else node
        for node, texts in zip(nodes, remarks, strict=True)
    )
    return game.commented(first.comment).followed_by(rest)
