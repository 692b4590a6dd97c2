"""Says what a move would do, in any variant."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tictactoe_tui.games import Move, State
from tictactoe_tui.text import listed

from .registry import WORDINGS
from .wording import Fact, Remark, Tone, would

#: A side panel has room for this many gains, and this much of a line.
_MOST_GAINS, _MOST_MOVES = 2, 5


@lru_cache(maxsize=256)
def facts_of(state: State, move: Move) -> tuple[Fact, ...]:
    after = state.play(move)
    if not (outcome := after.outcome):
        facts = WORDINGS[state.variant].facts(state, move, after)
        # Beside a win, the rest does not matter.
        return tuple([fact for fact in facts if fact.weight == "win"] or facts)
    verb = "draws" if not outcome.winner else "wins" if outcome.winner is state.turn else "loses"
    clause = f"{verb} the game: {outcome.explanation}"
    if verb == "loses":
        return (Fact("ends in a loss", clause, "loses the game at once", "cost"),)
    return (Fact(f"{verb} the game", clause, f"You can {verb[:-1]} the game with this move."),)


def spelt(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))


def effect_of(state: State, move: Move) -> str:
    """Returns a clause that follows the move's name, such as "wins the centre board"."""
    facts = [fact for fact in facts_of(state, move) if fact.weight != "quiet"]
    return _joined(facts) or WORDINGS[state.variant].plainly(state, move, state.play(move))


def telling_facts(state: State, move: Move) -> list[Fact]:
    """Returns the facts that tell `move` from the other legal moves, with what it costs."""
    facts = facts_of(state, move)
    if state.play(move).outcome or any(fact.weight == "win" for fact in facts):
        return [*facts]
    others = [{f.kind for f in facts_of(state, m)} for m in state.legal_moves() if m != move]
    told: list[Fact] = []
    alike = others
    for fact in facts:
        still_alike = [kinds for kinds in alike if fact.kind in kinds]
        if fact.weight == "quiet":
            is_telling = bool(alike) and not still_alike
        else:
            # What most moves do is no reason for this one.
            is_telling = 2 * sum(fact.kind in kinds for kinds in others) <= len(others)
            is_telling = is_telling and (fact.weight == "cost" or len(told) < _MOST_GAINS)
        if is_telling:
            told.append(fact)
            alike = still_alike
    return told


def reason_for(state: State, move: Move, line: Sequence[Move] = ()) -> str:
    """Returns a clause that follows the move's name and tells it from the other legal moves.

    With nothing in its favour to tell, it gives `line`, which starts with the move, or else "".
    """
    facts = telling_facts(state, move)
    words = _joined(facts)
    if len(line) < 2 or any(fact.weight != "cost" for fact in facts):
        return words
    expected = spelt(line[1:_MOST_MOVES])
    return f"{words}; expect {expected}" if words else f"should lead to {expected}"


def gain_of(state: State, line: Sequence[Move]) -> str:
    """Says what the mover has won by the end of `line`, in a clause to follow their name, or ""."""
    states = list(accumulate(line, lambda before, move: before.play(move), initial=state))
    if outcome := states[-1].outcome:
        if outcome.winner is state.turn:
            return f"wins the game: {outcome.explanation}"
        return "" if outcome.winner else "draws the game"
    return WORDINGS[state.variant].gain(states, state.turn) if line else ""


def _joined(facts: Sequence[Fact]) -> str:
    gains = [fact.clause for fact in facts if fact.weight != "cost"]
    good = ", and ".join(gains) if any("," in clause for clause in gains) else listed(gains)
    bad = listed([fact.clause for fact in facts if fact.weight == "cost"])
    return ", but ".join(filter(None, (good, bad)))


def preview_of(state: State, move: Move, tell_the_result: bool = True) -> Remark:
    """Returns what a player should know before playing `move`."""
    after = state.play(move)
    if after.outcome and tell_the_result:
        tone: Tone = "warning" if after.outcome.winner is state.turn.opponent else "good"
        return Remark(f"With this move, {would(after.outcome)}.", tone)
    return WORDINGS[state.variant].preview(state, move, after)
