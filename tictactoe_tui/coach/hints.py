"""A hint's idea leaves only good moves, and its move is compared with the most tempting other."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.tactics.common import moves_that_win
from tictactoe_tui.tactics.quantum import lines_threatened
from tictactoe_tui.text import sentence
from tictactoe_tui.words.registry import effect_of

from .contrast import losing, winning
from .reasons.proofs import Proof, haste
from .reasons.reason import Idea, joined, squares_named
from .verifier import Verifier

_HOPELESS = -0.9
#: This many worse moves are tried, most tempting first, for a fault that can be seen.
_MOST_TRIED = 3
_CLEAR_LOSS = 0.12
_OPENING_MARKS = 3
_NO_IDEA = "No simple idea decides here, so try each move against its best reply."
#: A slower win is still a good move, but not the one to lead to.
_SLOWER = 0.09


class Hint(NamedTuple):
    """A hint in its two steps: the `idea`, and then the move with `why` it is good."""

    #: The move, and the play to expect after it.
    line: tuple[Move, ...]
    idea: str
    merit: str
    #: What is wrong with the most tempting other move.
    otherwise: str = ""
    #: The moves that follow the idea to the letter. It is empty if the idea rules out none.
    followers: tuple[Move, ...] = ()

    @property
    def why(self) -> str:
        return f"{self.merit} {self.otherwise}".rstrip()

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def squares(self) -> tuple[int, ...]:
        return squares_named(self.merit)


def hint_from(state: State, verdicts: Sequence[Verdict]) -> Hint:
    """The hint from the engine's `verdicts`, best first. Only what was proven is called forced."""
    best = verdicts[0]
    scores = {verdict.move: verdict.score for verdict in verdicts}
    is_settled = all(verdict.proven and verdict.score == best.score for verdict in verdicts)
    if is_settled and isinstance(state, QuantumState):
        scores = {move: haste(state, move) for move in scores}
    elif isinstance(state, QuantumState) and haste(state, best.move) > 0:
        wins = {move: haste(state, move) for move in scores if scores[move] > 0}
        quickest = max(wins.values())
        scores |= {move: 1 - _SLOWER * (wins[move] < quickest) for move in wins}
    verifier = Verifier(state, scores)
    hint = _hint(verifier, verdicts)
    if len(verdicts) == 1:
        return hint._replace(idea="There is only one move.")
    stands = ""
    if is_settled:
        result = ("draws", "wins", "loses")[int(best.score)]
        stands = f"Every move {result} with best play. "
    elif best.score < _HOPELESS:
        stands = "This game is as good as lost, so hope for a slip. "
    elif best.proven and best.score > 0 and not state.play(best.move).outcome:
        stands = "You can force a win. "
    elif not verifier.bad:
        stands = "No move is much better than the rest. "
    if hint.move != best.move and not is_settled:
        equal = f"{best.move} {'has the same result' if best.proven else 'scores about the same'}."
        hint = hint._replace(otherwise=f"{equal} {hint.otherwise}".rstrip())
    return hint._replace(idea=stands + hint.idea)


def known_hint(state: State, line: Sequence[Move], scores: Mapping[Move, float]) -> Hint:
    """The hint for the first move of `line`, which is known to be as good as any of `scores`."""
    right = Verdict(line[0], max(scores.values()), False, tuple(line))
    verifier = Verifier(state, {**scores, right.move: right.score})
    return _hint(verifier, [right], right.move)


def only(right: Collection[Move], state: State) -> dict[Move, float]:
    """Scores by which the `right` moves are good, and no other."""
    return {move: 0 if move in right else -0.2 for move in state.legal_moves()}


