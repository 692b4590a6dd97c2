"""Searches Quantum exactly.

Between collapses the spooky marks join the open boxes into trees. When a loop closes in a tree,
all that follows depends on one thing: the box, or root, that the closing mark settles in, since
every other mark is pushed away from it. So a tree is kept as each of its boxes with the pieces
that rooting it there would make, and a collapse is one addition.

It also means that closing a loop needs one search for each box, not two for each pair of boxes:
the closer offers two roots and the opponent picks, so it succeeds if any two roots are good.
"""

from tictactoe_tui.games.quantum import QuantumState

from ..base import ALL, LINE_IN, MEMBERS

#: Classic pieces in one integer: X's boxes, O's boxes, then four bits a box for the numbers.
Pieces = int
Tree = list[tuple[int, Pieces]]

_NUMBERS_START = 18
_PIECE = [
    [
        1 << (box if number % 2 else box + 9) | number << (_NUMBERS_START + 4 * box)
        for box in range(9)
    ]
    for number in range(10)
]
LAST_MARK = 9


class Solver:
    """Answers as if play stopped, drawn, once mark `last` is placed and any loop collapsed."""

    def __init__(self, state: QuantumState, last: int = LAST_MARK) -> None:
        self._state = state
        self._last = min(last, LAST_MARK)
        self._lateness = max if state.tiebreak == "earliest" else sum
        # For each mark number, the killer move is the pair that last succeeded.
        self._killers = [(-1, -1)] * (LAST_MARK + 1)

    def achieves(self, goal: int) -> bool:
        """Says whether the mover can force `goal`: 1 is a win, 0 a draw. No loop may be waiting."""
        state = self._state
        assert not state.closing
        assert not state.outcome
        pieces = sum(_PIECE[number][box] for box, number in enumerate(state.pieces) if number)
        trees: list[Tree] = [[(box - 1, 0)] for box in state.open_boxes]
        for mark in state.spooky:
            trees = _entangle(trees, mark.number, mark.boxes[0] - 1, mark.boxes[1] - 1) or trees
        if state.next_number > self._last:
            return goal == 0
        return self._search(state.next_number, pieces, trees, goal)

    def _search(self, number: int, pieces: Pieces, trees: list[Tree], goal: int) -> bool:
        piece, sign = _PIECE[number], 1 if number % 2 else -1
        at_horizon = number == self._last
        undecided: list[tuple[Tree, int, list[Pieces]]] = []
        for tree in trees:
            if len(tree) == 1 and number < LAST_MARK:
                continue
            needed = 1 if len(tree) == 1 else 2  # the last box is taken, not offered
            playing_on = []
            for root, pushed in tree:
                after = pieces + pushed + piece[root]
                x_line, o_line = LINE_IN[after & ALL], LINE_IN[after >> 9 & ALL]
                if x_line and o_line:
                    needed -= self._first_of(after, x_line, o_line) == sign
                elif x_line or o_line:
                    needed -= (1 if x_line else -1) == sign
                elif at_horizon:
                    needed -= goal == 0
                else:
                    playing_on.append(after)
                if not needed:
                    return True
            if len(playing_on) >= needed:
                undecided.append((tree, needed, playing_on))
        if at_horizon:
            return goal == 0 and len(trees) > 1
        for tree, needed, playing_on in undecided:
            others = [other for other in trees if other is not tree]
            may_fail = len(playing_on) - needed
            for after in playing_on:
                if self._search(number + 1, after, others, 1 - goal):
                    if not may_fail:
                        break
                    may_fail -= 1
                elif not (needed := needed - 1):
                    return True
        return self._search_pairs(number, pieces, trees, goal)

    def _search_pairs(self, number: int, pieces: Pieces, trees: list[Tree], goal: int) -> bool:
        """Tries the moves that join two trees, and so close no loop."""
        killer = self._killers[number]
        joined = _entangle(trees, number, *killer)
        if joined and not self._search(number + 1, pieces, joined, 1 - goal):
            return True
        piece = _PIECE[number]
        for index, first in enumerate(trees):
            for second in trees[:index]:
                others = [tree for tree in trees if tree is not first and tree is not second]
                for a, pushed_from_a in first:
                    into_a = pushed_from_a + piece[a]
                    second_half = [(root, pushed + into_a) for root, pushed in second]
                    for b, pushed_from_b in second:
                        if killer in ((a, b), (b, a)):
                            continue
                        into_b = pushed_from_b + piece[b]
                        tree = [(root, pushed + into_b) for root, pushed in first] + second_half
                        if not self._search(number + 1, pieces, [tree, *others], 1 - goal):
                            self._killers[number] = a, b
                            return True
        return False

    def _first_of(self, pieces: Pieces, x_line: int, o_line: int) -> int:
        """Returns 1 if X's line wins the tiebreak, and -1 if O's does."""
        numbers = pieces >> _NUMBERS_START
        x, o = (
            self._lateness([numbers >> 4 * box & 15 for box in MEMBERS[line]])
            for line in (x_line, o_line)
        )
        return 1 if x < o else -1


def _entangle(trees: list[Tree], number: int, a: int, b: int) -> list[Tree] | None:
    """Returns the trees after mark `number` joins `a` and `b`, or None if it would not join two."""
    others, ends = [], []
    for tree in trees:
        for root, pushed in tree:
            if root in (a, b):
                ends.append((tree, pushed + _PIECE[number][root]))
                break
        else:
            others.append(tree)
    if len(ends) < 2:
        return None
    (first, into_first), (second, into_second) = ends
    joined = [(root, pushed + into_second) for root, pushed in first]
    return [joined + [(root, pushed + into_first) for root, pushed in second], *others]
