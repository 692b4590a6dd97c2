"""Puzzles: positions where exactly one move forces a win.

`scripts/data/mine_puzzles.py` writes `data/puzzles-VARIANT.txt`, easiest first. A line is the
number of the solver's turns that the win takes, the winning move, and the moves that lead there.
"""

import zlib
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.engines.table import engine_for
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.grid import SYMMETRIES
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress

from .puzzle_errors import keep_errors as keep_errors

# A prime above any count of puzzles, so the days visit every one, and not in order of difficulty.
_DAILY_STRIDE = 7919


class Puzzle(NamedTuple):
    variant: str
    turns: int
    answer: str
    moves: str

    @property
    def game(self) -> Game:
        return Game.start(self.variant, None, self.moves.split())

    @property
    def name(self) -> str:
        """What saved progress calls it. It outlasts a change in the order of the puzzles."""
        return f"{zlib.crc32(self.moves.encode()):08x}"


class Outlook(NamedTuple):
    #: The mover's result with best play.
    value: int
    #: The quickest win or the longest defence. None in a drawn position.
    move: Move | None


def puzzle_file(variant: str) -> Path:
    return Path(__file__).with_name("data") / f"puzzles-{variant}.txt"


@cache
def puzzles(variant: str) -> tuple[Puzzle, ...]:
    rows = (line.split(" ", 2) for line in puzzle_file(variant).read_text("ascii").splitlines())
    return tuple(Puzzle(variant, int(turns), answer, moves) for turns, answer, moves in rows)


def index_of_the_day(variant: str, day: date) -> int:
    return day.toordinal() * _DAILY_STRIDE % len(puzzles(variant))


def solved_names(variant: str, progress: Progress) -> set[str]:
    return progress.done("puzzles", variant) & {puzzle.name for puzzle in puzzles(variant)}


def solved_count(variant: str, progress: Progress) -> int:
    """With those of earlier sets, which stay counted."""
    return len(progress.done("puzzles", variant))


def puzzle_rating(variant: str, progress: Progress) -> float | None:
    """None before any attempt."""
    history = progress.history("puzzle rating", variant)
    return history[-1][1] if history else None


def first_unsolved(variant: str, solved: set[str], start: int = 0) -> int:
    """From `start` on, and round again. With all solved, it is `start` itself."""
    count = len(puzzles(variant))
    order = [(start + offset) % count for offset in range(count)]
    return next((n for n in order if puzzles(variant)[n].name not in solved), order[0])


def outlook(state: State) -> Outlook:
    engine = engine_for(state.variant)
    if not (value := engine.solve(state)):
        return Outlook(0, None)

    def length(move: Move) -> int:
        after = state.play(move)
        return engine.turns_left(after) + (after.turn is not state.turn and not after.outcome)

    moves = [move for move in state.legal_moves() if engine.solve_move(state, move) == value]
    return Outlook(value, (min if value > 0 else max)(moves, key=length))


def images_of(game: Game) -> set[State]:
    """The position of `game`, and its rotations and reflections."""
    state, moves = game.state, " ".join(map(str, game.moves))
    turns = (str.maketrans("123456789", "".join(map(str, image))) for image in SYMMETRIES)
    return {
        Game.start(state.variant, state.tiebreak, moves.translate(t).split()).state for t in turns
    }
