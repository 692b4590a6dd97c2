"""Simulate newcomers of each strength who play only even games, and print what they score."""

import argparse
from random import Random
from statistics import mean, quantiles

from tests.support.matches import even_games
from tictactoe_tui.levels import SCALES

SHOWN = (1, 3, 5, 10, 20, 40)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=[name for name, s in SCALES.items() if s.has_a_dial])
    parser.add_argument("--players", type=int, default=1000, help="of each strength")
    options = parser.parse_args()
    scale, rng = SCALES[options.variant], Random(1)
    print("rating", *(f"game {n:<3}" for n in SHOWN), "middle half in game 10", sep="  ")
    for rating in (*range(scale.lowest, scale.highest, 200), scale.highest):
        runs = [even_games(options.variant, rating, SHOWN[-1], rng) for _ in range(options.players)]
        means = (f"{mean(run[n - 1] for run in runs):>8.0%}" for n in SHOWN)
        low, _, high = quantiles(run[9] for run in runs)
        print(f"{rating:>6}", *means, f"{low:.0%} to {high:.0%}", sep="  ")


if __name__ == "__main__":
    main()
