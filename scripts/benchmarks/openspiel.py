"""Play the Super engine against OpenSpiel's C++ MCTSBot. Needs the `openspiel` extra."""

import argparse
import gc
from random import Random
from statistics import mean
from time import perf_counter

import pyspiel

from tests.support.matches import Timed, play_match, summary
from tictactoe_tui.engines.super.engine import SuperEngine
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.super import SuperMove, SuperState

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.414
MEMORY_MB = 4000


class FrameDiff:
    """OpenSpiel's copy of the game. It spells a free move as two actions: board, then cell."""

    def __init__(self):
        self.theirs = GAME.new_initial_state()

    def following(self, player):
        def play(state):
            if state == SuperState(state.tiebreak):
                self.theirs = GAME.new_initial_state()
            move = player(state)
            for square in (move.cell,) if state.target else (move.board, move.cell):
                self.theirs.apply_action(square - 1)
            assert self.theirs.is_terminal() == bool(state.play(move).outcome)
            return move

        return play


class OpenSpiel:
    """MCTSBot counts simulations, not time, so each search is sized by the last at its stage."""

    def __init__(self, mirror, seconds, rng):
        self._mirror, self._seconds, self._rng = mirror, seconds, rng
        self._rates = {}

    def __call__(self, state):
        theirs, seconds = self._mirror.theirs.clone(), self._seconds
        board = state.target
        if not board:
            seconds /= 2
            board = self._search(theirs, state, seconds) + 1
            theirs.apply_action(board - 1)
        return SuperMove(board, self._search(theirs, state, seconds) + 1)

    def _search(self, theirs, state, seconds):
        stage = state.empty_cells // 4
        simulations = max(2, round(seconds * self._rates.get(stage, 50_000)))
        seed = self._rng.randrange(1 << 30)
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            GAME, evaluator, EXPLORATION, simulations, MEMORY_MB, True, seed, False
        )
        started = perf_counter()
        root = bot.mcts_search(theirs)
        if root.explore_count > simulations // 2:  # not cut short by the solver
            self._rates[stage] = root.explore_count / (perf_counter() - started)
        return root.best_child().action


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ms", type=float, default=20, help="our time for a move")
    parser.add_argument("--odds", type=float, default=1, help="OpenSpiel's time, as a multiple")
    parser.add_argument("--tiebreak", choices=SuperState.tiebreaks, default="draw")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    gc.disable()  # as the worker and the bot do
    engine, mirror, seconds = SuperEngine(), FrameDiff(), options.ms / 1000
    ours = Timed(lambda s: engine.strongest(s, seconds, dict.fromkeys(s.legal_moves(), 0)))
    theirs = Timed(OpenSpiel(mirror, seconds * options.odds, Random(options.seed)))
    start, players = Game.start("super", options.tiebreak), map(mirror.following, (ours, theirs))
    endings = play_match(start, *players, options.games, "Playing")
    by_lines = [result * (state.outcome.reason == "line") for state, result in endings]
    print(f"majority endings as draws: {summary(by_lines)}")
    if options.tiebreak == "majority":
        print(f"majority endings as played: {summary([result for _, result in endings])}")
    print(f"ours: {ours}\nOpenSpiel: {theirs}")
    print(f"measured odds: {mean(theirs.times) / mean(ours.times):.1f}")


if __name__ == "__main__":
    main()
