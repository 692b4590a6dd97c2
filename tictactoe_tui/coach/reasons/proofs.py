"""Tells how a Quantum win is forced, where that takes the winner three turns at most."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from tictactoe_tui.engines.quantum.engine import QuantumEngine
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.quantum import (
    boxes_of,
    held,
    lines_threatened,
    sure_boxes,
    wins_either_way,
)
from tictactoe_tui.text import listed
from tictactoe_tui.words.wording import boxes_named

#: The marks that it takes for the mover, and for the opponent, to have three turns.
_IN_SIGHT = {1: 5, -1: 6}
_NEVER = 9


@lru_cache(maxsize=4096)
def haste(state: State, move: Move) -> int:
    """How soon `move` decides the game. It is positive for a win, and 0 if no end is in sight."""
    solve = engine_for(state.variant).solve_move
    result = solve(state, move)
    marks = range(_IN_SIGHT[result] + 1) if result else ()
    return next((result * (_NEVER - n) for n in marks if solve(state, move, n)), 0)


class Proof:
    """The quickest win against the longest defence, from a `move` that decides the game."""

    def __init__(self, state: QuantumState, move: Move) -> None:
        self.winner = state.turn if haste(state, move) > 0 else state.turn.opponent
        line, now = [move], state.play(move)
        while not now.outcome:
            line.append(_best(now))
            now = now.play(line[-1])
        self.line = tuple(line)
        self._states = [*accumulate(line, QuantumState.play, initial=state)]
        #: The plies of each of the winner's turns.
        self._turns: list[list[int]] = []
        for ply in range(len(line)):
            if self._states[ply].turn is self.winner:
                if not self._turns or self._turns[-1][-1] != ply - 1:
                    self._turns.append([])
                self._turns[-1].append(ply)

    @property
    def turns(self) -> int:
        return len(self._turns)

    @property
    def prize(self) -> str:
        """The lines that the winner's last turn gives."""
        last = self._turns[-1][-1] if self._turns else 0
        return _prize(self._states[last + 1])

    def story(self) -> str:
        """What the winner does after the first move, as sentences."""
        winner, text = self.winner, ""
        for number, turn in enumerate(self._turns):
            if not (deed := " and ".join(self._deed(ply) for ply in turn if ply)):
                continue
            if not number and turn[0] > 1:
                text = f"{self._defence(range(1, turn[0]))} {winner} {deed}"
            elif not number:
                text = f"{winner} {'then ' * (turn[0] == 0)}{deed}"
            elif turn is self._turns[-1] and self._beats_every_defence(turn):
                text += f", and then {deed}" if text else f"{winner} then {deed}"
                can_close = any(end.closing for end in _defences(self._before_the_last_defence))
                text += ". A loop in reply only loses another way" * (can_close and number == 1)
            else:
                defence = self._defence(range(self._turns[number - 1][-1] + 1, turn[0]))
                text += f"{text and '. '}{defence} {winner} {deed}"
        return text and f"{text}."

    def _defence(self, plies: range) -> str:
        loser, moves = self.winner.opponent, [self.line[ply] for ply in plies]
        if len(moves) == len(self._states[plies[0]].legal_moves()) == 1:
            return f"{loser} is left with only {moves[0]}, a loop, and"
        deeds = (
            f"collapses in box {m.box}" if isinstance(m, Collapse) else f"plays {m}" for m in moves
        )
        return f"If {loser} {' and '.join(deeds)},"

    def first_deed(self) -> str:
        """What the first move does, if it is the winner's. It follows the move's name."""
        after = self._states[1]
        if after.outcome or wins_either_way(after, self.winner):
            return f"{'closes a loop that ' * bool(after.closing)}wins {self.prize}"
        if threat := _threat(after):
            return f"threatens a loop for {threat}"
        before = self._states[0]
        if after.closing:
            sure = sure_boxes(after, self.winner)
            return f"closes a loop{f' that gives {self.winner} {boxes_named(sure)}' * bool(sure)}"
        end = self._states[-1].outcome
        assert end is not None
        gained = held(after, self.winner) - held(before, self.winner)
        boxes = gained.intersection(end.lines[0].squares)
        return f"gets {boxes_named(boxes)} of the {end.lines[0].name}" if boxes else ""

    def _deed(self, ply: int) -> str:
        before, move, after = self._states[ply], self.line[ply], self._states[ply + 1]
        if after.outcome:
            how = "picks the collapse" if isinstance(move, Collapse) else "takes the last box"
            return (
                f"{how} {'that wins' if isinstance(move, Collapse) else 'to win'} {_prize(after)}"
            )
        if isinstance(move, Collapse):
            return f"collapses in box {move.box}"
        if not after.closing:
            is_the_first_of_three = self.turns > 2 and ply in self._turns[0]
            threat = is_the_first_of_three and _threat(after)
            return f"plays {move}{f', which threatens {threat}' if threat else ''}"
        own = (mark for mark in before.spooky if owner_of(mark.number) is self.winner)
        is_repeat = any(Pair(*mark.boxes) == move for mark in own)
        closes = f"repeats {move}" if is_repeat else f"closes a loop with {move}"
        if wins_either_way(after, self.winner):
            return f"{closes} to win {_prize(after)}"
        sure = sure_boxes(after, self.winner)
        return f"{closes}{f' to get {boxes_named(sure)}' if sure else ''}"

    @property
    def _before_the_last_defence(self) -> QuantumState:
        return self._states[self._turns[-2][-1] + 1]

    def _beats_every_defence(self, turn: list[int]) -> bool:
        """Whether the last turn wins the same line after every defence that closes no loop."""
        move = self.line[turn[0]]
        quiet = [end for end in _defences(self._before_the_last_defence) if not end.closing]
        return bool(quiet) and all(
            move in state.legal_moves()
            and haste(state, move) >= _NEVER - 1
            and _prize(state.play(move)) == self.prize
            for state in quiet
        )


def _defences(state: QuantumState) -> Iterator[QuantumState]:
    starts = following(state) if state.closing else [state]
    return (end for start in starts for end in following(start) if not end.outcome)


def _best(state: QuantumState) -> Move:
    """Of defences that last as long, the most natural closes no loop, and meets the threat."""
    threatened = {box for line in lines_threatened(state) for box in line}
    return max(
        QuantumEngine().natural_first(state),
        key=lambda move: (
            haste(state, move),
            not state.play(move).closing,
            len(boxes_of(move) & threatened),
        ),
    )


def _threat(state: QuantumState) -> str:
    return listed([f"the {LINE_NAMES[line]}" for line in sorted(lines_threatened(state))][:2])


def _prize(state: QuantumState) -> str:
    """Names the winner's line, after either collapse, and says why it counts if both have one."""
    ends = [end.outcome for end in ([state] if state.outcome else following(state)) if end.outcome]
    names = listed([*dict.fromkeys(f"the {end.lines[0].name}" for end in ends)], "or")
    return f"{names}, on the tiebreak" if all(e.reason == "both lines" for e in ends) else names
