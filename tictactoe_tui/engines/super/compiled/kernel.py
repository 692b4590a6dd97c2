"""The kernel does what `rate_moves`, `Search._search` and `Prover._achieves` do, step for step.

Given the same count of positions it gives the same answers, so read those for the reasons, and
change both together.
"""

import numpy as np
from numba import njit, objmode

from ...base import Spent, check_clock
from ..network import TRAIT_COUNT
from ..patterns import FACT_COUNT, LOST, WON
from ..position import ENDS_GAME, FREE, SCORE_SHIFT, SQUARE, WIN
from ..prover import ANSWERS_KEPT, CELLS_FOR_A_LOOK
from ..search import INFINITY, LATE_MOVES, LATENESS, MOST_LOST, PLY
from .memory import (
    ANSWER_BITS,
    CELL_COUNTS,
    COUNT,
    DEPTH,
    HAS_LINE,
    HIGH,
    LARGEST_NODE,
    LOW,
    MOVES,
    NODE_ROOM,
    OPEN_CELLS,
    PATTERNS,
    POWERS,
    SHARES_KEPT,
    Int,
    Record,
    Records,
)

POSITIONS_BETWEEN_CHECKS = 512
#: Rating one position's moves needs no more new shares than this.
_MOST_SHARES = 9 + 2 * 81
_MULTIPLIER = 0x5851F42D4C957F2D
_UNKNOWN = -1

jit = njit(error_model="numpy")
inlined = njit(error_model="numpy", forceinline=True)
cached = njit(error_model="numpy", cache=True)


@njit
def _check_clock(deadline: float) -> None:
    # Python code runs here, so other threads get a turn, and a signal can cancel the search.
    with objmode():
        check_clock(deadline)


@inlined
def _spend(table: Record) -> None:
    table.positions_left -= 1
    if table.positions_left < 0:
        raise Spent
    table.spent += 1
    if table.spent % POSITIONS_BETWEEN_CHECKS == 0:
        _check_clock(table.deadline)


@jit
def _add_share(net: Record, place: Int, pattern: Int) -> None:
    net.count += 1
    net.share_of[pattern, place] = net.count
    share = net.shares[net.count]
    is_free = place >= 9 and pattern >= WON
    for unit in range(len(share)):
        share[unit] = net.free_and_biases[0, unit] * is_free
    for number in range(0 if is_free else TRAIT_COUNT + FACT_COUNT):
        value = net.inputs[pattern, number]
        if value:
            for unit in range(len(share)):
                share[unit] += value * net.rows[place, number, unit]


@inlined
def _share(net: Record, place: Int, pattern: Int) -> Record:
    if not net.share_of[pattern, place]:
        _add_share(net, place, pattern)
    return net.shares[net.share_of[pattern, place]]


@inlined
def _patterns_after(table: Record, side: Int, board: Int, cell: Int) -> tuple[Int, Int]:
    mine, theirs = table.views[side, board], table.views[1 - side, board]
    return PATTERNS[mine + POWERS[cell]], PATTERNS[theirs + 2 * POWERS[cell]]


@inlined
def play(table: Record, side: Int, rated: Int) -> tuple[Int, Int, Int, Int]:
    """Returns the next target, and then the arguments for `_take_back`."""
    board, cell = divmod(rated & SQUARE, 9)
    mine, theirs = table.views[side], table.views[1 - side]
    before = mine[board], theirs[board]
    mine[board], theirs[board] = _patterns_after(table, side, board, cell)
    return cell if mine[cell] < WON else FREE, board, before[0], before[1]


@inlined
def _take_back(table: Record, side: Int, board: Int, mine: Int, theirs: Int) -> None:
    table.views[side, board], table.views[1 - side, board] = mine, theirs


