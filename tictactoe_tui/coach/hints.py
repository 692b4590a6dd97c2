"""A hint compares the best move with the most tempting worse one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move, State
from tictactoe_tui.words.registry import effect_of

from .contrast import contrast
from .reasons.reason import Kind, Option, Outlook, Reason
from .registry import COACHING

#: A move is worse only if it scores this much less. Below that, the search may be wrong.
_LEAST_GAP = 0.06
#: This many worse moves are tried, most tempting first, for a difference that can be seen.
_MOST_TRIED = 5
#: An opponent who wins within this many plies is not likely to go wrong.
_PLIES_OF_A_SURE_LOSS = 4
_HOPELESS = -0.9
_DECISIVE = (Kind.MISSED_WIN, Kind.ALLOWED_WIN)
#: Of several reasons, the least vague is given. A kind that is not listed counts as 0.
_VAGUENESS = {Kind.WEAK_SQUARES: 1, Kind.WEAK_BOARD: 1, Kind.LONG_TERM: 2}
_VAGUENESS |= dict.fromkeys(_DECISIVE, -1)


class Hint(NamedTuple):
    """A hint in its two steps: the `idea`, and then the move with `why` it is best."""

    #: The move, and the play to expect after it.
    line: tuple[Move, ...]
    idea: str
    merit: str
    #: The small boards, boxes or cells that it is about.
    squares: tuple[int, ...] = ()
    #: What is wrong with the most tempting other move, or else how the game stands.
    otherwise: str = ""

    @property
    def why(self) -> str:
        return f"{self.merit} {self.otherwise}".rstrip()

    @property
    def move(self) -> Move:
        return self.line[0]


def hint_from(state: State, verdicts: Sequence[Verdict]) -> Hint:
    """The hint for the first of `verdicts`. Only what was proven is said to be forced."""
    best = verdicts[0]
    line, effect = best.line or (best.move,), f"{best.move} {effect_of(state, best.move)}."
    if len(verdicts) == 1:
        return Hint(line, "There is only one move.", effect, (), "It is the only move.")
    is_won = best.proven and best.score > 0
    worse = [verdict for verdict in verdicts if best.score - verdict.score >= _LEAST_GAP]
    if (outcome := state.play(best.move).outcome) and outcome.winner is state.turn:
        worse = [verdict for verdict in verdicts if not state.play(verdict.move).outcome]
    elif not worse:
        return _among_equals(state, verdicts, effect)
    if not (reason := clearest_contrast(state, worse, best)):
        return Hint(line, "You can win the game at once.", effect)
    stands = "You can force a win. " if is_won and not outcome else ""
    if best.score < _HOPELESS:
        stands = "This game is as good as lost, so hope for a slip. "
    if reason.kind is Kind.LONG_TERM and (plain := _plainer_hint(state, verdicts, worse)):
        return plain._replace(idea=stands + plain.idea)
    return Hint(line, stands + reason.idea, reason.merit, reason.squares, reason.fault)


def _plainer_hint(
    state: State, verdicts: Sequence[Verdict], worse: Sequence[Verdict]
) -> Hint | None:
    """The hint for a move that is about as good as the best, if its reason can be seen."""
    for close in [verdict for verdict in verdicts[1:] if verdict not in worse][:_MOST_TRIED]:
        reason = clearest_contrast(state, worse, close)
        if reason and reason.kind is not Kind.LONG_TERM:
            best = f"{verdicts[0].move} {'is as good' if close.proven else 'scores a little more'}."
            otherwise = f"{reason.fault} {best}"
            line = close.line or (close.move,)
            return Hint(line, reason.idea, reason.merit, reason.squares, otherwise)
    return None


def _among_equals(state: State, verdicts: Sequence[Verdict], effect: str) -> Hint:
    """No move is clearly worse, so it tells how the game stands, and what to play for."""
    best, coaching = verdicts[0], COACHING[state.variant]
    line, is_exact = best.line or (best.move,), all(verdict.proven for verdict in verdicts)
    stands = "No move is much better than the rest."
    if is_exact:
        result = {1: "wins", 0: "draws", -1: "loses"}[int(best.score)]
        has_hope = best.score < 0 and len(line) > _PLIES_OF_A_SURE_LOSS
        hope = f", but {state.turn.opponent} may go wrong" if has_hope else ""
        stands = f"Every move {result} with best play{hope}."
    # Of moves with one result, one may still win sooner, lose later, or be easier to play.
    others = [verdict._replace(proven=False) for verdict in verdicts[1:][-_MOST_TRIED:]]
    reason = clearest_contrast(state, others, best._replace(proven=False))
    outlook = coaching.outlook(Option(state, best)) if is_exact else None
    if reason and (reason.kind in _DECISIVE if outlook else reason.kind is not Kind.LONG_TERM):
        otherwise = reason.fault if reason.kind in _DECISIVE else stands
        return Hint(line, f"{stands} {reason.idea}", reason.merit, reason.squares, otherwise)
    is_lost = is_exact and best.score < 0
    advice = f"Make {state.turn.opponent} find the win." if is_lost else coaching.rule_of_thumb
    text, squares = outlook or Outlook(advice)
    return Hint(line, f"{stands} {text}", effect, squares, text)


def clearest_contrast(state: State, worse: Sequence[Verdict], best: Verdict) -> Reason | None:
    """Compare `best` with the most tempting of `worse` that differs from it in a visible way."""
    tempting = by_appeal(state, [verdict.move for verdict in worse])[:_MOST_TRIED]
    verdicts = {verdict.move: verdict for verdict in worse}
    reasons = [contrast(state, verdicts[move], best) for move in tempting]
    return min(reasons, key=lambda reason: _VAGUENESS.get(reason.kind, 0), default=None)


def by_appeal(state: State, moves: Sequence[Move]) -> list[Move]:
    """Sort `moves` with the one that most tempts a beginner first."""
    appeal = COACHING[state.variant].appeal
    return sorted(moves, key=lambda move: appeal(state, move), reverse=True)


def known_hint(state: State, line: Sequence[Move], also_right: Sequence[Move] = ()) -> Hint:
    """The hint where the first move of `line` is known to be right, with no engine to ask."""
    right = Verdict(line[0], 0, False, tuple(line))
    wrong = [m for m in state.legal_moves() if m != right.move and m not in also_right]
    reason = clearest_contrast(state, [Verdict(move, 0, False) for move in wrong], right)
    if not reason or reason.kind is Kind.LONG_TERM:
        idea = COACHING[state.variant].rule_of_thumb
        return Hint(right.line, idea, f"{right.move} {effect_of(state, right.move)}.")
    return Hint(right.line, reason.idea, reason.merit, reason.squares)
