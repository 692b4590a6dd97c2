"""Splits a list of moves, as people type it, into moves and what stands around them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from tictactoe_tui.text import quoted

from .source import Unreadable
from .tags import RESULTS

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a", " ")
    # The pointer and the frame of our own move list, and the slash that ½ is made of.
    | {"▸": " ", "│": " ", "⁄": "/"}
)
_PIECE = re.compile(r"\{(?P<comment>[^}]*(?:\}\}[^}]*)*)\}|(?P<unclosed>\{)|[^{\n]+\n?|\n")
#: This matches PGN's numbered annotations, and the chess signs for who stands better.
_EVALUATION = r"(?:\$[0-9]{1,3}|\+/?[-=]|[-=]/?\+|[=±∓⩲⩱∞])(?![^ ,;()!?@$])"
_END = rf"(?:(?![^ ,;()!?@])|(?={_EVALUATION}))"
_LABEL = r"[XO][1-9]?(?:[:>]|(?= |$))"


class Spelling(NamedTuple):
    """How some notation writes a move."""

    pattern: str
    #: The same move in our notation, from the pattern's groups in lower case.
    ours: Callable[..., str]


class Token(NamedTuple):
    #: 0 for text that is not from a file.
    line: int
    text: str
    kind: Literal["word", "annotation", "comment", "result"] = "word"
    #: A move as it was written, if that is not `text`.
    written: str = ""
    #: The move number and the player that stood before a move, such as "3." and "X3".
    number: str = ""
    label: str = ""


def refusal(line: int, why: str) -> Unreadable:
    return Unreadable(f"line {line}: {why}" if line else why)


def stray(line: int, number: str) -> Unreadable:
    why = "could be a move or a move number: drop the dot, or number the moves from 1"
    return refusal(line, f"{quoted(number)} {why}")


def value_of(number: str) -> int:
    return int(number.rstrip(".)"))


def plain(text: str) -> str:
    """`text` on one line, with ordinary digits, dashes and spaces."""
    if not text.isascii():
        # One character at a time: sorting a long run of combining marks takes quadratic time.
        text = "".join(unicodedata.normalize("NFKC", character) for character in text)
    text = " ".join(text.translate(_PLAIN).split())
    return re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])|(?<=@) ", lambda gap: gap[0].strip(), text)


@cache
def _words(move: str, in_variation: bool, after_label: bool) -> re.Pattern[str]:
    # In a variation "95)" is a move and a bracket. In "X 55 O 53", 55 does not number O's move.
    number = [r"\.+", *[r"\)"] * (not in_variation), *[f"(?= {_LABEL})"] * (not after_label)]
    return re.compile(
        rf"(?P<result>\*|1-0|0-1|1/2-1/2){_END}|(?P<move>{move}){_END}"
        rf"|(?P<number>[0-9]{{1,3}}(?:{'|'.join(number)}))|(?P<label>{_LABEL})"
        rf"|(?P<annotation>[!?]+|{_EVALUATION})|[()]|>(?=@)|@?[^ ,;()!?@]+?{_END}|@",
        re.IGNORECASE | re.ASCII,
    )


def tokens_in(text: str, line: int = 0, spelling: Spelling | None = None) -> Iterator[Token]:
    """The moves, signs, brackets, comments and results of `text`, which starts on `line`."""
    pattern, number, label = spelling.pattern if spelling else "(?!)", "", ""
    last_number = depth = pending_line = 0
    for piece in _PIECE.finditer(text):
        if piece["unclosed"]:
            raise refusal(line, "a comment opens with { and is never closed with }")
        if piece["comment"] is not None:
            yield Token(line, " ".join(piece["comment"].replace("}}", "}").split()), "comment")
        words, place = plain(piece[0]) if piece["comment"] is None else "", 0
        while word := _words(pattern, depth > 0, bool(label)).search(words, place):
            said, place = word[0], word.end()
            is_move = bool(word["move"]) or not (word.lastgroup or said in "()")
            if label and not is_move:
                raise refusal(pending_line, f"{quoted(label)} has no move after it")
            if number and not (is_move or word["label"] or word["result"]):
                raise stray(pending_line, number)
            if word["number"]:
                number, pending_line = said, line
            elif word["label"]:
                label, pending_line = said, line
            elif word["result"]:
                if number and value_of(number) != last_number + 1:
                    raise stray(pending_line, number)
                number = ""
                # Elsewhere a star is a bullet, or only parts two moves.
                ends_a_game = word.start() and words.endswith("*")
                if said != "*" or ends_a_game or (words == "*" and piece[0].endswith("\n")):
                    yield Token(line, RESULTS[said], "result")
            elif word["annotation"]:
                yield Token(line, said, "annotation")
            elif said != ">":
                if number and not depth:
                    last_number = value_of(number)
                depth += (said == "(") - (said == ")")
                ours = _respelt(said, spelling) if spelling and word["move"] else said
                yield Token(line, ours, "word", said if word["move"] else "", number, label)
                number = label = ""
        if line:
            line += piece[0].count("\n")
    if label:
        raise refusal(pending_line, f"{quoted(label)} has no move after it")
    # Skipping it would silently lose the last move of "55 53."
    if number and not (last_number and value_of(number) == last_number + 1):
        raise stray(pending_line, number)


def _respelt(move: str, spelling: Spelling) -> str:
    parts = re.fullmatch(spelling.pattern, move.lower())
    assert parts
    return spelling.ours(*parts.groups())
