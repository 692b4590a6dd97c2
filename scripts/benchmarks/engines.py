"""Measure `analyze`, `review` and `bot`, start-up included. Linux only."""

import subprocess
import tempfile
import time
from statistics import median

from tests.support.matches import Timed, play_game, progress, random_game
from tests.support.terminal import COMMAND, environment, peak_megabytes
from tictactoe_tui.cli.bot import row_and_column
from tictactoe_tui.games.history import Game


def timed(command, moves, state):
    record = (
        f'[Variant "{state.variant}"]\n[Tiebreak "{state.tiebreak}"]\n{" ".join(map(str, moves))}'
    )
    # A fresh home has no kept review.
    with tempfile.TemporaryDirectory() as home:
        started, arguments = time.perf_counter(), [COMMAND, command, "-", "--json"]
        subprocess.run(
            arguments, input=record.encode(), capture_output=True, check=True, env=environment(home)
        )
        return time.perf_counter() - started


def measure_analysis():
    wanted = {"quantum": (("average", "earliest"), 20), "super": (("majority", "draw"), 40)}
    for variant, (tiebreaks, count) in wanted.items():
        times = []
        for seed in progress(range(count), "Analysing"):
            game = random_game(variant, tiebreaks[seed % 2], seed)
            plies = [n for n in range(game.ply) if getattr(game.states[n], "empty_cells", 0) <= 14]
            for ply in plies[:2] if variant == "super" else plies:
                times.append(timed("analyze", game.line[:ply], game.state))
        spread = f"median {median(times):.2f} s, at most {max(times):.2f} s"
        print(f"exact analyze, {len(times)} {variant} positions: {spread}", flush=True)
    longest = max(
        (random_game("super", seed=seed) for seed in range(50)), key=lambda game: game.ply
    )
    print(
        f"review of {longest.ply} Super moves: {timed('review', longest.line, longest.state):.1f} s"
    )


class Bot:
    """`tictactoe-tui bot` as a player. It starts on its first move, as on CodinGame."""

    def __init__(self, *flags):
        self._flags, self._process, self._seen, self.megabytes = flags, None, None, 0

    def __call__(self, state):
        self._process = self._process or subprocess.Popen(
            [COMMAND, "bot", *self._flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        before = self._seen or Game.start("super").state
        last = [row_and_column(move) for move in before.legal_moves() if before.play(move) == state]
        moves = {row_and_column(move): move for move in state.legal_moves()}
        self.megabytes = peak_megabytes(self._process.pid)
        print(
            *last or ["-1 -1"], len(moves), *moves, sep="\n", file=self._process.stdin, flush=True
        )
        move = moves[self._process.stdout.readline().strip()]
        self._seen = state.play(move)
        return move

    def close(self):
        self._process.communicate()


def measure_bot():
    first, later = [], []
    for _ in progress(range(5), "Playing"):
        bots = Bot(), Bot()
        players = [Timed(bot) for bot in bots]
        play_game(Game.start("super"), *players)
        for bot, player in zip(bots, players, strict=True):
            bot.close()
            first.append(player.times[0])
            later += player.times[1:]
    print(f"bot: first move at most {max(first):.3f} s, later ones {max(later):.3f} s")
    print("playing a game at 8 s a move, for its memory", flush=True)
    slow, quick = Bot("--time", "8"), Bot("--time", "0.3")
    play_game(Game.start("super"), slow, quick)
    slow.close()
    quick.close()
    print(f"bot: at most {slow.megabytes:.0f} MB")


if __name__ == "__main__":
    measure_analysis()
    measure_bot()
