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
    # Our own move list has a pointer and a frame, and ½ is normalised with a fraction slash.
    | {"▸": " ", "│": " ", "⁄": "/"}
)
_PIECE = re.compile(r"\{(?P<comment>[^}]*(?:\}\}[^}]*)*)\}|(?P<unclosed>\{)|[^{\n]+\n?|\n")
#: This matches PGN's numbered annotations, and the chess signs for who stands better.
_EVALUATION = r"(?:\$[0-9]{1,3}|\+/?[-=]|[-=]/?\+|[=±∓⩲⩱∞])(?![^ ,;()!?@$])"
_END = rf"(?:(?![^ ,;()!?@])|(?={_EVALUATION}))"
_LABEL = r"[XO][1-9]?(?:[:>]|(?= |$))"


class Spelling(NamedTuple):
    """A spelling says how some notation writes a move."""

    pattern: str
    #: This writes the move in our notation, given the pattern's groups in lower case.
    ours: Callable[..., str]


class Token(NamedTuple):
    #: This is 0 if messages should cite no line.
    line: int
    text: str
    kind: Literal["word", "annotation", "comment", "result"] = "word"
    #: A move in another notation is kept here as it was written.
    written: str = ""
    #: These are the move number and the player that stood before a move, such as "3." and "X3".
    number: str = ""
    label: str = ""


def error_at(line: int, why: str) -> Unreadable:
    return Unreadable(f"line {line}: {why}" if line else why)


def ambiguous_number(line: int, number: str) -> Unreadable:
    why = "could be a move or a move number: drop the dot, or number the moves from 1"
    return error_at(line, f"{quoted(number)} {why}")


def number_value(number: str) -> int:
    return int(number.rstrip(".)"))


def plain(text: str) -> str:
    """Put `text` on one line, with ordinary digits, dashes and spaces."""
    if not text.isascii():
        # Characters go singly, since sorting a run of combining marks takes quadratic time.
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
    """Yield the moves, signs, brackets, comments and results of `text`, which starts on `line`."""
    pattern, number, label = spelling.pattern if spelling else "(?!)", "", ""
    last_number = depth = pending_line = 0
    for piece in _PIECE.finditer(text):
        if piece["unclosed"]:
            raise error_at(line, "a comment opens with { and is never closed with }")
        if piece["comment"] is not None:
            yield Token(line, " ".join(piece["comment"].replace("}}", "}").split()), "comment")
        words, place = plain(piece[0]) if piece["comment"] is None else "", 0
        while word := _words(pattern, depth > 0, bool(label)).search(words, place):
            written, place = word[0], word.end()
            is_move = bool(word["move"]) or not (word.lastgroup or written in "()")
            if label and not is_move:
                raise error_at(pending_line, f"{quoted(label)} has no move after it")
            if number and not (is_move or word["label"] or word["result"]):
                raise ambiguous_number(pending_line, number)
            if word["number"]:
                number, pending_line = written, line
            elif word["label"]:
                label, pending_line = written, line
            elif word["result"]:
                if number and number_value(number) != last_number + 1:
                    raise ambiguous_number(pending_line, number)
                number = ""
                # Elsewhere a star is a bullet, or only parts two moves.
                ends_a_game = word.start() and words.endswith("*")
                if written != "*" or ends_a_game or (words == "*" and piece[0].endswith("\n")):
                    yield Token(line, RESULTS[written], "result")
            elif word["annotation"]:
                yield Token(line, written, "annotation")
            elif written != ">":
                if number and not depth:
                    last_number = number_value(number)
                depth += (written == "(") - (written == ")")
                ours = _in_our_notation(written, spelling) if spelling and word["move"] else written
                yield Token(line, ours, "word", written if word["move"] else "", number, label)
                number = label = ""
        if line:
            line += piece[0].count("\n")
    if label:
        raise error_at(pending_line, f"{quoted(label)} has no move after it")
    # Skipping a last number would silently lose the last move of "55 53."
    if number and not (last_number and number_value(number) == last_number + 1):
        raise ambiguous_number(pending_line, number)


def _in_our_notation(move: str, spelling: Spelling) -> str:
    parts = re.fullmatch(spelling.pattern, move.lower())
    assert parts
    return spelling.ours(*parts.groups())
