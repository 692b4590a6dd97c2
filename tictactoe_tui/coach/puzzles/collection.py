"""Puzzles, where exactly one move wins or saves the draw, and drills, which ask for one good move.

`scripts/data/` mines `data/puzzles-VARIANT.txt` and `data/drills-VARIANT.txt`, a `row` a line. The
easier ones come first.
"""

import zlib
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games import Move, State
from tictactoe_tui.games.grid import SYMMETRIES
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress

from ..reasons.reason import Kind
from .errors import KeptError, kept_errors

#: These have a puzzle of the day, and a course in the menu.
DAILY = ("super", "quantum")
#: Asked for like a theme, these are the player's own errors.
OWN_GAMES = "from your games"
# A prime above any count of puzzles, so the days visit every one, and not in order of difficulty.
_DAILY_STRIDE = 7919


class Puzzle(NamedTuple):
    variant: str
    tiebreak: str | None
    #: "win" or "draw", or else "good", for which a search judges the move.
    goal: str
    #: Best play by both sides. In a mined puzzle it runs to the end of the game.
    solution: str
    moves: str
    themes: tuple[str, ...] = ()
    rating: int = 0
    #: In a puzzle from the player's own game, the move that they made.
    error: str = ""
    #: In a drill, every right move, and the kind of error that it tempts a player into.
    answers: str = ""
    kind: Kind | None = None

    @property
    def source(self) -> str:
        """Where saved progress keeps it."""
        return "own puzzles" if self.error else "drills" if self.kind else "puzzles"

    @property
    def game(self) -> Game:
        return Game.start(self.variant, self.tiebreak, self.moves.split())

    @property
    def line(self) -> tuple[Move, ...]:
        both = f"{self.moves} {self.solution}".split()
        return Game.start(self.variant, self.tiebreak, both).line[len(self.moves.split()) :]

    @property
    def answer(self) -> str:
        return self.solution.split()[0]

    @property
    def name(self) -> str:
        """What saved progress calls it. It outlasts a change in the order of the puzzles."""
        return f"{zlib.crc32(self.moves.encode()):08x}"

    @property
    def look(self) -> tuple[str, int]:
        """The puzzle's goal, and how many turns are played. Puzzles that share these seem alike."""
        return self.goal, len(self.moves.split()) - self.moves.count("@")

    @property
    def row(self) -> str:
        if self.kind:
            return "|".join((str(self.kind), self.goal, self.answers, self.moves))
        head = (str(self.rating), self.goal, self.tiebreak or "", ",".join(self.themes))
        return "|".join((*head, self.solution, self.moves))


def puzzle_file(variant: str, source: str = "puzzles") -> Path:
    return Path(__file__).parents[1] / "data" / f"{source}-{variant}.txt"


@cache
def drills(variant: str) -> tuple[Puzzle, ...]:
    """A variant may have none."""
    path = puzzle_file(variant, "drills")
    rows = (row.split("|") for row in path.read_text("ascii").splitlines()) if path.exists() else ()
    return tuple(
        Puzzle(variant, None, goal, answers.split()[0], moves, answers=answers, kind=Kind(kind))
        for kind, goal, answers, moves in rows
    )


@cache
def puzzles(variant: str) -> tuple[Puzzle, ...]:
    rows = (line.split("|") for line in puzzle_file(variant).read_text("ascii").splitlines())
    return tuple(
        Puzzle(variant, tiebreak or None, goal, line, moves, (*themes.split(","),), int(rating))
        for rating, goal, tiebreak, themes, line, moves in rows
    )


def puzzle_from(variant: str, error: KeptError) -> Puzzle:
    tiebreak, goal, played, line, moves = error
    return Puzzle(variant, tiebreak or None, goal, line, moves, (OWN_GAMES,), error=played)


def puzzles_about(theme: str, variant: str, progress: Progress) -> tuple[Puzzle, ...]:
    """The puzzles of `theme`. With no theme, they are all that were mined."""
    if theme == OWN_GAMES:
        return tuple(puzzle_from(variant, error) for error in kept_errors(variant, progress))
    return tuple(puzzle for puzzle in puzzles(variant) if not theme or theme in puzzle.themes)


def puzzle_of_the_day(variant: str, day: date) -> Puzzle:
    every = puzzles(variant)
    return every[day.toordinal() * _DAILY_STRIDE % len(every)]


def solved_count(variant: str, progress: Progress) -> int:
    """How many puzzles are solved. Those of earlier collections stay counted."""
    return len(progress.done("puzzles", variant))


def puzzle_rating(variant: str, progress: Progress) -> float | None:
    """The player's puzzle rating, or None before any attempt."""
    history = progress.history("puzzle rating", variant)
    return history[-1][1] if history else None


def images_of(game: Game) -> set[State]:
    """The position of `game`, and its rotations and reflections."""
    state, moves = game.state, " ".join(map(str, game.moves))
    turns = (str.maketrans("123456789", "".join(map(str, image))) for image in SYMMETRIES)
    return {
        Game.start(state.variant, state.tiebreak, moves.translate(t).split()).state for t in turns
    }
