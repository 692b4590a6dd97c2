"""Learn the Super evaluation from self-play, starting from random weights, and ship it.

Needs the `train` extra. `tictactoe_tui/engines/super/network.py` describes the network.
"""

import argparse
import zlib
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from torch.nn.functional import binary_cross_entropy_with_logits

from scripts.data.self_play import play_games
from tictactoe_tui.engines.base import MEMBERS
from tictactoe_tui.engines.super import network
from tictactoe_tui.engines.super.patterns import (
    FACT_COUNT,
    PATTERN_COUNT,
    PLAYS,
    WON,
    facts_of,
    masks_of,
    pattern_of,
)
from tictactoe_tui.engines.super.position import FREE
from tictactoe_tui.games.grid import SYMMETRIES

BATCH = 4096
# What one hidden unit counts for in the score. At full weight, training soon switches most off.
UNIT_WEIGHT = 0.1
ALWAYS_ON = 4.0
# New positions in each generation, in thousands. Early ones are small: they are soon outdated.
GENERATIONS = [60, 80, 100, 150, 200, 300, 500, 800, 1200, 1600, 2000, 2400, 2600]
GENERATIONS_REMEMBERED = 4
# Then it is refined on games that mostly start as strong players' do.
REFINEMENTS = [900, 1200, 1400, 1600, 1800]
MAIN_LINE_SHARE = 0.65
# A unit that is on in fewer positions than this is started afresh.
IDLE = 0.02
SQUARE_MAPS = torch.tensor([[square - 1 for square in s] + [FREE] for s in SYMMETRIES])


def turned_patterns():
    """[symmetry, pattern] -> that pattern rotated or reflected."""
    table = np.tile(np.arange(PATTERN_COUNT), (len(SYMMETRIES), 1))
    for row, squares in zip(table, SQUARE_MAPS.tolist(), strict=True):
        turned = [sum(1 << squares[cell] for cell in cells) for cells in MEMBERS]
        row[:WON] = [pattern_of(*(turned[mask] for mask in masks_of(p))) for p in range(WON)]
    return torch.tensor(table)


TURNED = turned_patterns()
EMPTY_CELLS = torch.tensor([len(PLAYS[p]) if p < WON else 0 for p in range(PATTERN_COUNT)])


