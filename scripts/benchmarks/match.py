"""Play two programs that speak the `bot` protocol against each other, from paired openings.

A program is a command line, started afresh for each game. The protocol has no way to set up a
position, so each move of the opening is forced, by offering it as the only legal one.
"""

import argparse
import shlex
import subprocess
from math import log, log10
from random import Random
from statistics import mean, pvariance, stdev
from time import perf_counter

from tests.support.matches import progress
from tictactoe_tui.cli.bot import row_and_column
from tictactoe_tui.engines.base import result_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.super import SuperMove

# The sequential test stops at these odds, which is an error of 5% either way.
DECISIVE = log(19)


class Program:
    def __init__(self, command, times):
        self._times = times
        self._process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def move(self, game, offered):
        moves = {row_and_column(move): move for move in offered}
        last = row_and_column(game.last_move) if game.ply else "-1 -1"
        started = perf_counter()
        print(last, len(moves), *moves, sep="\n", file=self._process.stdin, flush=True)
        answer = " ".join(self._process.stdout.readline().split()[:2])
        if answer not in moves:
            raise SystemExit(f"{shlex.join(self._process.args)} answered {answer!r}")
        if len(moves) > 1 and game.ply > 1:
            self._times.append(perf_counter() - started)
        return moves[answer]

    def close(self):
        self._process.kill()
        self._process.communicate()


def main_line(rng):
    """The centre, and then O sends X to an empty board and X keeps O there: 4 to 8 plies."""
    game = Game.start("super", moves=["55"])
    for _ in range(rng.randint(3, 7)):
        state = game.state
        is_empty = [not any(board) for board in state.boards]
        if is_empty[state.target - 1]:
            game = game.play(SuperMove(state.target, state.target))
        else:
            game = game.play(rng.choice([m for m in state.legal_moves() if is_empty[m.cell - 1]]))
    return game.moves


def random_line(rng):
    game = Game.start("super")
    for _ in range(4):
        game = game.play(rng.choice(game.state.legal_moves()))
    return game.moves


OPENINGS = {"main": main_line, "random": random_line, "none": lambda rng: ()}


def play(programs, opening):
    game = Game.start("super")
    while not game.state.outcome:
        offered = opening[game.ply : game.ply + 1] or game.state.legal_moves()
        game = game.play(programs[game.state.turn].move(game, offered))
    for program in programs.values():
        program.close()
    return game.state


def evidence(pairs, elo):
    """The log-likelihood ratio that the first is `elo` stronger, against that they are equal."""
    hoped = 1 / (1 + 10 ** (-elo / 400))
    variance = max(pvariance(pairs), 0.02)
    return len(pairs) * (hoped - 0.5) * (2 * mean(pairs) - 0.5 - hoped) / (2 * variance)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help='such as "tictactoe-tui bot --time 0.02"')
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--openings", choices=OPENINGS, default="main")
    parser.add_argument("--sprt", type=float, metavar="ELO", help="stop once a gain is settled")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, results, pairs, times = Random(options.seed), [], [], ([], [])
    for _ in progress(range(options.games // 2), "Playing"):
        opening = OPENINGS[options.openings](rng)
        for side in Player:
            first, second = map(Program, (options.first, options.second), times)
            results.append(result_for(side, play({side: first, side.opponent: second}, opening)))
        pairs.append((sum(results[-2:]) + 2) / 4)
        if options.sprt and abs(ratio := evidence(pairs, options.sprt)) > DECISIVE:
            print(f"settled: {'a' if ratio > 0 else 'no'} gain of {options.sprt:g} Elo")
            break
    # The two games of a pair share an opening, so the pair is the unit of the error bar.
    score, error = mean(pairs), 1.96 * stdev(pairs) / len(pairs) ** 0.5
    record = "–".join(str(results.count(result)) for result in (1, 0, -1))
    elo = f", {400 * log10(score / (1 - score)):+.0f} Elo" if 0 < score < 1 else ""
    print(f"{record}, {100 * score:.1f}% ± {100 * error:.1f}{elo}")
    print("ms a move:", " against ".join(f"{1000 * mean(taken):.1f}" for taken in times))


if __name__ == "__main__":
    main()
