"""Measure the coach: the accuracy of each level, and what its reasons say.

`--sample N` prints N hints and N reasons for errors, each with its position, to be read cold.
"""

import argparse
import gc
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean, median, stdev

from tests.support.matches import play_game, progress, random_game
from tictactoe_tui.coach.explanations import why_wrong
from tictactoe_tui.coach.hints import hint_from
from tictactoe_tui.coach.review import Review, accuracy
from tictactoe_tui.coach.teacher import comment_on
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

LOWER_LEVELS = (Level.BEGINNER, Level.CASUAL, Level.CLUB)
SECONDS_FOR_A_HINT = 0.8


def reviewed(variant, levels, seed):
    rng, choose = Random(seed), engine_for(variant).choose
    game = play_game(Game.start(variant), *(partial(choose, level=n, rng=rng) for n in levels))
    review = Review(Match(game, Seat(""), Seat("")))
    while not review.is_complete:
        review.take(review.next_job()())
    return review


def print_accuracies(variant, games, seed):
    """Each level plays itself, and both sides count."""
    for level in Level:
        numbers = progress(range(games), str(level))
        reviews = [reviewed(variant, (level, level), f"{seed} {level} {n}") for n in numbers]
        figures = [accuracy(review.moves, player) for review in reviews for player in Player]
        figures = [figure for figure in figures if figure is not None]
        error = 1.96 * stdev(figures) / len(figures) ** 0.5
        print(f"{level}: {fmean(figures):.0f}% ± {error:.0f}", flush=True)


def print_waits(variant, games):
    """How long a teaching game's coach takes over a move, in random games."""
    seconds = []
    for game in (random_game(variant, seed=seed) for seed in range(games)):
        for ply, move in enumerate(game.line):
            started = time.process_time()
            comment_on(game.states[ply], move, may_praise=ply % 8 == 0)
            seconds.append(time.process_time() - started)
    print(f"median {median(seconds):.2f} s, at most {max(seconds):.2f} s")


def print_case(title, state, *words):
    told = WORDINGS[state.variant].narration.position(state)
    print(
        f"## {title}",
        position_status(state, spoken=True),
        *filter(None, told),
        *words,
        "",
        sep="\n",
    )


def print_reasons(variant, games, sample, seed):
    rng = Random(seed)
    reviews = [
        reviewed(variant, rng.choices(LOWER_LEVELS, k=2), f"{seed} {number}")
        for number in progress(range(games), "Reviewing")
    ]
    moves = [pair for r in reviews for pair in zip(r.game.states, r.moves, strict=False)]
    errors = [(state, move) for state, move in moves if move.is_error]
    for number, (state, error) in enumerate(rng.sample(errors, sample), 1):
        print_case(f"Error {number}", state, f"> {why_wrong(state, error)}")
    choices = [*dict.fromkeys(state for state, _ in moves if len(state.legal_moves()) > 1)]
    for number, state in enumerate(rng.sample(choices, sample), 1):
        hint = hint_from(state, analyse(state, SECONDS_FOR_A_HINT))
        print_case(f"Hint {number}", state, f"> First: {hint.idea}", f"> Then: {hint.why}")
    kinds = Counter(why_wrong(state, error).kind for state, error in errors)
    shares = (f"{kind} {count / len(errors):.0%}" for kind, count in kinds.most_common())
    print(f"{len(errors)} errors: {', '.join(shares)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--accuracy", action="store_true", help="measure the levels instead")
    parser.add_argument("--waits", action="store_true", help="time a teaching game instead")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    gc.disable()
    if options.accuracy:
        print_accuracies(options.variant, options.games, options.seed)
    elif options.waits:
        print_waits(options.variant, options.games)
    else:
        print_reasons(options.variant, options.games, options.sample, options.seed)


if __name__ == "__main__":
    main()
