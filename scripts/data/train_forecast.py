"""Learn who takes each Super board from the engine's games, ship it, and measure it.

Needs NumPy. `tictactoe_tui/engines/super/forecast.py` describes the model.
"""

import argparse
import zlib
from multiprocessing import Pool
from random import Random
from typing import NamedTuple

import numpy as np

from tictactoe_tui.engines.base import MEMBERS, Budget
from tictactoe_tui.engines.super import forecast as model
from tictactoe_tui.engines.super.network import SCORE_SCALE, shipped_network
from tictactoe_tui.engines.super.patterns import (
    FACT_COUNT,
    PATTERN_COUNT,
    WON,
    facts_of,
    masks_of,
    pattern_of,
)
from tictactoe_tui.engines.super.position import FREE, views_of
from tictactoe_tui.engines.super.search import Search
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARES, SYMMETRIES
from tictactoe_tui.games.super import SuperState

UNITS, BATCH, PASSES, RATE, DECAY = 128, 1024, 8, 0.004, 0.05
NOBODY = 2


class Style(NamedTuple):
    """How a game is played: some random plies, and then the engine's moves."""

    random_plies: range
    #: How many positions it may look into for each move.
    work: int
    noise: float


QUICK = Style(range(2, 25), 0, 0.05)
SEARCHED = Style(range(2, 13), 25, 0.02)
STRONG = Style(range(2, 7), 400, 0.02)
TRAINING = {QUICK: 24_000, SEARCHED: 8_000}
TESTS = {"quick games": (QUICK, 1_500), "strong games": (STRONG, 200)}


def play(style, seed):
    """Return a game's positions after its random plies, and who took each board."""
    rng = Random(f"{style} {seed}")
    state, positions = SuperState(rng.choice(SuperState.tiebreaks)), []
    search = Search(shipped_network(), state.tiebreak == "majority")
    for _ in range(rng.choice(style.random_plies)):
        state = state if state.outcome else state.play(rng.choice(state.legal_moves()))
    while not state.outcome:
        positions.append(state)
        noise = {m: round(rng.gauss(0, style.noise) * SCORE_SCALE) for m in state.legal_moves()}
        state = state.play(search.best_move(state, Budget(positions=style.work), noise))
    return positions, state.winners


def rows_of(style, seed):
    """Each row has nine patterns, the target, the tiebreak, and who took each board."""
    positions, winners = play(style, seed)
    rows = []
    for state in positions:
        view, _, target = views_of(state)
        takers = [(state.turn, state.turn.opponent, None).index(winner) for winner in winners]
        rows.append([*view, target, state.tiebreak == "majority", *takers])
    return np.array(rows, np.int16).reshape(-1, 20)


class Examples:
    """Turns rows into the model's inputs, rotated or reflected."""

    def __init__(self):
        self._facts = np.zeros((PATTERN_COUNT, FACT_COUNT), np.float32)
        self._room = np.zeros((PATTERN_COUNT, 2), np.float32)
        self._squares = np.array([[square - 1 for square in s] + [FREE] for s in SYMMETRIES])
        self._turned = np.tile(np.arange(PATTERN_COUNT), (len(SYMMETRIES), 1))
        for pattern in range(PATTERN_COUNT):
            self._facts[pattern, facts_of(pattern)] = 1
        self._room[:WON] = [*map(model.room_for_a_line, range(WON))]
        for row, squares in zip(self._turned, self._squares.tolist(), strict=True):
            masks = [sum(1 << squares[cell] for cell in cells) for cells in MEMBERS]
            row[:WON] = [pattern_of(*(masks[mask] for mask in masks_of(p))) for p in range(WON)]

    def of(self, rows, symmetry):
        """Return the inputs, who has room for a line in each board, and who took it."""
        squares, every = self._squares[symmetry], np.arange(len(rows))
        sources = squares[:9].argsort()
        patterns, target = self._turned[symmetry][rows[:, sources]], squares[rows[:, 9]]
        inputs = np.zeros((len(rows), 19, FACT_COUNT), np.float32)
        inputs[:, :9] = self._facts[patterns]
        sent = every[target != FREE]
        inputs[sent, 9 + target[sent]] = inputs[sent, target[sent]]
        inputs[:, 18, 0] = target == FREE
        inputs[every, 18, 1 + rows[:, 10]] = 1
        inputs = inputs.reshape(len(rows), -1)[:, : model.INPUT_COUNT]
        return inputs, self._room[patterns], rows[:, 11 + sources]


def gradients(weights, inputs, room, takers):
    """Those of the cross-entropy. A board with no room for a line adds nothing."""
    first, second, bias = weights
    units = np.maximum(inputs @ first, 0)
    odds = np.exp((units @ second.T + bias).clip(max=20)).reshape(room.shape) * room
    chances = odds / (1 + odds.sum(2, keepdims=True))
    error = ((chances - (takers[..., None] == (0, 1))) * room).reshape(len(inputs), -1)
    return inputs.T @ (error @ second * (units > 0)), error.T @ units, error.sum(0)


def learn(rows, seed):
    """By AdamW, at a rate that falls evenly to nothing."""
    rng, examples = np.random.default_rng(seed), Examples()
    shapes = (model.INPUT_COUNT, UNITS), (model.OUTPUT_COUNT, UNITS), (model.OUTPUT_COUNT,)
    weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    steps = PASSES * len(rows) // BATCH
    for step in range(steps):
        batch = examples.of(rows[rng.integers(len(rows), size=BATCH)], step % len(SYMMETRIES))
        rate = RATE * min(step / 200, 1 - step / steps)
        slopes = gradients(weights, *batch)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * weight)
    return weights


def ship(weights):
    numbers = np.concatenate([[UNITS], *(w.ravel() * model.WEIGHT_SCALE for w in weights)])
    model.WEIGHTS.write_bytes(zlib.compress(numbers.round().astype("<i2").tobytes(), 9))


def forecasts_of(style, seed):
    """Each row has the shipped forecast for an open board, and then what happened to it."""
    positions, winners = play(style, f"test {seed}")
    return [
        [*model.forecast(state)[board - 1], *(winners[board - 1] is player for player in Player)]
        for state in positions
        for board in filter(state.is_open, SQUARES)
    ]


def report(name, rows):
    """The Brier score is over three results: X takes the board, O does, or nobody does."""
    said, happened = (np.c_[part, 1 - part.sum(1)] for part in np.hsplit(np.array(rows), 2))
    brier, constant = (
        ((guess - happened) ** 2).sum(1).mean() for guess in (said, happened.mean(0))
    )
    print(f"{name}: Brier {brier:.4f}, {1 - brier / constant:.1%} better than the best constant")
    said, happened = said[:, :NOBODY].ravel(), happened[:, :NOBODY].ravel()
    for fifth in range(5):
        inside = np.minimum(said * 5, 4).astype(int) == fifth
        print(f"  said {said[inside].mean():.0%}, taken {happened[inside].mean():.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--measure", action="store_true", help="only measure the shipped model")
    options = parser.parse_args()
    with Pool() as pool:
        if not options.measure:
            games = [
                (s, f"{options.seed} {n}") for s, count in TRAINING.items() for n in range(count)
            ]
            ship(learn(np.concatenate(pool.starmap(rows_of, games, 100)), options.seed))
        for name, (style, count) in TESTS.items():
            games = pool.starmap(forecasts_of, [(style, n) for n in range(count)])
            report(name, [row for game in games for row in game])


if __name__ == "__main__":
    main()
