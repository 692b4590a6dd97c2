"""Holds a Super position in the form that the searches use, and rates its moves by the network."""

from __future__ import annotations

from functools import lru_cache
from operator import getitem

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.super import SmallBoard, SuperMove, SuperState

from ..base import ALL, LINE_IN
from .network import LANE_BITS, LANE_SUM, LANE_ZERO, Network
from .patterns import LOST, PLAYS, WON, pattern_of

#: The nine patterns as one player sees them. Searches change them in place and put them back.
View = list[int]
#: The target of a free move.
FREE = 9
#: A win is above any score from the network.
WIN = 1 << 22

# A rated move is one integer, so that a list of them is small and sorts fast:
# its score for the mover, a flag if it ends the game, and board × 9 + cell.
SCORE_SHIFT = 8
ENDS_GAME = 128
SQUARE = 127
BOARD_AND_CELL = tuple(divmod(square, 9) for square in range(81))

_EVERY_BOARD = tuple(range(9))


def views_of(state: SuperState) -> tuple[View, View, int]:
    """Returns the mover's view, the opponent's view, and the target board."""
    masks = [(_mask(b, state.turn), _mask(b, state.turn.opponent)) for b in state.boards]
    return (
        [pattern_of(mine, theirs) for mine, theirs in masks],
        [pattern_of(theirs, mine) for mine, theirs in masks],
        state.target - 1 if state.target else FREE,
    )


def _mask(board: SmallBoard, player: Player) -> int:
    return sum(1 << cell for cell, owner in enumerate(board) if owner is player)


def move_of(rated: int) -> Move:
    board, cell = BOARD_AND_CELL[rated & SQUARE]
    return SuperMove(board + 1, cell + 1)


def large_board(view: View) -> tuple[int, int, int]:
    """Returns the masks of the boards that are won, lost and still open."""
    won = lost = still_open = 0
    for board, pattern in enumerate(view):
        if pattern < WON:
            still_open |= 1 << board
        elif pattern == WON:
            won |= 1 << board
        elif pattern == LOST:
            lost |= 1 << board
    return won, lost, still_open


@lru_cache(maxsize=1 << 14)
def prospects(won: int, lost: int, still_open: int, majority: bool) -> tuple[int, int]:
    """Returns the worst and the best result that the large board still allows."""
    if LINE_IN[won] or LINE_IN[lost]:
        return (1, 1) if LINE_IN[won] else (-1, -1)
    lead, undecided = won.bit_count() - lost.bit_count(), still_open.bit_count()
    worst = -1 if LINE_IN[lost | still_open] else majority * _sign(lead - undecided)
    best = 1 if LINE_IN[won | still_open] else majority * _sign(lead + undecided)
    return worst, best


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def rate_moves(
    network: Network, majority: bool, mine: View, theirs: View, target: int
) -> list[int]:
    """Returns every legal move, best first, rated by the position that it leaves the opponent.

    This is where the engine spends its time, so the network's last layer is written out here.
    """
    boards, targets, signs = network.boards, network.targets, network.signs
    first_half, half_bits = network.first_half, network.half_bits
    levels = sum(map(getitem, boards, theirs), network.biases[majority])
    rated, large = [], None
    for board in _EVERY_BOARD if target == FREE else (target,):
        shares, before = boards[board], theirs[board]
        if before >= WON:
            continue
        other_boards = levels - shares[before]
        for cell, (now_mine, now_theirs) in PLAYS[mine[board]].items():
            if now_mine >= WON:
                won, lost, still_open = large = large or large_board(mine)
                won |= (now_mine == WON) << board
                still_open &= ALL ^ 1 << board
                if LINE_IN[won] or not still_open:
                    result = prospects(won, lost, still_open, majority)[0]
                    rated.append(result * WIN << SCORE_SHIFT | ENDS_GAME | board * 9 + cell)
                    continue
            sent_to = now_theirs if cell == board else theirs[cell]
            units = other_boards + shares[now_theirs] + targets[cell][sent_to]
            positive = units & signs
            units &= positive - (positive >> LANE_BITS - 1)
            score = ((units >> half_bits) - (units & first_half)) % LANE_SUM
            if score >= LANE_ZERO:
                score -= LANE_SUM
            rated.append(score << SCORE_SHIFT | board * 9 + cell)
    rated.sort(reverse=True)
    return rated