@jit
def prospects(table: Record, side: Int, board: Int, pattern: Int) -> tuple[Int, Int, Int]:
    """Returns the worst and best results and the open boards, if `board` held `pattern`."""
    won = lost = still_open = 0
    for n in range(9):
        held = pattern if n == board else table.views[side, n]
        won |= (held == WON) << n
        lost |= (held == LOST) << n
        still_open |= (held < WON) << n
    if HAS_LINE[won] or HAS_LINE[lost]:
        return (1, 1, 0) if HAS_LINE[won] else (-1, -1, 0)
    lead, undecided = CELL_COUNTS[won] - CELL_COUNTS[lost], CELL_COUNTS[still_open]
    worst = -1 if HAS_LINE[lost | still_open] else table.majority * np.sign(lead - undecided)
    best = 1 if HAS_LINE[won | still_open] else table.majority * np.sign(lead + undecided)
    return worst, best, still_open


@jit
def _rate_moves(net: Record, table: Record, side: Int, target: Int, moves: Record) -> Int:
    """Fills `moves`, best first, and returns how many there are."""
    if net.count + _MOST_SHARES >= SHARES_KEPT:
        net.share_of.fill(0)
        net.count = 0
    theirs, levels = table.views[1 - side], net.levels
    for unit in range(len(levels)):
        levels[unit] = net.free_and_biases[1 + table.majority, unit]
    for board in range(9):
        share = _share(net, board, theirs[board])
        for unit in range(len(levels)):
            levels[unit] += share[unit]
    count, half = 0, len(levels) // 2
    for board in range(9) if target == FREE else range(target, target + 1):
        before, cells = _share(net, board, theirs[board]), OPEN_CELLS[theirs[board]]
        while cells:
            cell = CELL_COUNTS[(cells & -cells) - 1]
            cells &= cells - 1
            now_mine, now_theirs = _patterns_after(table, side, board, cell)
            result, still_open = 0, 1
            if now_mine >= WON:
                result, _, still_open = prospects(table, side, board, now_mine)
            if still_open:
                after = _share(net, board, now_theirs)
                sent = _share(net, 9 + cell, now_theirs if cell == board else theirs[cell])
                # The casts keep the sums to 32 bits, so that a vector holds twice as many.
                score = zero = np.int32(0)
                for unit in range(len(levels)):
                    level = max(
                        np.int32(levels[unit] - before[unit] + after[unit] + sent[unit]), zero
                    )
                    score = np.int32(score + (-level if unit < half else level))
                rated = score << SCORE_SHIFT | board * 9 + cell
            else:
                rated = result * WIN << SCORE_SHIFT | ENDS_GAME | board * 9 + cell
            slot = count
            while slot and moves[slot - 1] < rated:
                moves[slot] = moves[slot - 1]
                slot -= 1
            moves[slot] = rated
            count += 1
    return count


@inlined
def _key(table: Record, side: Int, target: Int) -> Int:
    key = target + 1
    for board in range(9):
        key = (key + (table.views[side, board] << 4)) * _MULTIPLIER
        key ^= key >> 32
    return key * _MULTIPLIER | 1


@inlined
def _slot(table: Record, half: Int, key: Int) -> Int:
    """Returns the slot that holds `key`, or else the empty one that is to hold it."""
    mask = (1 << table.bits) - 1
    slot = key >> 40 & mask
    while table.keys[slot, half] != key and table.keys[slot, half]:
        slot = slot + 1 & mask
    return slot


@jit
def age(table: Record) -> None:
    """Drops the older half of the table, and starts to fill it afresh."""
    table.age += 1
    table.count = table.end = 0
    for slot in range(1 << table.bits):
        table.keys[slot, table.age & 1] = 0


