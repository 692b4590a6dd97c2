"""Measure the scale of ratings by a chain of matches: each player meets the one before it."""

import argparse
from functools import partial
from itertools import pairwise
from math import inf, log10
from multiprocessing import Pool
from random import Random
from statistics import mean

from tests.support.matches import play_match, summary
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.handicap import handicap_at
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import SCALES

STEP = 200


def player(variant, name, rng):
    if name == "random":
        return lambda state: rng.choice(state.legal_moves())
    scale = SCALES[variant]
    rating = scale.rating_of(scale.parse(name))
    if variant == "super":
        # Master too goes by its count of positions, so that the kernel only saves time.
        return lambda state: handicap_at(rating).choose(state, state.legal_moves(), rng, inf)
    return partial(engine_for(variant).choose, level=rating, rng=rng)


def link(options, names):
    if options.variant == "super":
        fast.load_now()
    rng = Random(f"{options.seed} {names}")
    lower, higher = (player(options.variant, name, rng) for name in names)
    endings = play_match(Game.start(options.variant), higher, lower, options.games, names[1])
    results = [result for _, result in endings]
    score = min(max((mean(results) + 1) / 2, 0.001), 0.999)
    return summary(results), 400 * log10(score / (1 - score))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=SCALES)
    parser.add_argument(
        "players", nargs="*", help=f"random, levels or ratings; by default, steps of {STEP} points"
    )
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    scale = SCALES[options.variant]
    chain = options.players or ["random", *map(str, range(scale.lowest, scale.highest + 1, STEP))]
    links, total = [*pairwise(chain)], 0
    with Pool() as pool:
        for names, (record, elo) in zip(
            links, pool.imap(partial(link, options), links), strict=True
        ):
            total += elo
            print(
                f"{names[1]} against {names[0]}: {record}, {elo:+.0f} Elo, {total:.0f} in all",
                flush=True,
            )


if __name__ == "__main__":
    main()
