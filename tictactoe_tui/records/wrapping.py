"""Removes what surrounds a record from a chat or a page: quoting, fences and a title."""

import re

from tictactoe_tui.text import quoted

from .source import Unreadable
from .tokens import error_at, plain, tokens_in

QUOTES = "\"'“”„‟‘’‚«»″"
_GAP = r"[^\S\n]"
#: A comment may hold "{" and "}}". A "{" on a later line is taken to open another comment, so that
#: a stray brace in a title does not swallow the record.
_COMMENT = r"\{[^}\n]*(?:\}\}[^}\n]*)*(?:[^{}]*(?:\}\}[^{}]*)*\})?"
#: Comments and the values of tags are matched only so that they are left alone.
_WRAPPING = rf"""(?imx)
    (?P<kept>{_COMMENT}|(?<!\\)"[^"\\\n]*(?:\\.[^"\\\n]*)*")
  | ^(?:>|{_GAP})*(?:```|~~~)(?:[a-z]{{3,12}}|md|sh)?{_GAP}*$
  | ^(?:>|{_GAP})*`*(?:
        moves{_GAP}*:
      | (?P<name>tie[-_]?break|variant(?=\W*(?:super|ultimate|quantum|classic)\b)
          |result(?=\W*(?:[xo]|draw|1-0|0-1|1/2-1/2){_GAP}*$))
        {_GAP}*[:=]{_GAP}*"?(?P<value>[\w/-]+)"?`*{_GAP}*$
    )
  | ^{_GAP}*>(?:>|{_GAP})*
  | `+
"""
#: This roughly matches a move in any notation.
_MOVE = r"@?[1-9](?:[-.,/&]?[1-9])?|[a-i][a-i1-9]|[nsewc]{1,2}/[nsewc]{1,2}"
_TAG_LIKE = r"(?i)\b(?:tie[- ]?break|(?:variant|position)\s*[:=])"
_LINK = r"[?&](?:actions|moves)="


def unwrapped(text: str) -> str:
    """Remove quoting and fences, but no line. A line like `Tiebreak: draw` becomes a tag."""
    text = _out_of_quotes(text)
    if not any(sign in text for sign in "`~>:="):
        return text
    return re.sub(
        _WRAPPING,
        lambda part: (
            part["kept"] or (f'[{part["name"]} "{part["value"]}"]' if part["name"] else " ")
        ),
        text,
    )


def _out_of_quotes(text: str) -> str:
    """Drop the quotation marks round a whole record."""
    record = text.strip()
    if len(record) < 2 or record[0] not in QUOTES or record[-1] not in QUOTES:
        return text
    inside = record[1:-1]
    if re.search(r'\[\w+ ""\w', inside):
        inside = inside.replace('""', '"')  # A spreadsheet doubles the quotes within a cell.
    return text[: text.index(record[0])] + inside


def without_quotes(moves: str) -> str:
    """Drop the quotation marks round moves, and leave those in comments."""
    if not any(mark in moves for mark in QUOTES):
        return moves
    comment = r"\{[^}]*(?:\}\}[^}]*)*\}?"
    opening, closing = rf"(?<![^\s,;])[{QUOTES}]+", rf"(?<![{QUOTES}])[{QUOTES}]+(?![^\s,;])"
    return re.sub(f"({comment})|{opening}|{closing}", lambda part: part[1] or "", moves)


def title_end(text: str) -> int:
    """Find the end of the prose that stands above moves with no tags, or before a link."""
    end = 0
    for line in text.split("\n"):
        if link := re.search(_LINK, line):
            return end + line.rfind(" ", 0, link.start()) + 1
        if line.strip() and not _is_prose(line):
            return end
        end += len(line) + 1
    return 0


def _is_prose(line: str) -> bool:
    words = plain(line)
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", words):
        return True
    opens_like_moves = re.match(
        rf"(?i)[\[(]|(?:{_MOVE}|[0-9]{{1,3}}|[xo][1-9]?(?! [a-z]{{3}}))(?!\w)", words
    )
    has_a_word = re.search(r"[^\W\d]{3}|[^\W\x00-\u024f]", words)
    return bool(has_a_word) and not opens_like_moves and "{" not in words


def title_in(text: str, cite_lines: bool) -> str:
    """Return `text` as a comment, or raise `Unreadable` if a line of it is moves."""
    for number, line in enumerate(text.split("\n"), 1):
        if _reads_as_moves(line):
            why = "reads as moves, but moves go together, below any tags"
            raise error_at(number if cite_lines else 0, f"{quoted(line.strip())} {why}")
    return " ".join(re.sub("[{}]", " ", text).split())


def _reads_as_moves(line: str) -> bool:
    """Tell moves from a title, even one that is a date or starts with a number."""
    try:
        words = [token.text for token in tokens_in(line) if token.kind in ("word", "annotation")]
    except Unreadable:
        return False
    return bool(words) and all(re.fullmatch("@?[1-9](-?[1-9])?", word) for word in words)


def is_doubtful(title: str, above_tags: bool) -> bool:
    """Tell whether something in `title` may have been meant as moves or as a tag."""
    shapes = [bool(re.fullmatch(_MOVE, word, re.I)) for word in re.split("[ ,;:!?]+", plain(title))]
    # Tags set a title apart, so there one number in it means nothing.
    has_moves = any(map(min, shapes, shapes[1:]) if above_tags else shapes)
    return has_moves or bool(re.search(f"{_TAG_LIKE}|{_LINK}", title))
