"""Why the best move is the best, and what a score means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.words.moves import facts_of, reason_for, telling_facts
from tictactoe_tui.words.registry import WORDINGS


class Hint(NamedTuple):
    """A hint in its two steps: the `idea`, and then the `move` with its `reason`."""

    move: Move
    idea: str
    reason: str

    @staticmethod
    def of(state: State, verdicts: Sequence[Verdict]) -> Hint:
        return Hint(verdicts[0].move, idea(state, verdicts), explain(state, verdicts))


def idea_behind(state: State, move: Move) -> str:
    """What to look for to find `move`, where it is known to be right with no engine."""
    moves = dict.fromkeys((move, *state.legal_moves()))
    return idea(state, [Verdict(each, 0, proven=False) for each in moves])


def idea(state: State, verdicts: Sequence[Verdict]) -> str:
    """What to look for to find the first of `verdicts`, without naming it."""
    best = verdicts[0]
    if len(verdicts) == 1:
        return "There is only one move."
    gains = [fact for fact in telling_facts(state, best.move) if fact.weight != "cost"]
    pointer = WORDINGS[state.variant].pointer(state, best.move)
    words = gains[0].idea if gains else f"{_danger(state, verdicts)} {pointer}".strip()
    if best.proven and best.score > 0 and not state.play(best.move).outcome:
        return f"You can force a win. {words}"
    return words


def _danger(state: State, verdicts: Sequence[Verdict]) -> str:
    """The commonest cost of the other moves, if the best has none."""
    best, *others = (
        [fact.idea for fact in facts_of(state, verdict.move) if fact.weight == "cost"]
        for verdict in verdicts
    )
    costs = Counter(cost for move in others for cost in move)
    return f"Beware of a move that {costs.most_common(1)[0][0]}." if costs and not best else ""


def explain(state: State, verdicts: Sequence[Verdict]) -> str:
    """Sentences about the first of `verdicts`. Only what was proven is said to be forced."""
    best = verdicts[0]
    reason = reason_for(state, best.move, best.line)
    words = f"{best.move} {reason}." if reason else f"Play {best.move}."
    if state.play(best.move).outcome:
        is_hopeless = all(verdict.proven and verdict.score < 0 for verdict in verdicts)
        return f"{words} Nothing else is better." if is_hopeless and verdicts[1:] else words
    if len(verdicts) == 1:
        return f"{words} It is the only move."
    complete = all(verdict.proven for verdict in verdicts)
    alone = complete and verdicts[1].score < best.score
    if best.proven and best.score > 0:
        return f"{words} {'Only this' if alone else 'It'} forces a win."
    if complete and best.score == 0:
        return f"{words} {'Only this' if alone else 'It'} holds the draw."
    return f"{words} Every move loses to best play." if complete else words


def evaluation_text(verdict: Verdict, mover: Player, name_the_side: bool = True) -> str:
    """The score in words. It is always X's, so that it reads the same way from move to move."""
    score = verdict.score if mover is Player.X else -verdict.score
    if verdict.proven:
        return "X wins" if score > 0 else "O wins" if score < 0 else "draw"
    return f"{round(score, 2) + 0:+.2f}{' for X' if name_the_side else ''}"


def score_text(verdict: Verdict) -> str:
    score = verdict.score
    if verdict.proven:
        return "win" if score > 0 else "loss" if score < 0 else "draw"
    return f"{round(score, 2) + 0:+.2f}"
