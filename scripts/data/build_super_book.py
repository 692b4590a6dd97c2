"""Rebuild the Super opening book, by long searches of the positions that good moves lead to."""

import argparse
import gc
import heapq
from itertools import count
from math import inf

from rich.progress import track

from tictactoe_tui.engines.base import Budget
from tictactoe_tui.engines.super import book, fast
from tictactoe_tui.engines.super.judge import expected_result
from tictactoe_tui.games.super import SuperState

MOVES_KEPT = 5
# A line's turn comes by its cost: this much a ply, and whatever its moves give up.
COST_OF_A_PLY = 0.012


def best_moves(state, work):
    """Best first. Of moves that are images of each other, only one is searched."""
    distinct = {book.key_of(state.play(move))[0]: move for move in state.legal_moves()}
    scores = fast.new_search(True).scores(state, Budget(inf, work), distinct.values())
    ranked = sorted(scores, key=scores.get, reverse=True)[:MOVES_KEPT]
    return {move: expected_result(scores[move]) for move in ranked}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--work", type=int, default=40_000, help="positions searched for each")
    options = parser.parse_args()
    gc.disable()
    fast.load_now()
    order, entries = count(), {}
    waiting = [(0.0, next(order), SuperState())]
    for _ in track(range(options.positions), "Searching"):
        cost, _, state = heapq.heappop(waiting)
        while book.key_of(state)[0] in entries:
            cost, _, state = heapq.heappop(waiting)
        scores = best_moves(state, options.work)
        entries.update([book.entry_for(state, scores)])
        for move, score in scores.items() if state.empty_cells > 81 - book.BOOK_PLIES else ():
            given_up = max(scores.values()) - score
            heapq.heappush(
                waiting, (cost + COST_OF_A_PLY + given_up, next(order), state.play(move))
            )
    book.BOOK.write_text(
        "".join(f"{key}:{entry}\n" for key, entry in sorted(entries.items())), "ascii"
    )
    print(f"{len(entries):,} positions, {book.BOOK.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
