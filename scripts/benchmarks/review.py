"""Measure Super reviews: how far back they prove, how long they take, and whether their errors
are still errors to a search with ten times the work."""

import argparse
import gc
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from statistics import median

from tests.support.matches import play_game, progress
from tests.support.terminal import COMMAND, environment, peak_megabytes
from tictactoe_tui.coach.grades import Grade
from tictactoe_tui.coach.review import Review
from tictactoe_tui.engines.base import Budget
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.engines.super.judge import FIRST_LOOK, SECOND_LOOK, loss_in
from tictactoe_tui.engines.super.network import shipped_network
from tictactoe_tui.engines.super.search import Search
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat

LEVELS = (Level.CASUAL, Level.CLUB, Level.EXPERT)


def game_between_levels(seed):
    rng, choose = Random(seed), engine_for("super").choose
    players = (partial(choose, level=level, rng=rng) for level in rng.choices(LEVELS, k=2))
    return play_game(Game.start("super"), *players)


def is_still_an_error(state, move):
    """By the last round of one long search, with none of the review's caution."""
    budget = Budget(inf, 10 * (FIRST_LOOK + SECOND_LOOK))
    rounds = Search(shipped_network(), True).compare(state, move, budget)
    return loss_in(rounds[-1]) > Grade.GOOD.most_lost


def megabytes_to_review(game):
    """By the command, since this process holds the players and the long searches too."""
    with tempfile.TemporaryDirectory() as home:
        command = [COMMAND, "review", "-"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, env=environment(home), text=True, **pipes) as process:
            print(*game.moves, file=process.stdin)
            process.stdin.close()
            while process.poll() is None:
                with suppress(OSError, TypeError):  # it has just ended
                    peak = peak_megabytes(process.pid)
                time.sleep(0.05)
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--recheck", type=int, default=6, help="most errors a game, drawn by lot")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    gc.disable()
    reach, seconds, checked, upheld, proven = [], [], Counter(), Counter(), 0
    memory = []
    for number in progress(range(options.games), "Reviewing"):
        game = game_between_levels(1000 * options.seed + number)
        review, started = Review(Match(game, Seat(""), Seat(""))), time.process_time()
        while not review.is_complete:
            review.take(review.next_job()())
        seconds.append(time.process_time() - started)
        if number < 8:
            memory.append(megabytes_to_review(game))
        moves = [*enumerate(review.moves)]
        reach.append(min(game.states[ply].empty_cells for ply, m in moves if not m.proven) - 1)
        errors = [(ply, move) for ply, move in moves if move.is_error and not move.proven]
        proven += sum(move.is_error and move.proven for move in review.moves)
        for ply, move in Random(number).sample(errors, min(len(errors), options.recheck)):
            kind = "inaccuracies" if move.grade is Grade.INACCURACY else "mistakes and blunders"
            checked[kind] += 1
            upheld[kind] += is_still_an_error(game.states[ply], move.played.move)
    for cells in (30, 35):
        print(f"exact from {cells} empty cells: {sum(n >= cells for n in reach)} of {len(reach)}")
    print(f"CPU time: median {median(seconds):.1f} s, at most {max(seconds):.1f} s")
    print(f"memory: {max(memory):.0f} MB at most, in the first {len(memory)} games")
    print(f"proven errors, which need no recheck: {proven}")
    for kind, count in checked.items():
        print(f"{kind} upheld: {upheld[kind]} of {count}, {upheld[kind] / count:.0%}")


if __name__ == "__main__":
    main()
