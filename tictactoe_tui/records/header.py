"""Reads the title and the tags at the top of a record, which is all that a listing needs."""

from __future__ import annotations

import re

from tictactoe_tui.text import quoted

from .source import Unreadable, require_small
from .tags import FORMAT, LINE_END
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


_TAG = re.compile(
    rf"""\[{_GAP}*(?P<name>\w[\w-]*)(?:{_GAP}*[:=])?(?:
        {_GAP}*"(?P<strict>[^"\\\n]*(?:\\.[^"\\\n]*)*)"{_GAP}*
      | {_GAP}*[{QUOTES}](?P<loose>.*?)[{QUOTES}]{_GAP}*
      | (?:{_GAP}|(?<=[:=]))(?P<bare>[^\]\n{QUOTES}]*)
    )\][\s,;]*""",
    re.VERBOSE,
)
_FORMAT_1 = "Format Variant Tiebreak Date X O Result Undone Stopped Score"
#: Only these names are respelt. A Format 1 file may hold any other, which is kept as written.
_SPELLING = {name.lower(): name for name in _FORMAT_1.split()}
_INVISIBLE_INDENT = re.compile(rf"^{_GAP}*[\ufeff\u200b]+", re.MULTILINE)
_FIRST_TAG = re.compile(
    rf"""^{_GAP}*(?=\[{_GAP}*(?:
        \w[\w-]*(?:{_GAP}*[:=])?{_GAP}*[{QUOTES}]
      | (?:{_FORMAT_1.replace(" ", "|")}|Tie[-_]break|Position)(?:{_GAP}|[:=])
    ))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Header:
    def __init__(self, text: str, cite_lines: bool) -> None:
        #: This is the whole record, with every line ending in "\n".
        self.text = text
        self.title = ""
        self.tags: dict[str, str] = {}
        #: This says where each tag starts in `text`.
        self.places: dict[str, int] = {}
        #: The moves start at this index of `text`.
        self.end = 0
        #: This is the number in the Format tag, if there is one.
        self.version: int | None = None
        self._cite_lines = cite_lines

    def line_at(self, place: int) -> int:
        """Return the line that a message about `place` should cite, or 0 for none."""
        return self.text.count("\n", 0, place) + 1 if self._cite_lines else 0

    def error_at(self, tag: str, why: str) -> Unreadable:
        return error_at(self.line_at(self.places[tag]), why)


def read_header(text: str, cite_lines: bool = True) -> Header:
    """Read as far as the moves, or raise `Unreadable` if the title or a tag is at fault."""
    require_small(len(text))
    if "\r" in text or not text.isascii():
        text = LINE_END.sub("\n", text)
        if "\ufeff" in text or "\u200b" in text:
            text = _INVISIBLE_INDENT.sub("", text)
    header = Header(text := unwrapped(text), cite_lines)
    tags, places = header.tags, header.places
    if not (first := _FIRST_TAG.search(text)):
        header.end = title_end(text)
        header.title = title_in(text[: header.end], cite_lines)
        return header
    if first.start():
        header.title = title_in(text[: first.start()], cite_lines)
    place = first.end()
    while tag := _TAG.match(text, place):
        name, strict, loose, bare = tag.groups()
        name, value = _SPELLING.get(name.lower(), name), strict or loose or (bare or "").strip()
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
        if name == "Format":
            try:
                header.version = _version(value.strip()) or header.version
            except ValueError as error:
                raise error_at(header.line_at(place), str(error)) from error
        elif name not in tags:
            tags[name], places[name] = value, place
        elif tags[name] != value:
            other = f"line {header.line_at(places[name])}" if cite_lines else "the first"
            why = f"a second {quoted(name)} tag disagrees with {other}"
            raise error_at(header.line_at(place), why)
        place = tag.end()
    if text.startswith("[", place):
        why = 'is not a whole tag: write it like [Variant "super"]'
        raise error_at(header.line_at(place), f"{quoted(text[place:].partition(chr(10))[0])} {why}")
    header.end = place
    if header.version != 1:
        _apply_foreign_tags(header)
    return header


def _apply_foreign_tags(header: Header) -> None:
    """Obey or refuse other programs' tags that change the game. In Format 1 they mean nothing."""
    for name in [*header.tags]:
        lower = name.lower()
        if lower == "position" or (lower == "fen" and not header.version):
            why = "tag cannot be read: a record gives every move from the empty board"
            raise header.error_at(name, f"the {name} {why}")
        if lower == "tie-break" or (lower == "tie_break" and not header.version):
            rule = header.tags.pop(name)
            if header.tags.setdefault("Tiebreak", rule).lower() != rule.lower():
                raise header.error_at(name, f"the {name} tag disagrees with the Tiebreak tag")
            header.places.setdefault("Tiebreak", header.places[name])


def _version(value: str) -> int | None:
    if not value:
        return None
    number = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", value)
    if not (number and int(number[1])):
        why = f"this version reads up to Format {FORMAT}"
        raise ValueError(f"unknown Format {quoted(value)}: {why}")
    if int(number[1]) > FORMAT:
        why = f"is newer than this version reads (Format {FORMAT}): upgrade tictactoe-tui"
        raise ValueError(f"Format {value} {why}")
    return int(number[1])
