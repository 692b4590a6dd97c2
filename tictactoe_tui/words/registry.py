"""How each variant is described, and so what a move would do in any of them."""

from collections.abc import Sequence

from tictactoe_tui.games import Move, State
from tictactoe_tui.text import listed

from . import classic, quantum, super
from .wording import Remark, Tone, Wording, would

WORDINGS: dict[str, Wording] = {
    "super": super.WORDING,
    "quantum": quantum.WORDING,
    "classic": classic.WORDING,
}


def spelt(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))


def effect_of(state: State, move: Move) -> str:
    """Returns a clause that follows the move's name, such as "wins the centre board"."""
    after, wording = state.play(move), WORDINGS[state.variant]
    if outcome := after.outcome:
        verb = {None: "draws", state.turn: "wins"}.get(outcome.winner, "loses")
        return f"{verb} the game: {outcome.explanation}"
    facts = wording.facts(state, move, after)
    facts = [fact for fact in facts if fact.weight == "win"] or facts
    gains = [fact.clause for fact in facts if fact.weight != "cost"]
    good = ", and ".join(gains) if any("," in clause for clause in gains) else listed(gains)
    bad = listed([fact.clause for fact in facts if fact.weight == "cost"])
    return ", but ".join(filter(None, (good, bad))) or wording.neutral_effect(state, move, after)


def preview_of(state: State, move: Move, verdicts: bool = True) -> Remark:
    """Returns what to know before playing `move`. Without `verdicts`, that is only the rules."""
    after, wording = state.play(move), WORDINGS[state.variant]
    if not verdicts and wording.bare_preview:
        return wording.bare_preview(state, move)
    if verdicts and after.outcome:
        tone: Tone = "warning" if after.outcome.winner is state.turn.opponent else "good"
        return Remark(f"With this move, {would(after.outcome)}.", tone)
    return wording.preview(state, move, after)
