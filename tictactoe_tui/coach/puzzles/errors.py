"""The player's own proven errors, kept with their progress so that they come back as puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import IllegalMove
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress

_KIND = "puzzle errors"
#: For each variant: how many are kept from one game, offered at a time, and stored in all.
MOST_FROM_A_GAME, MOST_OFFERED, MOST_STORED = 3, 50, 1000


class KeptError(NamedTuple):
    """An error as it is stored. Each field is text, with spaces between moves."""

    tiebreak: str
    #: "win" or "draw": what the error gave away.
    goal: str
    played: str
    #: What would have kept it.
    line: str
    moves: str


def keep_errors(game: Game, errors: Iterable[tuple[int, Verdict]], progress: Progress) -> None:
    """Store some errors. Each is the number of plies before it, and the best move there."""
    variant, tiebreak = game.state.variant, game.state.tiebreak or ""
    usable = [(ply, best) for ply, best in errors if best.proven and best.score >= 0]
    # The latest are the nearest to the end, where a player can work the answer out.
    for ply, best in sorted(usable, key=lambda error: error[0])[-MOST_FROM_A_GAME:]:
        line, moves = (" ".join(map(str, m)) for m in (best.line or [best.move], game.line[:ply]))
        error = KeptError(
            tiebreak, "win" if best.score else "draw", str(game.line[ply]), line, moves
        )
        stored = progress.done(_KIND, variant)
        is_known = any(f"|{tiebreak}|" in row and row.endswith(f"|{moves}") for row in stored)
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
        Game.start(variant, error.tiebreak or None, f"{error.moves} {error.line}".split())
    except (IllegalMove, ValueError):
        return False
    return bool(error.line.split()) and error.goal in ("win", "draw")
