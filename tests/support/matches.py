"""Games between two players. A player is a function from a state to a move."""

from random import Random
from statistics import mean, stdev
from time import perf_counter

from rich.console import Console
from rich.progress import track

from tictactoe_tui.coach.ratings import Rating, expected_score
from tictactoe_tui.engines.base import result_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import SCALES


class Timed:
    """A player that keeps the time of each move where it had a choice."""

    def __init__(self, player):
        self._player, self.times = player, []

    def __call__(self, state):
        started = perf_counter()
        move = self._player(state)
        if len(state.legal_moves()) > 1:
            self.times.append(perf_counter() - started)
        return move

    def __str__(self):
        return f"{1000 * mean(self.times):,.1f} ms a move, {1000 * max(self.times):,.0f} at most"


def play_game(game, x, o):
    while not game.state.outcome:
        game = game.play((x if game.state.turn is Player.X else o)(game.state))
    return game


def random_game(variant, tiebreak=None, seed=0):
    rng = Random(seed)
    return play_game(Game.start(variant, tiebreak), *[lambda s: rng.choice(s.legal_moves())] * 2)


def progress(steps, title):
    """A bar that is drawn only between steps, so that it disturbs no timing."""
    return track(steps, title, console=Console(stderr=True), transient=True, auto_refresh=False)


def play_match(start, first, second, games, title):
    """Colours alternate. Each game gives its last state and the result for `first`."""
    endings = []
    for number in progress(range(games), title):
        side, players = (Player.O, (second, first)) if number % 2 else (Player.X, (first, second))
        state = play_game(start, *players).state
        endings.append((state, result_for(side, state)))
    return endings


def summary(results):
    """Wins, draws, losses and the score. The error bar is 1.96 standard errors."""
    points = [50 * (result + 1) for result in results]
    error = 1.96 * stdev(points) / len(points) ** 0.5
    record = "–".join(str(results.count(result)) for result in (1, 0, -1))
    return f"{record}, {mean(points):.1f}% ± {error:.1f}"


def even_games(variant, true_rating, games, rng):
    """The score to expect in each even game of a newcomer who wins as often as Elo's rule says."""
    rating, scores = Rating(variant), []
    for _ in range(games):
        against = SCALES[variant].rating_of(rating.now)
        scores.append(expected_score(true_rating, against))
        rating.add(against, float(rng.random() < scores[-1]))
    return scores
