"""Asking the engine about a position: a quick look, then a long one, and the lines they find."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.engines.quantum.book import BOOK_MARKS
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.engines.super.book import look_up
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.games.super import SuperState

from .grades import chances
from .hints import Hint, hint_from

#: The seconds of each look: for live analysis, and for a hint alone.
ANALYSIS_SECONDS, HINT_SECONDS = (0.15, 1.5), (0.8,)


class EngineLine(NamedTuple):
    """A legal move, and the play that the engine expects after it."""

    moves: tuple[Move, ...]
    #: Who it favours, and how much. It is empty until the engine has looked.
    value: str = ""
    is_book: bool = False


async def analyse_in_stages(
    engine: EngineProcess, state: State, seconds: Sequence[float]
) -> AsyncIterator[list[Verdict]]:
    """The verdicts of each look, until all are proven. Raises `WorkerFailed`."""
    for allowed in seconds:
        verdicts = await engine.run(partial(analyse, state, allowed))
        yield verdicts
        if all(verdict.proven for verdict in verdicts):
            return


async def hint_for(engine: EngineProcess, state: State) -> Hint:
    """A hint for the mover. Raises `WorkerFailed`."""
    found = [verdicts async for verdicts in analyse_in_stages(engine, state, HINT_SECONDS)]
    return await hint_on(engine, state, found[-1])


async def hint_on(engine: EngineProcess, state: State, verdicts: Sequence[Verdict]) -> Hint:
    """Word a hint in the engine's process, where it delays no key. Raises `WorkerFailed`."""
    return await engine.run(partial(hint_from, state, verdicts))


def lines_of(
    state: State, verdicts: Sequence[Verdict], followed: tuple[Move, ...] = ()
) -> list[EngineLine]:
    """First the line being `followed`, then the book's, then the engine's from best to worst."""
    book = look_up(state) if isinstance(state, SuperState) and not state.outcome else {}
    seen = {verdict.move: verdict for verdict in verdicts}
    lines = []
    for move in dict.fromkeys((*followed[:1], *book, *seen)):
        verdict = seen.get(move)
        moves = followed if followed[:1] == (move,) else (verdict and verdict.line) or (move,)
        if move in book:
            verdict = Verdict(move, book[move], False)
        value = chances(verdict, state.turn, brief=True) if verdict else ""
        lines.append(EngineLine(moves, value, move in book))
    return lines


def is_all_book(state: State) -> bool:
    """Whether the book has every legal move, as it has in Quantum's opening."""
    return isinstance(state, QuantumState) and state.next_number <= BOOK_MARKS
