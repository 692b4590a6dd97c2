"""Rebuild the puzzles: positions from engine games where exactly one move forces a win."""

import argparse
from collections import defaultdict
from itertools import chain, zip_longest
from random import Random

from rich.progress import track

from tests.support.matches import play_game
from tictactoe_tui.coach.puzzles import images_of, puzzle_file
from tictactoe_tui.engines.table import engine_for
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level

PUZZLES = 120
# For each variant: games to play, and which of their positions are worth solving.
SOURCES = {
    "super": (
        2500,
        lambda game: game.state.empty_cells <= 19 and len(game.state.legal_moves()) > 2,
    ),
    "quantum": (1500, lambda game: game.ply >= 4 and len(game.state.legal_moves()) > 1),
    "classic": (3000, lambda game: len(game.state.legal_moves()) > 1),
}
LONGEST_WIN = 5
# These levels are set by work, so the seed decides their games.
LEVELS = (Level.BEGINNER, Level.CASUAL, Level.CLUB)


def only_winning_move(engine, state):
    if engine.solve(state) < 1:
        return None
    winning = (move for move in state.legal_moves() if engine.solve_move(state, move) == 1)
    first = next(winning)
    return None if next(winning, None) else first


def candidates(variant, rng):
    """At most one from each game, so that no puzzle is the tail of another."""
    engine, (games, is_worth_solving), seen = engine_for(variant), SOURCES[variant], set()
    for _ in track(range(games), f"Mining {variant}"):
        levels = rng.choices(LEVELS, k=2)
        players = [lambda state, level=level: engine.choose(state, level, rng) for level in levels]
        played = play_game(Game.start(variant), *players)
        for ply in rng.sample(range(played.ply), played.ply):
            game = played.at(ply)
            if game.state in seen or not is_worth_solving(game):
                continue
            seen |= images_of(game)
            if answer := only_winning_move(engine, game.state):
                yield (engine.turns_left(game.state) + 1) // 2, answer, game
                break


def mine(variant, seed):
    kinds = defaultdict(list)
    for turns, answer, game in candidates(variant, Random(seed)):
        if turns <= LONGEST_WIN:
            kinds[turns, type(answer)].append((turns, answer, game))
    # Take from each length and kind of move in turn, or the commonest would fill the book.
    chosen = [*filter(None, chain(*zip_longest(*kinds.values())))][:PUZZLES]
    chosen.sort(key=lambda puzzle: (puzzle[0], len(puzzle[2].state.legal_moves())))
    lines = (
        f"{turns} {answer} {' '.join(map(str, game.moves))}\n" for turns, answer, game in chosen
    )
    puzzle_file(variant).write_text("".join(lines), "ascii")
    print(f"{variant}: {len(chosen)} puzzles from {sum(map(len, kinds.values()))} found")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=SOURCES, help="only this one")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for variant in [options.variant] if options.variant else SOURCES:
        mine(variant, options.seed)


if __name__ == "__main__":
    main()
