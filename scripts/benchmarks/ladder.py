"""Play each level against the one below it, over both colours."""

import argparse
from functools import partial
from itertools import pairwise
from random import Random

from tests.support.matches import Timed, play_match, summary
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import LEVELS, Level


def player(variant, level, rng):
    if level == "random":
        return lambda state: rng.choice(state.legal_moves())
    return partial(engine_for(variant).choose, level=Level(level), rng=rng)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for lower, higher in pairwise(("random", *LEVELS)):
        if higher in options.levels:
            rng, title = Random(options.seed), f"{higher} against {lower}"
            first, second = (Timed(player(options.variant, n, rng)) for n in (higher, lower))
            endings = play_match(Game.start(options.variant), first, second, options.games, title)
            print(f"{title}: {summary([result for _, result in endings])}; {first}", flush=True)


if __name__ == "__main__":
    main()