def _hint(verifier: Verifier, verdicts: Sequence[Verdict], to: Move | None = None) -> Hint:
    state, best, scores = verifier.state, verdicts[0], verifier.scores
    if wins := moves_that_win(state, state.turn):
        move = best.move if best.move in wins else wins[0]
        merit = f"{move} {effect_of(state, move)}."
        return Hint((move,), "You can win the game at once.", merit, "", (*wins,))
    if isinstance(state, QuantumState):
        return _by_proof(verifier, state, best, to)
    ideas, moves = verifier.advice(to=to)
    move, advice, otherwise = _choice(verifier, best, moves), _advised(ideas), ""
    if len({*moves} - {*verifier.good}) > len(moves) / 3:
        advice = f"{advice} Then check each such move, as not all are good."
    errors = [other for other in verifier.bad if scores[move] - scores[other] > _CLEAR_LOSS]
    for tempting in errors[:_MOST_TRIED]:
        if cause := verifier.cause(tempting, move, scores[move] - scores[tempting]):
            otherwise = f"{tempting} {verifier.told(cause, tempting, move)[0]}"
            if not ideas:
                advice = f"No one idea finds the move, but it helps to {cause.advice}."
                ideas, moves = [cause], [*verifier.followers(cause)]
            break
    line = next((verdict.line for verdict in verdicts if verdict.move == move), ()) or (move,)
    return Hint(line, advice or _NO_IDEA, _merit(verifier, ideas, move), otherwise, (*moves,))


def _choice(verifier: Verifier, best: Verdict, followers: list[Move]) -> Move:
    moves = [move for move in followers if move in verifier.good] or verifier.good
    return best.move if best.move in moves else moves[0]


def _advised(ideas: list[Idea[Any]]) -> str:
    return sentence(joined(idea.advice for idea in ideas)) if ideas else ""


def _merit(verifier: Verifier, ideas: list[Idea[Any]], move: Move) -> str:
    return f"{move} {verifier.merits(ideas, move) or effect_of(verifier.state, move)}."


def _by_proof(verifier: Verifier, state: QuantumState, best: Verdict, to: Move | None) -> Hint:
    """The idea starts with the line that is at stake, and the move comes with its proof."""
    first, you = _choice(verifier, best, []), state.turn.opponent
    tempting = next((m for m in verifier.bad if haste(state, m) < 0), None)
    stake = lead = otherwise = ""
    if haste(state, first) > 0:
        stake = Proof(state, first).prize
    if tempting:
        fault, proof = losing(state, tempting)
        stake, otherwise = stake or proof.prize, f"By contrast, {tempting} {fault}"
        lead = f"A careless move lets {you} win {proof.prize}."
    ideas, moves = verifier.advice(stake, to)
    move = _choice(verifier, best, moves)
    line, merit = best.line if move == best.move else (), _merit(verifier, ideas, move)
    if threats := lines_threatened(state):
        lead = f"{you} threatens a loop that wins the {LINE_NAMES[min(threats)]}."
    if haste(state, move) > 0:
        how, proof = winning(state, move)
        line, merit, otherwise = proof.line, f"{move} {how}", ""
        lead = {2: "It takes two turns.", 3: "It takes three turns."}.get(proof.turns, "")
        is_aimless = all(idea.kind.is_vague for idea in ideas) or state.closing
        lead += f" The line to win is {proof.prize.partition(',')[0]}." * bool(is_aimless)
    elif haste(state, move) < 0:
        proof = Proof(state, move)
        line, otherwise = proof.line, proof.story() and f"{you} can still win. {proof.story()}"
        lead = "To hold out longest:"
        if not (verifier.bad and ideas):
            lesson = f"Next time, ask before each move which loop {you} could close."
            lead, ideas, moves = f"{you} gets {proof.prize}, or another line. {lesson}", [], []
            merit = f"{move} {effect_of(state, move)}."
    elif not lead and state.next_number <= _OPENING_MARKS and verifier.bad:
        lead = "This is opening knowledge, too deep to work out."
    idea = f"{lead} {_advised(ideas)}".strip() or _NO_IDEA
    return Hint(line or (move,), idea, merit, otherwise, (*moves,))
