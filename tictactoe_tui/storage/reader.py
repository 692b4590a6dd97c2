"""Reads a record, however it was saved or typed."""

from itertools import chain
from pathlib import Path

from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.text import listed, quoted

from .files import Unreadable, decode, read_bytes
from .header import Header, read_header
from .movetext import Token, play_tokens, tokens_in, variant_of
from .record import Record
from .tags import RESULTS, BadTag, take_branch, take_match, take_members

_ALIASES = {"ultimate": "super"}


def read_record(source: str | Path | int) -> Record:
    return parse_record(decode(read_bytes(source)))


def parse_record(text: str) -> Record:
    """Raises `Unreadable`, naming the line, the move and the cause."""
    header = read_header(text)
    tokens = tokens_in(header.text[header.end :], header.line_at(header.end))
    # Whatever comes before the first move is kept, because that move may have to tell the variant.
    opening = []
    for token in tokens:
        opening.append(token)
        if not token.is_comment:
            break
    game = _start(header, next((token for token in opening if not token.is_comment), None))
    game = play_tokens(game.commented(header.title), chain(opening, tokens))
    _check_result(header, game)
    tags = header.tags
    if undone := tags.pop("Undone", None):
        line = header.line_at(header.places["Undone"])
        game = play_tokens(game, tokens_in(undone, line)).at(game.ply)
    try:
        match = take_match(game, tags, header.version)
    except BadTag as bad:
        raise header.refusal(bad.name, f"{bad.name} {quoted(tags[bad.name])}: {bad}") from bad
    return Record(
        match, tags, take_branch(tags, header.version), take_members(tags, header.version)
    )


def _start(header: Header, opening: Token | None) -> Game:
    rule = header.tags.pop("Tiebreak", "").strip().lower() or None
    stated = header.tags.pop("Variant", "")
    if name := stated.strip().lower():
        variant = _ALIASES.get(name, name)
        if variant not in VARIANTS:
            choices = listed([*VARIANTS], "or")
            raise header.refusal("Variant", f"unknown Variant {quoted(stated)}: choose {choices}")
    elif opening:
        variant = variant_of(opening)
    else:
        raise Unreadable("there is no game in it: no moves and no Variant tag")
    if rule and rule not in (rules := VARIANTS[variant].tiebreaks):
        advice = f"choose {listed([*rules], 'or')}" if rules else "it needs none"
        raise header.refusal("Tiebreak", f"{variant} has no Tiebreak {quoted(rule)}: {advice}")
    return Game.start(variant, rule)


def _check_result(header: Header, game: Game) -> None:
    if not (stated := header.tags.get("Result", "").strip()):
        return
    if not (claimed := RESULTS.get(stated.lower())):
        raise header.refusal("Result", f"unknown Result {quoted(stated)}: choose X, O, draw or *")
    # A record cut short to look at an earlier position keeps its Result, and that is fine.
    outcome = game.state.outcome
    if outcome and claimed not in ("*", outcome.winner or "draw"):
        why = f"but by the moves and the tiebreak {outcome}"
        raise header.refusal("Result", f"the Result tag says {claimed}, {why}")
