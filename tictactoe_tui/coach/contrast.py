"""Says why one move is worse than another, or shows the line and claims no cause."""

from __future__ import annotations

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.quantum import Collapse, QuantumState
from tictactoe_tui.tactics.quantum import boxes_of, held, lines_threatened
from tictactoe_tui.text import listed
from tictactoe_tui.words.registry import effect_of
from tictactoe_tui.words.wording import boxes_named

from .reasons.proofs import Proof, haste
from .reasons.reason import Kind, Reason
from .verifier import Verifier

#: Where no cause is found, this many moves of the line are named.
_MOVES_SHOWN = 3
_MOST_NAMED = 5
_TURNS = {2: " in two turns", 3: " in three turns"}


def contrast(verifier: Verifier, worse: Verdict, best: Verdict) -> Reason:
    """The reason's better move is `best`, or in Quantum an equal that is easier to explain."""
    state = verifier.state
    if reason := _ending(state, worse, best):
        return reason
    if isinstance(state, QuantumState):
        return _by_proof(verifier, state, worse, best)
    if reason := _by_idea(verifier, worse, best):
        return reason
    result = ("lets {} force a win", "lets a forced win go")[worse.score >= 0]
    cost = result.format(state.turn.opponent) if worse.proven and best.proven else "loses ground"
    then = " ".join(map(str, worse.line[1 : 1 + _MOVES_SHOWN]))
    fault = f"{cost}, but no one cause explains it{then and f'. Expect {then}'}."
    does, too = (effect_of(state, verdict.move) for verdict in (best, worse))
    is_alike = does.partition(",")[0] == too.partition(",")[0]
    return Reason(Kind.LONG_TERM, worse, best, fault, "is better." if is_alike else f"{does}.")


def _by_idea(verifier: Verifier, worse: Verdict, better: Verdict) -> Reason | None:
    if not (idea := verifier.cause(worse.move, better.move, better.score - worse.score)):
        return None
    # A board that is given by a free move counts as that.
    is_free = idea.kind is Kind.GAVE_BOARD and not verifier.option(worse.move).target
    kind = Kind.FREE_MOVE if is_free else idea.kind
    return Reason(kind, worse, better, *verifier.told(idea, worse.move, better.move))


def _ending(state: State, worse: Verdict, best: Verdict) -> Reason | None:
    """Where one of the two moves ends the game."""
    me, you = state.turn, state.turn.opponent
    bad, good = state.play(worse.move).outcome, state.play(best.move).outcome
    if not (bad or good):
        return None
    is_won, is_lost = good and good.winner is me, bad and bad.winner is you
    fault = "misses a move that wins the game at once" if is_won else "passes up a safe draw"
    if bad:
        fault = f"loses the game: {bad.explanation}" if is_lost else "ends the game in a draw"
    merit = "keeps the game going"
    if good:
        merit = f"wins the game: {good.explanation}" if is_won else "ends the game in a draw"
    kind = Kind.MISSED_WIN if is_won or (bad and not is_lost) else Kind.ALLOWED_WIN
    return Reason(kind, worse, best, f"{fault}.", f"{merit}.")


def winning(state: QuantumState, move: Move, rival: Move | None = None) -> tuple[str, Proof]:
    """How `move` forces a win that is in sight. What `rival` does too is no merit."""
    proof = Proof(state, move)
    deed, story = proof.first_deed(), proof.story()
    if story and rival and _gains(state, move) & _gains(state, rival):
        deed = ""
    if story:
        deed = f"forces a win{_TURNS.get(proof.turns, '')}{deed and f': it {deed}'}"
    return f"{deed}. {story}".rstrip(), proof


def _gains(state: QuantumState, move: Move) -> set[object]:
    """The lines that a move threatens, and the boxes that it gets."""
    after = state.play(move)
    return {*lines_threatened(after), *held(after, state.turn) - held(state, state.turn)}


