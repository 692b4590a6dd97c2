"""Reads a list of moves as people type it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.history import SIGNS, Game, Node
from tictactoe_tui.games.quantum import Collapse
from tictactoe_tui.text import listed, quoted

from .files import Unreadable

#: How deep variations nest. No game has so many moves, so every tree can be written within it.
MAX_DEPTH = 100

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a", " ")
)
_PIECE = re.compile(r"\{(?P<comment>[^}]*(?:\}\}[^}]*)*)\}|(?P<unclosed>\{)|[^{\n]+\n?|\n")
_NO_NUMBER = r"[()]|[!?]+|[^ ,;()!?]+"
_WORD = re.compile(rf"(?P<number>[0-9]{{1,3}}(?:\.+|\)))|{_NO_NUMBER}")
#: Here "95)" is a move and the end of the variation, and not a move number.
_WORD_IN_VARIATION = re.compile(rf"(?P<number>[0-9]{{1,3}}\.+)|{_NO_NUMBER}")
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
    """The moves, signs, brackets and comments of `text`, which starts on `line`."""
    number: Token | None = None
    last_number = depth = 0
    for piece in _PIECE.finditer(text):
        if piece["unclosed"]:
            raise refusal(line, "a comment opens with { and is never closed with }")
        if piece["comment"] is not None:
            comment = " ".join(piece["comment"].replace("}}", "}").split())
            yield Token(line, comment, is_comment=True)
        else:
            plain = " ".join(unicodedata.normalize("NFKC", piece[0]).translate(_PLAIN).split())
            plain, place = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])|(?<=@) ", _tight, plain), 0
            while word := (_WORD_IN_VARIATION if depth > 0 else _WORD).search(plain, place):
                place = word.end()
                if number and (word["number"] or word[0][0] in "()!?"):
                    raise _stray(number)
                if word["number"]:
                    number = Token(line, word[0])
                    continue
                if number and not depth:
                    last_number = int(number.text.rstrip(".)"))
                number = None
                depth += (word[0] == "(") - (word[0] == ")")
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


@dataclass(eq=False)
class _Draft:
    """A node that can still grow, so that reading a move rebuilds nothing."""

    node: Node
    parent: _Draft | None = None
    number: int = 0
    #: Of the least nested line that plays it. A variation may repeat a move of another line.
    depth: int = MAX_DEPTH
    remarks: list[str] = field(default_factory=list)
    children: dict[Move, _Draft] = field(default_factory=dict)

    def after(self, move: Move, depth: int) -> _Draft:
        if move not in self.children:
            known = next((child for child in self.node.children if child.move == move), None)
            node = known or Node(self.node.state.play(move), move)
            self.children[move] = _Draft(node, self, self.number + (not isinstance(move, Collapse)))
        child = self.children[move]
        child.depth = min(child.depth, depth)
        return child

    def finished(self) -> Node:
        drafts = sorted(self.children.values(), key=lambda draft: draft.depth)
        others = [child for child in self.node.children if child.move not in self.children]
        return self.node._replace(
            comment=" ".join(filter(None, [self.node.comment, *self.remarks])),
            children=(*(draft.finished() for draft in drafts), *others),
        )


def play_tokens(game: Game, tokens: Iterator[Token]) -> Game:
    """`game` after the main line of `tokens`, with their variations, signs and comments."""
    here = root = _Draft(game.node, number=(0, *game.numbers)[game.ply])
    #: For each open variation: its bracket, and the move that it is an alternative to.
    opened: list[tuple[Token, _Draft]] = []
    played: list[Move] = []
    #: Comments before the first move of a variation, which go with that move.
    early: list[str] = []
    has_move = False
    for token in tokens:
        if token.is_comment:
            (early if opened and not has_move else here.remarks).append(token.text)
        elif token.text == "(":
            if not (has_move and here.parent):
                raise refusal(token.line, "a variation in ( ) goes after the move that it replaces")
            if len(opened) == MAX_DEPTH:
                raise refusal(token.line, f"variations nest {MAX_DEPTH} deep at most")
            opened.append((token, here))
            here, has_move = here.parent, False
        elif token.text == ")":
            if not opened:
                raise refusal(token.line, "a ) closes no variation")
            if not has_move:
                raise refusal(token.line, "a variation in ( ) has no move in it")
            here = opened.pop()[1]
        elif token.text[0] in "!?":
            if not (has_move and token.text in SIGNS):
                why = f"a grade goes after a move, and is {listed([*SIGNS], 'or')}"
                raise refusal(token.line, f"{quoted(token.text)}: {why}")
            here.node = here.node._replace(sign=token.text)
        else:
            move = _move_in(token, here)
            here, has_move = here.after(move, len(opened)), True
            here.remarks += early
            early.clear()
            if not opened:
                played.append(move)
    if opened:
        raise refusal(opened[-1][0].line, "a variation opens with ( and is never closed with )")
    node = root.finished()
    return game.cut().commented(node.comment).continued(node.children).at(game.ply + len(played))


def _move_in(token: Token, before: _Draft) -> Move:
    if token.text.startswith("["):
        raise refusal(token.line, "a tag below the moves: a file holds one game, tags first")
    state = before.node.state
    respelling = _RESPELLINGS.get(state.variant)
    text = re.sub(*respelling, token.text) if respelling and "-" in token.text else token.text
    try:
        return state.parse_move(text)
    except IllegalMove as error:
        number = max(before.number + (not text.startswith("@")), 1)
        raise refusal(token.line, f"move {number}, {quoted(token.text)}: {error}") from error
