"""`bot`: Super on stdin and stdout, in CodinGame's protocol."""

import gc
import sys
from argparse import Namespace
from itertools import count
from random import Random

from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.engine import SuperEngine
from tictactoe_tui.engines.super.handicap import handicap_at
from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.levels import SCALES, Level
from tictactoe_tui.match import Refused
from tictactoe_tui.text import quoted

# CodinGame allows 1 s for the first move, start-up included, and 100 ms for each after it.
_FIRST_SECONDS, _LATER_SECONDS = 0.5, 0.075
_LONGEST_LINE = 200


class _Input:
    def __init__(self) -> None:
        self._line = 0

    def error(self, why: str) -> Refused:
        return Refused(f"stdin line {self._line}: {why}")

    def numbers(self, how_many: int, allowed: range, expected: str) -> list[int]:
        """The next line that is not blank. Raises `EOFError`."""
        text = ""
        while not text.strip():
            self._line += 1
            data = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
            if not data:
                raise EOFError
            text = data.decode("utf-8-sig", errors="replace")
        words = text.split()
        if len(words) != how_many or not {*words} <= {str(number) for number in allowed}:
            raise self.error(f"expected {expected}, not {quoted(text.strip())}")
        return [int(word) for word in words]

    def legal_move(self, state: SuperState, may_pass: bool = False) -> Move | None:
        row, column = self.numbers(2, range(-may_pass, 9), '"row col", each from 0 to 8')
        if row == column == -1:
            return None
        move = SuperMove(row // 3 * 3 + column // 3 + 1, row % 3 * 3 + column % 3 + 1)
        try:
            if min(row, column) < 0:
                raise IllegalMove('"-1 -1" alone means that there is no move yet')
            state.play(move)
        except IllegalMove as illegal:
            raise self.error(f"{row} {column} is not legal: {illegal}") from illegal
        return move


def row_and_column(move: Move) -> str:
    assert isinstance(move, SuperMove)
    (top, left), (down, across) = divmod(move.board - 1, 3), divmod(move.cell - 1, 3)
    return f"{3 * top + down} {3 * left + across}"


def bot(options: Namespace) -> None:
    scale = SCALES["super"]
    rating, rng = scale.rating_of(options.level or Level.MASTER), Random()
    gc.disable()  # A collection would walk the whole tree, and could overrun the time limit.
    fast.load_in_the_background()
    engine, state, lines = SuperEngine(), SuperState(), _Input()
    for turn in count():
        try:
            if move := lines.legal_move(state, may_pass=turn == 0):
                state = state.play(move)
            if state.outcome:
                return
            (how_many,) = lines.numbers(1, range(1, 82), "the number of legal moves")
            offered = [lines.legal_move(state) for _ in range(how_many)]
        except EOFError:
            return
        seconds = options.time or (_LATER_SECONDS if turn else _FIRST_SECONDS)
        if fast.is_loading():
            seconds /= 2  # The loading thread can hold up the answer for some 35 ms.
        moves = [*filter(None, offered)]
        if rating < scale.highest:
            move = handicap_at(rating).choose(state, moves, rng, seconds)
        else:
            move = engine.strongest(state, seconds, dict.fromkeys(moves, 0))
        print(row_and_column(move), flush=True)
        state = state.play(move)
        if state.outcome:
            return