@inlined
def _node(net: Record, table: Record, side: Int, target: Int, ply: Int) -> Record:
    """Returns the position's node in the newer half, and copies its moves to the stack."""
    key, half, moves = _key(table, side, target), table.age & 1, table.stack[ply]
    slot = _slot(table, half, key)
    if table.keys[slot, half]:
        node = table.nodes[half, table.starts[slot, half] :]
        for index in range(node[COUNT]):
            moves[index] = node[MOVES + index]
        return node
    older = _slot(table, 1 - half, key)
    if table.keys[older, 1 - half]:
        node = table.nodes[1 - half, table.starts[older, 1 - half] :]
        depth, low, high, count = node[DEPTH], node[LOW], node[HIGH], node[COUNT]
        for index in range(count):
            moves[index] = node[MOVES + index]
    else:
        _spend(table)
        depth, low, high = -1, -INFINITY, INFINITY
        count = _rate_moves(net, table, side, target, moves)
    if table.count >= table.capacity or table.end + LARGEST_NODE > NODE_ROOM:
        age(table)
        half = 1 - half
        slot = _slot(table, half, key)
    table.keys[slot, half], table.starts[slot, half] = key, table.end
    node = table.nodes[half, table.end :]
    node[DEPTH], node[LOW], node[HIGH], node[COUNT] = depth, low, high, count
    for index in range(count):
        node[MOVES + index] = moves[index]
    table.count += 1
    table.end += MOVES + count
    return node


