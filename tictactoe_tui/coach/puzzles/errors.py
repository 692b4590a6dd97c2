"""The player's own costliest errors, kept with their progress so that they come back as puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tictactoe_tui.games import IllegalMove
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress

from ..review import Review

_KIND = "puzzle errors"
#: For each variant: how many are offered at a time, and stored in all.
MOST_OFFERED, MOST_STORED = 50, 1000


class KeptError(NamedTuple):
    """An error as it is stored. Each field is text, with spaces between moves."""

    tiebreak: str
    #: "win" or "draw": what the error gave away. "good": only a search says that it was one.
    goal: str
    played: str
    #: What would have kept it.
    line: str
    moves: str


def error_at(ply: int, review: Review) -> KeptError:
    game, move = review.game, review.moves[ply]
    best = move.best
    line, moves = (" ".join(map(str, m)) for m in (best.line or [best.move], game.line[:ply]))
    goal = ("win" if best.score else "draw") if move.proven else "good"
    return KeptError(game.state.tiebreak or "", goal, str(game.line[ply]), line, moves)


def keep_errors(errors: Iterable[KeptError], variant: str, progress: Progress) -> None:
    for error in errors:
        stored, moves = progress.done(_KIND, variant), error.moves
        is_known = any(f"|{error.tiebreak}|" in row and row.endswith(f"|{moves}") for row in stored)
        if not is_known and len(stored) < MOST_STORED:
            progress.add(_KIND, variant, "|".join((f"{len(stored):04}", *error)))


def kept_errors(variant: str, progress: Progress) -> list[KeptError]:
    """The errors that are on offer as puzzles, newest first."""
    newest = sorted(progress.done(_KIND, variant), reverse=True)[:MOST_OFFERED]
    rows = (row.split("|")[1:] for row in newest)
    errors = (KeptError(*row) for row in rows if len(row) == len(KeptError._fields))
    return [error for error in errors if _is_playable(variant, error)]


def _is_playable(variant: str, error: KeptError) -> bool:
    """Whether a stored error makes sense, since the file may have been edited."""
    try:
        moves = error.moves.split()
        game = Game.start(variant, error.tiebreak or None, [*moves, *error.line.split()])
        before = game.states[len(moves)]
        before.play(before.parse_move(error.played))
    except (IllegalMove, ValueError):
        return False
    return bool(error.line.split()) and error.goal in ("win", "draw", "good")