class Network(torch.nn.Module):
    def __init__(self, units):
        super().__init__()
        self.facts = torch.zeros(PATTERN_COUNT, FACT_COUNT)
        for pattern in range(PATTERN_COUNT):
            self.facts[pattern, facts_of(pattern)] = 1
        # Patterns that are images of each other share their traits.
        shapes, self.shape_of = TURNED.min(0).values.unique(return_inverse=True)
        inputs = network.TRAIT_COUNT + FACT_COUNT
        self.traits = torch.nn.Parameter(torch.randn(len(shapes), network.TRAIT_COUNT) * 0.1)
        self.boards = torch.nn.Parameter(torch.randn(9, inputs, units) * 0.05)
        self.targets = torch.nn.Parameter(torch.randn(9, inputs, units) * 0.05)
        self.free = torch.nn.Parameter(torch.zeros(units))
        self.biases = torch.nn.Parameter(torch.full((2, units), 0.3))
        # One unit in each half starts so far above zero that it never switches off. The others
        # come to specialise in the middle game, and without these every opening move scores 0.
        self.biases.data[:, [0, -1]] = ALWAYS_ON / UNIT_WEIGHT
        self.signs = torch.where(torch.arange(units) < units // 2, UNIT_WEIGHT, -UNIT_WEIGHT)

    def describe(self, patterns):
        traits = self.traits.index_select(0, self.shape_of[patterns])
        return traits, self.facts.index_select(0, patterns)

    def forward(self, patterns, target, majority):
        return self.levels(patterns, target, majority).relu() @ self.signs

    def levels(self, patterns, target, majority):
        """`target` must be sorted, so that each target's rows meet its weights in one product."""
        split = network.TRAIT_COUNT
        traits, facts = (part.view(len(target), -1) for part in self.describe(patterns.flatten()))
        levels = traits @ self.boards[:, :split].flatten(0, 1)
        levels = levels + facts @ self.boards[:, split:].flatten(0, 1)
        sent_to = patterns.gather(1, target.clamp(max=8)[:, None])[:, 0]
        counts = target.bincount(minlength=10).tolist()
        groups = torch.cat(self.describe(sent_to), 1).split(counts)
        sent = [group @ weights for group, weights in zip(groups[:9], self.targets, strict=True)]
        levels = levels + torch.cat([*sent, self.free.expand(counts[FREE], -1)])
        return levels + self.biases.index_select(0, majority)

    @torch.no_grad()
    def revive_idle_units(self, rows):
        """They come back in pairs of opposite sign, which cancel until training parts them."""
        sample = rows[torch.randint(len(rows), (20_000,))].long()
        sample = sample[sample[:, 9].argsort()]
        activity = (self.levels(sample[:, :9], sample[:, 9], sample[:, 10]) > 0).float().mean(0)
        idle = (activity < IDLE).nonzero()[:, 0].tolist()
        half = len(activity) // 2
        pairs = [*zip((n for n in idle if n < half), (n for n in idle if n >= half), strict=False)]
        for pair in map(list, pairs):
            for weights in (self.boards, self.targets):
                weights[..., pair] = torch.randn(*weights.shape[:2], 1) * 0.1
            self.free[pair], self.biases[:, pair] = 0, 0.1
        print(f"{len(idle)} idle units, {2 * len(pairs)} revived", flush=True)

    @torch.no_grad()
    def save(self, path):
        weights = torch.cat([self.boards, self.targets]).flatten(0, 1)
        parts = [
            torch.tensor([len(self.free)]),
            self.traits[self.shape_of] * network.TRAIT_SCALE,
            torch.cat([weights, self.free[None], self.biases]) * UNIT_WEIGHT * network.WEIGHT_SCALE,
        ]
        numbers = torch.cat([part.flatten().round() for part in parts]).numpy().astype("<i2")
        path.write_bytes(zlib.compress(numbers.tobytes(), 9))

    @torch.no_grad()
    def load(self, path):
        numbers = torch.tensor(np.frombuffer(zlib.decompress(path.read_bytes()), "<i2")).float()
        traits, rows = numbers[1:].tensor_split([PATTERN_COUNT * network.TRAIT_COUNT])
        self.traits[self.shape_of] = traits.view(PATTERN_COUNT, -1) / network.TRAIT_SCALE
        rows = rows.view(-1, len(self.free)) / (UNIT_WEIGHT * network.WEIGHT_SCALE)
        self.boards[:], self.targets[:] = rows[:-3].view(2, *self.boards.shape)
        self.free[:], self.biases[:] = rows[-3], rows[-2:]


def learn(model, rows, values, samples, rate):
    steps = samples // BATCH
    optimiser = torch.optim.AdamW(
        [
            {"params": [model.traits]},
            {"params": [model.boards, model.targets, model.free]},
            {"params": [model.biases], "weight_decay": 0},
        ],
        weight_decay=0.01,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [rate * 6, rate, rate],
        total_steps=steps,
        pct_start=0.1,
        anneal_strategy="linear",
    )
    error = 0.0
    for _ in range(steps):
        picked = torch.randint(len(rows), (BATCH,))
        symmetry = int(torch.randint(len(SYMMETRIES), ()))
        squares = SQUARE_MAPS[symmetry]
        target, order = squares[rows[picked, 9].long()].sort()
        batch, wanted = rows[picked[order]].long(), values[picked[order]]
        patterns = TURNED[symmetry][batch[:, squares[:9].argsort()]]
        score = model(patterns, target, batch[:, 10])
        # Early positions differ by little, and would be drowned out by the endgame, where the
        # search needs the least help.
        weight = 0.1 + EMPTY_CELLS[patterns].sum(1) / 81
        loss = binary_cross_entropy_with_logits(2 * score, (wanted + 1) / 2, weight)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        error += 0.02 * (float((score.detach().tanh() - wanted).square().mean()) - error)
    return error


def run_stage(model, options, sizes, first_seed, main_line_share, passes, rate):
    memory = []
    model.save(options.out)
    for generation, thousands in enumerate(track(sizes, "Training"), 1):
        wanted, seed = thousands * 1000, first_seed + generation
        memory.append(play_games(options.out, wanted, seed, options.work, main_line_share))
        del memory[:-GENERATIONS_REMEMBERED]
        rows, values = (torch.tensor(np.concatenate(part)) for part in zip(*memory, strict=True))
        if main_line_share and generation == 1:
            model.revive_idle_units(rows)
        samples = len(rows) * (7 if generation == len(sizes) else passes)
        error = learn(model, rows, values, samples, rate)
        model.save(options.out)
        print(f"generation {generation}: {len(rows):,} positions, error {error:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--units", type=int, default=96, help="size of the hidden layer")
    parser.add_argument("--work", type=int, default=150, help="positions searched for each label")
    parser.add_argument("--out", type=Path, default=network.WEIGHTS)
    parser.add_argument(
        "--refine", type=Path, help="skip the first stage, and refine these weights"
    )
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = Network(options.units)
    if not options.refine:
        run_stage(model, options, GENERATIONS, options.seed * 1000, 0.0, passes=2, rate=0.005)
    # From the file in either case, so that both ways arrive at the same weights.
    model.load(options.refine or options.out)
    torch.manual_seed(options.seed)
    seed = options.seed * 1000 + 100
    run_stage(model, options, REFINEMENTS, seed, MAIN_LINE_SHARE, passes=3, rate=0.003)


if __name__ == "__main__":
    main()