@jit
def search(
    net: Record, table: Record, side: Int, target: Int, ply: Int, depth: Int, alpha: Int, beta: Int
) -> Int:
    """Returns the mover's score, and leaves the moves in `table.stack[ply]` with the best first."""
    node, moves = _node(net, table, side, target, ply), table.stack[ply]
    if node[DEPTH] >= depth:
        if node[LOW] >= beta or node[LOW] == node[HIGH]:
            return node[LOW]
        if node[HIGH] <= alpha:
            return node[HIGH]
    # A long search below may age the table twice, and then the node's place belongs to another.
    dropped_at = table.age + 2
    best, floor, below = -INFINITY, alpha, depth - PLY
    for index in range(node[COUNT]):
        rated = moves[index]
        score, left = rated >> SCORE_SHIFT, below
        if index:
            left -= min(max(floor - score, 0), MOST_LOST + below // 2)
            left -= LATENESS * min(index, LATE_MOVES)
        if below > 0 and left > 0 and not rated & ENDS_GAME:
            sent_to, board, mine, theirs = play(table, side, rated)
            if index:
                score = -search(net, table, 1 - side, sent_to, ply + 1, left, -floor - 1, -floor)
            if not index or (score > floor and (left < below or score < beta)):
                score = -search(net, table, 1 - side, sent_to, ply + 1, below, -beta, -floor)
            _take_back(table, side, board, mine, theirs)
        best = max(best, score)
        if score > floor:
            floor = score
            for slot in range(index, -1, -1):
                moves[slot] = moves[slot - 1] if slot else rated
                if table.age < dropped_at:
                    node[MOVES + slot] = moves[slot]
            if score >= beta:
                break
    if table.age < dropped_at:
        node[DEPTH] = depth
        node[LOW] = best if best > alpha else -INFINITY
        node[HIGH] = best if best < beta else INFINITY
    return best


@inlined
def _answer_slot(
    table: Record, answers: Record, side: Int, target: Int, goal: Int
) -> tuple[Record, tuple[Int, Int, Int]]:
    """Returns the slot for a question, and the question as three numbers."""
    view = table.views[side]
    first = view[0] | view[1] << 15 | view[2] << 30 | view[3] << 45
    second = view[4] | view[5] << 15 | view[6] << 30 | view[7] << 45
    third = view[8] << 8 | (target + 1) << 2 | goal << 1
    index = ((first * _MULTIPLIER >> 8) + second) * _MULTIPLIER >> 8
    index = (index + third) * _MULTIPLIER >> 40
    while True:
        slot = answers.slots[index & (1 << ANSWER_BITS) - 1]
        if not slot[2] or (slot[0] == first and slot[1] == second and slot[2] & ~1 == third):
            return slot, (first, second, third)
        index += 1


@jit
def _answer(table: Record, answers: Record, side: Int, target: Int, goal: Int) -> Int:
    slot = _answer_slot(table, answers, side, target, goal)[0]
    return slot[2] & 1 if slot[2] else _UNKNOWN


@jit
def _sort_by_a_look(
    net: Record, table: Record, side: Int, target: Int, ply: Int, count: Int
) -> None:
    """Puts the first `count` moves on the stack in the order of a short search."""
    cells = 0
    for board in range(9):
        cells += CELL_COUNTS[OPEN_CELLS[table.views[side, board]]]
    plies = (cells - CELLS_FOR_A_LOOK) // 2
    if plies <= 0:
        return
    window = np.int64(INFINITY)
    for depth in range(2, plies + 2, 2):
        search(net, table, side, target, ply + 1, depth * PLY, -window, window)
    moves, placed = table.stack[ply], 0
    for rank in range(_node(net, table, side, target, ply + 1)[COUNT]):
        for index in range(placed, count):
            if moves[index] == table.stack[ply + 1, rank]:
                moves[index], moves[placed] = moves[placed], moves[index]
                placed += 1
                break


@jit
def _achieves(
    net: Record, table: Record, answers: Record, side: Int, target: Int, ply: Int, goal: Int
) -> bool:
    worst, best, _ = prospects(table, side, np.int64(0), table.views[side, 0])
    if not worst < goal <= best:
        return bool(worst >= goal)
    _spend(table)
    moves, answer, untried = table.stack[ply], False, 0
    for index in range(_rate_moves(net, table, side, target, moves)):
        rated = moves[index]
        if rated & ENDS_GAME:
            answer = rated >> SCORE_SHIFT >= goal
        else:
            sent_to, board, mine, theirs = play(table, side, rated)
            refuted = _answer(table, answers, 1 - side, sent_to, 1 - goal)
            _take_back(table, side, board, mine, theirs)
            answer = refuted == 0
            if refuted == _UNKNOWN:
                moves[untried] = rated
                untried += 1
        if answer:
            break
    if not answer and untried > 1:
        _sort_by_a_look(net, table, side, target, ply, untried)
    for index in range(0 if answer else untried):
        sent_to, board, mine, theirs = play(table, side, moves[index])
        answer = not _achieves(net, table, answers, 1 - side, sent_to, ply + 1, 1 - goal)
        _take_back(table, side, board, mine, theirs)
        if answer:
            break
    if answers.count >= ANSWERS_KEPT:
        answers.slots.fill(0)
        answers.count = 0
    slot, (first, second, third) = _answer_slot(table, answers, side, target, goal)
    answers.count += not slot[2]
    slot[0], slot[1], slot[2] = first, second, third | answer
    return answer


# Python calls what follows, with the mover's view first in `views`.


@cached
def score_of(nets: Records, tables: Records, target: Int, depth: Int, alpha: Int, beta: Int) -> Int:
    return search(nets[0], tables[0], np.int64(0), target, np.int64(0), depth, alpha, beta)


@cached
def latest_best(tables: Records, target: Int) -> Int | None:
    """Returns the rated move that the table has first for the position, if any."""
    table = tables[0]
    key = _key(table, 0, target)
    for half in (table.age & 1, 1 - (table.age & 1)):
        slot = _slot(table, half, key)
        if table.keys[slot, half]:
            return table.nodes[half, table.starts[slot, half] + MOVES]
    return None


@cached
def achieves(nets: Records, tables: Records, answers: Records, target: Int, goal: Int) -> bool:
    return _achieves(nets[0], tables[0], answers[0], np.int64(0), target, np.int64(0), goal)


@cached
def known_answer(tables: Records, answers: Records, target: Int, goal: Int) -> Int:
    """Returns 1 or 0, or -1 if it is not known."""
    return _answer(tables[0], answers[0], np.int64(0), target, goal)


@cached
def age_table(tables: Records) -> None:
    age(tables[0])
