"""Reads a record, however it was saved or typed."""

from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import TimeControl
from tictactoe_tui.text import listed, quoted, sentence

from .header import Header, is_doubtful, read_header, without_quotes
from .movetext import play_tokens
from .readings import best_reading
from .record import Record
from .source import Unreadable, decode, read_bytes
from .tags import RESULTS, BadTag, take_branch, take_match, take_members
from .tokens import Token, error_at

_ALIASES = {"ultimate": "super"}
#: Nobody plays a whole game in fewer seconds, so a smaller number can only mean minutes.
_FEWEST_SECONDS = 15


class Reading(NamedTuple):
    record: Record
    #: These say what was assumed, where the text could have meant something else.
    notes: list[str]

    @property
    def notice(self) -> str:
        return " ".join(map(sentence, self.notes))


def read_record(source: str | Path | int) -> Record:
    return parse_record(decode(read_bytes(source)))


def parse_record(text: str) -> Record:
    return read_text(text).record


def read_text(
    text: str, variant: str | None = None, tiebreak: str | None = None, cite_lines: bool = True
) -> Reading:
    """Read a record, or raise `Unreadable`. `variant` and `tiebreak` stand in for missing tags.

    Without `cite_lines`, no error_at or note gives a line number.
    """
    header = read_header(text, cite_lines)
    tags = header.tags
    variant, rule = _take_variant(header, variant), _take_rule(header, "Tiebreak", tiebreak)
    moves, line = without_quotes(header.text[header.end :]), header.line_at(header.end)
    played, attempt, notes = best_reading(moves, line, variant, lambda v: _start(header, v, rule))
    game, claim = played.game, _stated_result(header, played.result)
    outcome = game.state.outcome
    is_won_on_boards = outcome and outcome.reason == "board count" and outcome.winner
    if attempt.notation and not rule and is_won_on_boards:
        # Most other programs call a Super game with no line a draw.
        if claim and claim.text == "draw":
            game = play_tokens(_start(header, game.state.variant, "draw"), attempt.tokens()).game
        elif not claim:
            notes.append('nobody has a line, so the tiebreak "majority" was assumed, not "draw"')
    _check_result(claim, game, "the result" if claim is played.result else "the Result tag")
    if claim:
        tags.setdefault("Result", claim.text)
    if undone := tags.pop("Undone", None):
        place = header.line_at(header.places["Undone"])
        later, _, _ = best_reading(undone, place, game.state.variant, lambda _: game)
        game = later.game.at(game.ply)
    try:
        match = take_match(game, tags, header.version)
    except BadTag as bad:
        raise header.error_at(bad.name, f"{bad.name} {quoted(tags[bad.name])}: {bad}") from bad
    has_tags = bool(header.places or header.version)
    if header.title and is_doubtful(header.title, has_tags):
        title = quoted(header.title, 40)
        if not game.line:
            raise Unreadable(f"{title} reads as moves or a tag: put the tags first, then the moves")
        notes.append(f"{title} was read as a title, and not as moves or a tag")
    if not game.line and (game.comments or (text.strip() and not has_tags)):
        notes.append("it holds no moves" + (": text in { } is a comment" if "{" in moves else ""))
    controls = match.clock.controls if match.clock and not header.version else None
    if controls and not controls.has_odds and controls.x.minutes >= _FEWEST_SECONDS:
        notes.append(_note_on_minutes(controls.x))
    branch, members = take_branch(tags, header.version), take_members(tags, header.version)
    return Reading(Record(match, tags, branch, members), notes)


def _note_on_minutes(control: TimeControl) -> str:
    in_seconds = control._replace(minutes=round(control.minutes / 60, 3))
    return f'TimeControl "{control}" was read as minutes: for PGN\'s seconds, write "{in_seconds}"'


def _take_rule(header: Header, tag: str, given: str | None) -> str | None:
    stated = header.tags.pop(tag, "").strip().lower()
    stated = _ALIASES.get(stated, stated)
    if stated and given and stated != given:
        raise header.error_at(tag, f"the {tag} tag says {quoted(stated)}, not {given}")
    return stated or given


def _take_variant(header: Header, given: str | None) -> str | None:
    stated = header.tags.get("Variant", "")
    if (variant := _take_rule(header, "Variant", given)) and variant not in VARIANTS:
        choices = listed([*VARIANTS], "or")
        raise header.error_at("Variant", f"unknown Variant {quoted(stated)}: choose {choices}")
    return variant


def _start(header: Header, variant: str, rule: str | None) -> Game:
    if rule and rule not in (rules := VARIANTS[variant].tiebreaks):
        advice = f"choose {listed([*rules], 'or')}" if rules else "it needs none"
        why = f"{variant} has no Tiebreak {quoted(rule)}: {advice}"
        raise header.error_at("Tiebreak", why) if "Tiebreak" in header.places else Unreadable(why)
    return Game.start(variant, rule).commented(header.title)


def _stated_result(header: Header, after_moves: Token | None) -> Token | None:
    """Return the decided result that the record states, in a tag or after its moves."""
    stated = header.tags.get("Result", "").strip() or "*"
    if not (claimed := RESULTS.get(stated.lower())):
        raise header.error_at("Result", f"unknown Result {quoted(stated)}: choose X, O, draw or *")
    if claimed == "*":
        return after_moves
    if after_moves and after_moves.text != claimed:
        why = f"the Result tag says {claimed}, but the result after the moves says"
        raise header.error_at("Result", f"{why} {after_moves.text}")
    return Token(header.line_at(header.places["Result"]), claimed, "result")


def _check_result(claim: Token | None, game: Game, source: str) -> None:
    # A record cut short to look at an earlier position keeps its result, and that is fine.
    outcome = game.state.outcome
    if claim and outcome and claim.text != (outcome.winner or "draw"):
        why = f"but by the moves and the tiebreak {outcome}"
        raise error_at(claim.line, f"{source} says {claim.text}, {why}")
