"""`puzzle VARIANT --list`."""

import json
from argparse import Namespace
from typing import Any

from tictactoe_tui.coach.puzzles.collection import Puzzle, puzzles

from .arguments import Refusal


def list_puzzles(options: Namespace) -> None:
    if not options.list:
        raise Refusal("--json goes with --list, as in: puzzle super --list --json")
    if not options.variant:
        raise Refusal("--list needs a variant, as in: puzzle super --list")
    every = puzzles(options.variant)
    if options.json:
        print(json.dumps([*map(_fields, every)]))
        return
    print("id        rating  goal  themes")
    for puzzle in every:
        print(f"{puzzle.name}  {puzzle.rating:>6}  {puzzle.goal:<4}  {', '.join(puzzle.themes)}")


def _fields(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": puzzle.name,
        "tiebreak": puzzle.tiebreak,
        "moves": puzzle.moves.split(),
        "goal": puzzle.goal,
        "solution": puzzle.solution.split(),
        "themes": puzzle.themes,
        "rating": puzzle.rating,
    }
