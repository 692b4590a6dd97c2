"""Reads a record, however it was saved or typed."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.text import listed, quoted

from .files import Unreadable, decode, read_bytes, require_small
from .movetext import Token, play_tokens, refusal, tokens_in, variant_of
from .record import FORMAT, LINE_END, Record, result_of, unescaped

_QUOTES = "\"'“”„‟‘’‚«»″"
_TAG = re.compile(
    rf"""\[\s*(?P<name>\w[\w-]*)(?:
        \s*"(?P<strict>(?:[^"\\]|\\.)*)"\s*
      | \s*[{_QUOTES}](?P<loose>.*?)[{_QUOTES}]\s*
      | \s(?P<bare>[^\]{_QUOTES}]*)
    )\][\s,;]*""",
    re.VERBOSE,
)
_KNOWN = ("Format", "Variant", "Tiebreak", "Date", "X", "O", "Result", "Undone", "Stopped", "Score")
_SPELLING = {name.lower(): name for name in _KNOWN}
_TAG_START = re.compile(rf"\[\s*(?:\w[\w-]*\s*[{_QUOTES}]|(?:{'|'.join(_KNOWN)})\s)", re.IGNORECASE)
_ALIASES = {"ultimate": "super"}
_RESULTS = {"x": "X", "o": "O", "draw": "draw", "*": "*", "1-0": "X", "0-1": "O", "1/2-1/2": "draw"}

Tags = dict[str, Token]


def read_record(source: str | Path | int) -> Record:
    return parse_record(decode(read_bytes(source)))


def parse_record(text: str) -> Record:
    """Raises `Unreadable`, naming the line, the move and the cause."""
    require_small(len(text))
    lines = [line.lstrip().lstrip("\ufeff\u200b").lstrip() for line in LINE_END.split(text)]
    title, tags, tokens = _read_header(lines)
    # Whatever comes before the first move is kept, because that move may have to tell the variant.
    opening = []
    for token in tokens:
        opening.append(token)
        if not token.is_comment:
            break
    game = _start(tags, next((token for token in opening if not token.is_comment), None))
    comments = {0: title} if title else {}
    game = play_tokens(game, chain(opening, tokens), comments)
    _check_result(tags.pop("Result", None), game)
    if undone := tags.pop("Undone", None):
        game = play_tokens(game, tokens_in(undone.text, undone.line), comments).at(game.ply)
    return Record(game, {name: tag.text for name, tag in tags.items()}, comments)


def _read_header(lines: list[str]) -> tuple[str, Tags, Iterator[Token]]:
    """The title, the tags and what follows them."""
    first = next((n for n, line in enumerate(lines) if _TAG_START.match(line)), None)
    if first is None:
        return "", {}, tokens_in("\n".join(lines), 1)
    for number, line in enumerate(lines[:first], 1):
        if _reads_as_moves(line):
            raise refusal(number, f"{quoted(line)} reads as moves, but moves go below the tags")
    title = " ".join(" ".join(lines[:first]).replace("{", " ").replace("}", " ").split())
    tags: Tags = {}
    for index in range(first, len(lines)):
        line, position = lines[index], 0
        while line.startswith("[", position):
            if not (tag := _TAG.match(line, position)):
                why = 'is not a whole tag: write it like [Variant "super"]'
                raise refusal(index + 1, f"{quoted(line[position:])} {why}")
            _add_tag(tags, tag, index + 1)
            position = tag.end()
        if position < len(line):
            return (
                title,
                tags,
                tokens_in("\n".join([line[position:], *lines[index + 1 :]]), index + 1),
            )
    return title, tags, iter(())


def _reads_as_moves(line: str) -> bool:
    """Tells moves from a title, even one that is a date or starts with a number."""
    try:
        words = [token.text for token in tokens_in(line) if not token.is_comment]
    except Unreadable:
        return False
    return bool(words) and all(re.fullmatch("@?[1-9](-?[1-9])?", word) for word in words)


def _add_tag(tags: Tags, tag: re.Match[str], line: int) -> None:
    name = _SPELLING.get(tag["name"].lower(), tag["name"])
    value = unescaped(tag["strict"] or tag["loose"] or (tag["bare"] or "").strip())
    if name == "Format":
        _check_format(value.strip(), line)
    elif name in tags and tags[name].text != value:
        raise refusal(line, f"a second {quoted(name)} tag disagrees with line {tags[name].line}")
    else:
        tags[name] = Token(line, value)


def _check_format(value: str, line: int) -> None:
    number = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", value)
    if number and int(number[1]) > FORMAT:
        why = f"is newer than this version reads (Format {FORMAT}): upgrade tictactoe-tui"
        raise refusal(line, f"Format {value} {why}")
    if value and not (number and int(number[1])):
        raise refusal(line, f"unknown Format {quoted(value)}: this version reads Format {FORMAT}")


def _start(tags: Tags, opening: Token | None) -> Game:
    tiebreak = tags.pop("Tiebreak", Token(0, ""))
    rule = tiebreak.text.strip().lower() or None
    tag = tags.pop("Variant", Token(0, ""))
    if name := tag.text.strip().lower():
        variant = _ALIASES.get(name, name)
        if variant not in VARIANTS:
            choices = listed([*VARIANTS], "or")
            raise refusal(tag.line, f"unknown Variant {quoted(tag.text)}: choose {choices}")
    elif opening:
        variant = variant_of(opening)
    else:
        raise Unreadable("there is no game in it: no moves and no Variant tag")
    if rule and rule not in (rules := VARIANTS[variant].tiebreaks):
        advice = f"choose {listed([*rules], 'or')}" if rules else "it needs none"
        raise refusal(tiebreak.line, f"{variant} has no Tiebreak {quoted(rule)}: {advice}")
    return Game.start(variant, rule)


def _check_result(tag: Token | None, game: Game) -> None:
    if not tag or not tag.text.strip():
        return
    claimed = _RESULTS.get(tag.text.strip().lower())
    if not claimed:
        raise refusal(tag.line, f"unknown Result {quoted(tag.text)}: choose X, O, draw or *")
    # A record cut short to look at an earlier position keeps its Result, and that is fine.
    if game.state.outcome and claimed not in ("*", result_of(game.state)):
        why = f"but by the moves and the tiebreak {game.state.outcome}"
        raise refusal(tag.line, f"the Result tag says {claimed}, {why}")