def losing(state: QuantumState, move: Move) -> tuple[str, Proof]:
    """How `move` allows a win that is in sight."""
    proof, after = Proof(state, move), state.play(move)
    when = _TURNS.get(proof.turns, "")
    lets = "closes a loop, and lets" if after.closing else "lets"
    return f"{lets} {proof.winner} force a win{when}. {proof.story()}", proof


def _by_proof(verifier: Verifier, state: QuantumState, worse: Verdict, best: Verdict) -> Reason:
    """A proof is told if it is in sight. What lies deeper is opening knowledge."""
    is_lost, is_won = haste(state, worse.move) < 0, haste(state, best.move) > 0
    fate = f"{state.turn.opponent} can force a win" if worse.score < 0 else "the win is gone"
    fault, stake = f"is a weak opening: {fate}, but too far ahead to see.", ""
    won_in = lost_in = 0
    if is_lost:
        fault, proof = losing(state, worse.move)
        worse, stake, lost_in = worse._replace(line=proof.line), proof.story(), proof.turns
    if is_won:
        merit, proof = winning(state, best.move, worse.move)
        best, won_in = best._replace(line=proof.line), proof.turns
        if not is_lost:
            fault = f"lets a forced win go{_defence(state, worse)}."
        elif proof.turns > 1:
            merit = merit.partition(". ")[0].removesuffix(".") + "."
    else:
        best, merit = _holding(verifier, worse.move, best, stake)
    kind = _kind(state, worse, best, won_in, lost_in) if is_lost or is_won else Kind.LONG_TERM
    return Reason(kind, worse, best, fault, merit)


def _defence(state: QuantumState, worse: Verdict) -> str:
    answer = worse.line[1] if worse.line[1:] and not state.closing else None
    if isinstance(answer, Collapse):
        return f": it closes a loop, and {state.turn.opponent} collapses in box {answer.box}"
    return f": {state.turn.opponent} defends with {answer}" if answer else ""


def _holding(verifier: Verifier, worse: Move, best: Verdict, stake: str) -> tuple[Verdict, str]:
    """Name the moves that keep a result which no short proof shows, and what they share."""
    ideas, moves = verifier.advice(stake)
    unlike = (idea for idea in ideas if not idea.follows(verifier.option(worse)))
    telling = [idea for idea in unlike if not idea.kind.is_vague]
    if telling and best.move not in moves:
        best = best._replace(move=next(m for m in moves if m in verifier.good), line=())
    does = verifier.merits(telling, best.move)
    keeps, verb = ("keeps the win", "win") if best.score > 0 else ("holds the draw", "draw")
    others = sorted(str(move) for move in verifier.good if move != best.move)
    also = f"{listed(others)} also {verb}{'s' * (len(others) == 1)}"
    if not 0 < len(others) <= _MOST_NAMED:
        also = f"{len(others)} other moves also {verb}" if others else f"No other move {verb}s"
    if others and (shared := set.intersection(*map(boxes_of, verifier.good)) - boxes_of(worse)):
        also += f": {'all' if others[1:] else 'both'} use {boxes_named(shared)}"
    merit = f"{keeps}{does and f': it {does}'}. {also}."
    return best._replace(line=best.line or (best.move,)), merit


def _kind(state: QuantumState, worse: Verdict, best: Verdict, won_in: int, lost_in: int) -> Kind:
    """The counts are the turns of the win that was missed, and of the one that was allowed."""
    if state.closing:
        return Kind.WRONG_COLLAPSE
    if won_in in (1, 2):
        return Kind.MISSED_WIN
    if state.play(worse.move).closing:
        return Kind.BAD_LOOP
    if lost_in in (1, 2):
        return Kind.ALLOWED_WIN
    if state.play(best.move).closing:
        return Kind.MISSED_LOOP
    return Kind.MISSED_BLOCK if lost_in else Kind.WEAK_SQUARES
