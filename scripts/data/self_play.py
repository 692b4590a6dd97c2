"""Super self-play for `train_super.py`, compiled with numba.

It mirrors the shipped network in floating point. `views[side]` holds the nine patterns as that
side sees them, and a target of 9 is a free move.
"""

import numpy as np
from numba import njit

from tictactoe_tui.engines.bits import LINE_IN
from tictactoe_tui.engines.super.patterns import LOST, PATTERN_COUNT, PLAYS, WON

FREE = 9
CENTRE = 40
WIN = 20.0
RANDOM_MOVE_RATE = 0.07
TD_LAMBDA = 0.7
HAS_LINE = np.array(LINE_IN) > 0


def successor_table():
    """[pattern, cell] -> the pattern I then see and the one they see, or -1 if it is taken."""
    table = np.full((PATTERN_COUNT, 9, 2), -1, np.int16)
    for pattern in range(WON):
        for cell, patterns in PLAYS[pattern].items():
            table[pattern, cell] = patterns
    return table


# Nothing below `play_games` allocates, and counting references would take most of the time.
@njit(fastmath=True, _nrt=False)
def evaluate(inputs, bias, view, target):
    sent = inputs[9 + target, view[target]] if target != FREE else inputs[18, 0]
    # Rows named one by one let the compiler turn the loops into vector instructions.
    a, b, c = inputs[0, view[0]], inputs[1, view[1]], inputs[2, view[2]]
    d, e, f = inputs[3, view[3]], inputs[4, view[4]], inputs[5, view[5]]
    g, h, i = inputs[6, view[6]], inputs[7, view[7]], inputs[8, view[8]]
    total = zero = np.float32(0)
    half = len(bias) // 2
    for n in range(len(bias)):
        level = bias[n] + sent[n] + a[n] + b[n] + c[n] + d[n] + e[n] + f[n] + g[n] + h[n] + i[n]
        level = level if level > zero else zero
        total += level if n < half else -level
    return total


@njit(_nrt=False)
def result(view, majority):
    """The result for the player who just closed a board, or NaN if the game goes on."""
    won = lead = closed = 0
    for board in range(9):
        closed += view[board] >= WON
        won |= (view[board] == WON) << board
        lead += int(view[board] == WON) - int(view[board] == LOST)
    if HAS_LINE[won]:
        return WIN
    if closed < 9:
        return np.nan
    return WIN * np.sign(lead) * majority


@njit(_nrt=False)
def search(world, side, target, depth, ply, alpha, beta):
    """Plain alpha-beta. Leaves the best move in `moves[ply, 0]`."""
    inputs, bias, successors, majority, views, moves, scores, work = world
    mine, theirs = views[side], views[1 - side]
    count = 0
    for board in range(9):
        if target != FREE and board != target:
            continue
        old_mine, old_theirs = mine[board], theirs[board]
        for cell in range(9):
            if successors[old_mine, cell, 0] < 0:
                continue
            mine[board] = successors[old_mine, cell, 0]
            theirs[board] = successors[old_mine, cell, 1]
            score = result(mine, majority) if mine[board] >= WON else np.nan
            move = board * 9 + cell
            if np.isnan(score):
                score = -evaluate(inputs, bias, theirs, cell if mine[cell] < WON else FREE)
            else:
                move += 81  # marks a move that ends the game
            mine[board], theirs[board] = old_mine, old_theirs
            work[0] += 1
            if score >= WIN or (depth == 1 and score >= beta):
                moves[ply, 0] = move
                return score
            slot = count
            while slot and scores[ply, slot - 1] < score:
                scores[ply, slot], moves[ply, slot] = scores[ply, slot - 1], moves[ply, slot - 1]
                slot -= 1
            scores[ply, slot], moves[ply, slot] = score, move
            count += 1
    if depth == 1:
        return scores[ply, 0]
    best, best_move = -2 * WIN, 0
    for index in range(count):
        move, score = moves[ply, index], scores[ply, index]
        if move < 81:
            board, cell = divmod(move, 9)
            old_mine, old_theirs = mine[board], theirs[board]
            mine[board] = successors[old_mine, cell, 0]
            theirs[board] = successors[old_mine, cell, 1]
            sent = cell if mine[cell] < WON else FREE
            floor = max(alpha, best)
            reduce = index >= 2 and depth >= 3
            if reduce:
                score = -search(world, 1 - side, sent, depth - 2, ply + 1, -floor - 1e-4, -floor)
            if not reduce or score > floor:
                score = -search(world, 1 - side, sent, depth - 1, ply + 1, -beta, -floor)
            mine[board], theirs[board] = old_mine, old_theirs
        if score > best:
            best, best_move = score, move
            if best >= beta:
                break
    moves[ply, 0] = best_move
    return best


