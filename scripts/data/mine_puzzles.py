"""Rebuild the puzzles: positions where exactly one move wins, or saves the draw.

Simple rules play the games, and only counts and exact values select positions. So the seed decides
the result, whatever the machine and whatever the engines' weights.
"""

import argparse
from itertools import islice
from random import Random
from typing import NamedTuple

from tictactoe_tui.coach.puzzle_run import Proofs
from tictactoe_tui.coach.puzzles.collection import Puzzle, images_of, puzzle_file
from tictactoe_tui.coach.puzzles.ratings import difficulty_of
from tictactoe_tui.coach.registry import COACHING
from tictactoe_tui.coach.themes import themes_of
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.games.variants import new_game

GAMES_FOR_A_BAND = 60_000
#: For the sake of variety, a puzzle may come this many places early.
LOOKAHEAD = 80


class Band(NamedTuple):
    count: int
    goal: str
    #: Empty cells or, in Quantum, the number of the next mark.
    stages: range
    #: How many legal moves.
    choices: range = range(3, 37)
    #: The fewest moves in the solution, counting both sides'.
    length: int = 3
    tiebreak: str | None = None
    #: Each side must be one board short of a line. That keeps the deepest proofs short.
    tense: bool = False


SOURCES = {
    "super": (
        Band(20, "win", range(10, 26), length=1),
        Band(90, "win", range(8, 15)),
        Band(120, "win", range(15, 20)),
        Band(55, "draw", range(7, 18)),
        Band(45, "draw", range(10, 23), tiebreak="draw"),
        Band(110, "win", range(20, 25)),
        Band(60, "win", range(25, 30), range(3, 8), tense=True),
        Band(25, "win", range(30, 34), range(3, 7), tense=True),
    ),
    "quantum": (
        Band(40, "win", range(6, 9), length=2),
        Band(130, "win", range(7, 9)),
        Band(120, "win", range(6, 7)),
        Band(80, "win", range(5, 6)),
        Band(20, "win", range(4, 5)),
        Band(60, "draw", range(7, 9)),
        Band(50, "draw", range(5, 7)),
        Band(25, "win", range(4, 8), range(2, 3), length=4),
    ),
    "classic": (
        Band(25, "win", range(3, 6), length=1),
        Band(35, "win", range(3, 8)),
        Band(45, "draw", range(4, 9)),
    ),
}


def stage_of(state):
    """Empty cells, or in Quantum the number of the next mark."""
    if state.variant == "quantum":
        return state.next_number
    return state.empty_cells if state.variant == "super" else state.cells.count(None)


def is_tense(state):
    return all(
        any(
            sum(state.winners[board - 1] is player for board in line) == 2
            and any(map(state.is_open, line))
            for line in LINES
        )
        for player in (state.turn, state.turn.opponent)
    )


def choose(state, rng):
    """In Super it likes to win a board, and not to give a free move. Elsewhere any move will do."""
    if state.variant != "super":
        return rng.choice(state.legal_moves())

    def liking(move):
        after = state.play(move)
        return 2 * (after.winners != state.winners) - 2 * (after.target is None) + 3 * rng.random()

    return max(state.legal_moves(), key=liking)


def position_from_a_game(variant, band, rng):
    """At most one, so that no puzzle is the tail of another."""
    state, moves, fitting = new_game(variant, band.tiebreak), [], []
    while not state.outcome:
        stage = stage_of(state)
        if variant == "super" and stage < band.stages.start:
            break
        fits = stage in band.stages and len(state.legal_moves()) in band.choices
        if fits and (not band.tense or is_tense(state)):
            fitting.append((state, " ".join(moves)))
        move = choose(state, rng)
        state, moves = state.play(move), [*moves, str(move)]
    return rng.choice(fitting) if fitting else None


def solution_of(state, goal):
    """Best play to the end, if exactly one move reaches `goal` and none does better."""
    proofs = Proofs(state)
    right = [*islice((move for move in state.legal_moves() if proofs.keeps(state, move, goal)), 2)]
    if len(right) != 1 or (goal < 1 and proofs.keeps(state, right[0], 1)):
        return []
    after = state.play(right[0])
    return [*right, *proofs.line(after, goal if after.turn is state.turn else -goal)]


def found_in(variant, band, seed, seen):
    """Unrated puzzles, none of them in `seen` or a mirror image of one that is."""
    rng = Random(f"{seed} {variant} {band.goal} {band.stages} {band.choices}")
    for _ in range(GAMES_FOR_A_BAND):
        state, moves = position_from_a_game(variant, band, rng) or (None, "")
        if not state or state in seen:
            continue
        solution = solution_of(state, int(band.goal == "win"))
        if len(solution) >= band.length:
            puzzle = Puzzle(variant, state.tiebreak, band.goal, " ".join(map(str, solution)), moves)
            seen |= images_of(puzzle.game)
            yield puzzle


def varied(easiest_first):
    """Take the easiest of the next few that has not the stage or the draw of the last two."""
    left, book = list(easiest_first), []

    def sameness(puzzle):
        recent = book[-2:]
        is_another_draw = puzzle.goal == "draw" and any(p.goal == "draw" for p in recent)
        return is_another_draw + sum(p.look[1] == puzzle.look[1] for p in recent) // 2

    while left:
        book.append(min(left[:LOOKAHEAD], key=sameness))
        left.remove(book[-1])
    return book


def write(variant, found):
    themed = [
        p._replace(themes=themes_of(p.game, p.line, COACHING[p.variant].puzzle_themes))
        for p in found
    ]
    rated = [puzzle._replace(rating=difficulty_of(puzzle)) for puzzle in themed]
    rated.sort(key=lambda puzzle: (puzzle.rating, puzzle.name))
    tosses = [puzzle for puzzle in rated if len(puzzle.game.state.legal_moves()) < 3]
    book = varied([puzzle for puzzle in rated if puzzle not in tosses])
    # A choice of two can be guessed, so those are spread evenly and not left together.
    for number, toss in enumerate(tosses, 1):
        book.insert(number * (len(rated) // len(tosses)) - 1, toss)
    puzzle_file(variant).write_text("".join(f"{puzzle.row}\n" for puzzle in book), "ascii")


def mine(variant, seed):
    found, seen = [], set()
    for band in SOURCES[variant]:
        found += islice(found_in(variant, band, seed, seen), band.count)
        print(f"{variant}: {len(found)} puzzles", flush=True)
    write(variant, found)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--variant", choices=SOURCES, help="only this one")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for variant in [options.variant] if options.variant else SOURCES:
        mine(variant, options.seed)


if __name__ == "__main__":
    main()
