"""Super self-play for `train_super.py`, by the compiled search."""

import numpy as np
from numba import njit

from tictactoe_tui.engines.super.compiled import kernel
from tictactoe_tui.engines.super.compiled.memory import OPEN_CELLS, new_table, weights_of
from tictactoe_tui.engines.super.network import SCORE_SCALE, Network
from tictactoe_tui.engines.super.position import FREE, SQUARE, WIN
from tictactoe_tui.engines.super.search import DEEPEST, INFINITY, PLY

CENTRE = 40
RANDOM_MOVE_RATE = 0.07
TD_LAMBDA = 0.7
# A row is the mover's nine patterns, and then these two.
TARGET, MAJORITY = 9, 10


@njit
def random_move(view, target):
    while True:
        board = np.random.randint(9) if target == FREE else target
        cell = np.random.randint(9)
        if OPEN_CELLS[view[board]] >> cell & 1:
            return board * 9 + cell


@njit
def main_line_move(view, target, best):
    """As strong players open: in the centre, and in an empty board the cell that points at it."""
    if target == FREE:
        return CENTRE if view.max() == 0 and np.random.random() < 0.85 else best
    if view[target] == 0 and np.random.random() < 0.9:
        return target * 9 + target
    for _ in range(4 if np.random.random() < 0.6 else 0):
        move = random_move(view, target)
        if view[move % 9] == 0:
            return move
    return best


@njit
def think(net, table, side, target, work):
    """Return the score and the best move, from rounds that go on until `work` is done."""
    kernel.age(table)
    enough, window, score = table.spent + work, np.int64(INFINITY), 0
    for depth in range(2 * PLY, DEEPEST, PLY):
        score = kernel.search(net, table, side, target, np.int64(0), depth, -window, window)
        if table.spent >= enough or abs(score) >= WIN:
            break
    return score, table.stack[0, 0] & SQUARE


@njit
def play_game(net, table, rows, values, work, main_line_share):
    """Fill a row and a value for each position, and return how many there are."""
    table.views.fill(0)
    table.majority = np.random.randint(2)
    kernel.age(table)
    count, side, target, is_on = 0, np.int64(0), np.int64(FREE), True
    opening, is_main_line = np.random.randint(9), np.random.random() < main_line_share
    explored = np.zeros(81, np.bool_)
    while is_on:
        view = table.views[side]
        score, best = think(net, table, side, target, work)
        rows[count, :9], rows[count, TARGET], rows[count, MAJORITY] = view, target, table.majority
        values[count] = np.tanh(score / SCORE_SCALE)
        if is_main_line and count < 4 + opening:
            move = main_line_move(view, target, best)
            # A main-line move is taken on trust: what follows it is what teaches its worth.
            explored[count] = move != best and move // 9 != move % 9
        else:
            explored[count] = count < opening or np.random.random() < RANDOM_MOVE_RATE
            move = random_move(view, target) if explored[count] else best
        target, board, _, _ = kernel.play(table, side, move)
        is_on = kernel.prospects(table, side, board, view[board])[2] > 0
        count, side = count + 1, 1 - side
    # TD(lambda), backwards. What followed a random move says nothing of the position before it.
    for row in range(count - 2, -1, -1):
        if not explored[row]:
            values[row] += TD_LAMBDA * (-values[row + 1] - values[row])
    return count


@njit
def fill(nets, tables, rows, values, seed, work, main_line_share):
    np.random.seed(seed)
    count = 0
    while count + 81 <= len(rows):
        count += play_game(nets[0], tables[0], rows[count:], values[count:], work, main_line_share)
    return count


def play_games(path, wanted, seed, work, main_line_share):
    """Return about `wanted` rows and their values, from games by the weights at `path`."""
    rows, values = np.zeros((wanted, MAJORITY + 1), np.int16), np.zeros(wanted, np.float32)
    tables = new_table(True, 4 * work)
    tables["deadline"] = tables["positions_left"] = np.inf
    count = fill(weights_of(Network(path)), tables, rows, values, seed, work, main_line_share)
    return rows[:count], values[:count]