@njit
def random_move(successors, view, target):
    while True:
        board = np.random.randint(9) if target == FREE else target
        cell = np.random.randint(9)
        if successors[view[board], cell, 0] >= 0:
            return board * 9 + cell


@njit
def main_line_move(successors, view, target, best):
    """As strong players open: in the centre, and in an empty board the cell that points at it."""
    if target == FREE:
        return CENTRE if view.max() == 0 and np.random.random() < 0.85 else best
    if view[target] == 0 and np.random.random() < 0.9:
        return target * 9 + target
    for _ in range(4 if np.random.random() < 0.6 else 0):
        move = random_move(successors, view, target)
        if view[move % 9] == 0:
            return move
    return best


@njit
def play_games(inputs, biases, successors, wanted, seed, evaluations, main_line_share):
    """About `wanted` rows of nine patterns, target and tiebreak, and a value for each."""
    np.random.seed(seed)
    rows = np.zeros((wanted + 81, 11), np.int16)
    values = np.zeros(wanted + 81, np.float32)
    explored = np.zeros(wanted + 81, np.bool_)
    moves, scores = np.zeros((40, 81), np.int64), np.zeros((40, 81), np.float64)
    work = np.zeros(1, np.int64)
    count = 0
    while count < wanted:
        majority = np.random.randint(2)
        views = np.zeros((2, 9), np.int16)
        world = (inputs, biases[majority], successors, majority, views, moves, scores, work)
        first, side, target, final = count, 0, np.int64(FREE), np.nan
        opening = np.random.randint(9)
        is_main_line = main_line_share > 0 and np.random.random() < main_line_share
        while np.isnan(final):
            work[0], score = 0, 0.0
            for depth in range(2, 24):
                score = search(world, np.int64(side), target, depth, np.int64(0), -2 * WIN, 2 * WIN)
                if work[0] > evaluations or abs(score) >= WIN:
                    break
            move = moves[0, 0] % 81
            rows[count, :9], rows[count, 9], rows[count, 10] = views[side], target, majority
            values[count] = np.tanh(score)
            best = move
            if is_main_line and count - first < 4 + opening:
                move = main_line_move(successors, views[side], target, best)
                # A main-line move is taken on trust: what follows it is what teaches its worth.
                explored[count] = move != best and move // 9 != move % 9
            else:
                is_opening = count - first < opening and not is_main_line
                explored[count] = is_opening or np.random.random() < RANDOM_MOVE_RATE
                if explored[count]:
                    move = random_move(successors, views[side], target)
            count += 1
            board, cell = divmod(move, 9)
            views[side, board], views[1 - side, board] = successors[views[side, board], cell]
            final = result(views[side], majority)
            target = cell if views[side, cell] < WON else FREE
            side = 1 - side
        # TD(lambda), backwards. What followed a random move says nothing of the position before it.
        for row in range(count - 2, first - 1, -1):
            if not explored[row]:
                values[row] += TD_LAMBDA * (-values[row + 1] - values[row])
    return rows[:count], values[:count]
