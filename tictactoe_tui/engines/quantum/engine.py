"""Plays Quantum from its exact solution."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from tictactoe_tui.games import Move
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.games.quantum import Pair, QuantumState, owner_of
from tictactoe_tui.levels import SCALES

from ..solved import SolvedEngine
from .book import BookEntry, look_up
from .solver import LAST_MARK, Solver

#: Moves would all be random at this rating, which is just below the scale.
_RANDOM = 725


class QuantumEngine(SolvedEngine[QuantumState]):
    turns_seen: ClassVar[dict[int, int | None]] = dict(
        zip((_RANDOM, *SCALES["quantum"].levels), (0, 1, 2, 3, 5, None), strict=True)
    )

    def __init__(self, book: Callable[[QuantumState], BookEntry | None] = look_up) -> None:
        super().__init__()
        self._book = book

    def natural_first(self, state: QuantumState) -> Sequence[Move]:
        """Doubling a pair of one's own comes first, and then the pairs that touch most lines."""
        own = {Pair(*mark.boxes) for mark in state.spooky if owner_of(mark.number) is state.turn}
        theirs = {
            box for box, n in enumerate(state.pieces, 1) if n and owner_of(n) is not state.turn
        }
        lines = [line for line in LINES if theirs.isdisjoint(line)]

        def strength(move: Move) -> tuple[bool, int]:
            boxes = (move.low, move.high) if isinstance(move, Pair) else ()
            return move in own, sum(box in line for line in lines for box in boxes)

        return sorted(state.legal_moves(), key=strength, reverse=True)

    def solve(self, state: QuantumState, turns: int | None = None) -> int:
        if state.closing:
            return max(self.solve_move(state, move, turns) for move in state.legal_moves())
        last = LAST_MARK if turns is None else state.next_number + turns - 1
        if last >= LAST_MARK and (entry := self._book(state)):
            return entry.value
        solver = Solver(state, last)
        if state.next_number % 2:  # X is the likelier to be winning, so ask about that first
            return 1 if solver.achieves(1) else 0 if solver.achieves(0) else -1
        return -1 if not solver.achieves(0) else 1 if solver.achieves(1) else 0

    def traps(self, state: QuantumState) -> int:
        entry = self._book(state)
        return super().traps(state) if entry is None or entry.traps is None else entry.traps

    def falls_short(self, state: QuantumState, move: Move, value: int) -> bool:
        after = state.play(move)
        if state.closing or after.closing or after.outcome or self._book(after):
            return super().falls_short(state, move, value)
        # This is one question to the solver, where the whole value may take two.
        return Solver(after).achieves(1 - value)
