"""The loops of Quantum, and who has what of each line."""

from dataclasses import replace
from itertools import combinations, product

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import LINES, SQUARES
from tictactoe_tui.games.quantum import Pair, QuantumState, Spooky, owner_of

from .common import following, moves_that_win

Line = tuple[int, int, int]


_LAST_MARK = 9


def boxes_of(move: Move) -> set[int]:
    return {move.low, move.high} if isinstance(move, Pair) else set()


def marked(state: QuantumState, player: Player) -> set[int]:
    """The boxes with any mark of the player's, classic or spooky."""
    marks = (mark for mark in state.spooky if owner_of(mark.number) is player)
    return held(state, player).union(*(mark.boxes for mark in marks))


def open_lines(state: QuantumState, player: Player) -> list[Line]:
    """The lines that no piece of the opponent's is in, or is sure to land in."""
    pairs = [{*mark.boxes} for mark in state.spooky if owner_of(mark.number) is not player]
    taken = held(state, player.opponent)
    return [n for n in LINES if taken.isdisjoint(n) and not any(pair <= {*n} for pair in pairs)]


#: Nobody has three marks before this one.
_FIRST_MARK_OF_A_LINE = 5


def sure_boxes(state: QuantumState, player: Player) -> set[int]:
    """Returns the boxes that `player` gets whichever way the waiting loop collapses."""
    assert state.closing is not None
    one, other = (
        {box for number, box in state.chain(choice) if owner_of(number) is player}
        for choice in state.closing.boxes
    )
    return one & other


def cannot_be_stopped(state: QuantumState) -> bool:
    """Whether the mover's opponent wins on their next turn, whatever the mover does."""
    if state.outcome or state.closing:
        return False
    return all(is_won_by(state.play(move), state.turn.opponent) for move in state.legal_moves())


def held(state: QuantumState, player: Player) -> set[int]:
    """The boxes with a classic piece of the player's."""
    return {b for b in SQUARES if (n := state.pieces[b - 1]) and owner_of(n) is player}


def winning_loop(state: QuantumState) -> Pair | None:
    """Returns a pair that closes a loop which wins either way. No loop may be waiting."""
    if state.next_number < _FIRST_MARK_OF_A_LINE:
        return None
    linked = {box: state.linked_to(box) for box in state.open_boxes}
    pairs = (move for move in state.legal_moves() if isinstance(move, Pair))
    for pair in (pair for pair in pairs if pair.high in linked[pair.low]):
        if wins_either_way(state.play(pair), state.turn):
            return pair
    return None


def is_won_by(state: QuantumState, player: Player) -> bool:
    """Says whether `player` wins within their coming turn, its collapses included."""
    if state.outcome:
        return state.outcome.winner is player
    if state.closing or len(state.open_boxes) == 1:
        return any(is_won_by(state.play(move), player) for move in state.legal_moves())
    return bool(winning_loop(state))


def lines_within_reach(state: QuantumState, player: Player) -> list[Line]:
    """The lines that the player's marks could collapse into. No loop may be waiting."""
    if state.next_number <= _FIRST_MARK_OF_A_LINE:
        return []
    classic = held(state, player)
    groups = {frozenset(state.linked_to(box)) for box in state.open_boxes}
    # A group's marks are pushed away from whichever of its boxes a later mark takes.
    landings = [{_landing(state, box, player) for box in group} for group in groups]
    endings = [classic.union(*landing) for landing in product(*landings)]
    return [line for line in LINES if any({*line} <= e for e in endings)]


def _landing(state: QuantumState, taken: int, player: Player) -> frozenset[int]:
    """Returns the boxes that the player's marks are pushed to once the box `taken` is filled."""
    reached, own = [taken], set()
    for box in reached:
        for mark in state.marks_in(box):
            if (other := mark.other_box(box)) not in reached:
                reached.append(other)
                if owner_of(mark.number) is player:
                    own.add(other)
    return frozenset(own)


def wins_either_way(state: QuantumState, player: Player) -> bool:
    """Whether a loop is waiting, and both of its collapses give `player` the game."""
    return bool(state.closing) and len(moves_that_win(state, player)) == 2


def lines_threatened(state: QuantumState) -> set[Line]:
    """The lines of each winning loop that the opponent could close, were the mover to pass."""
    if state.outcome or state.closing or (number := state.next_number + 1) > _LAST_MARK:
        return set()
    lines: set[Line] = set()
    for boxes in combinations(state.open_boxes if number >= _FIRST_MARK_OF_A_LINE else (), 2):
        if boxes[1] in state.linked_to(boxes[0]):
            mark = Spooky(number, boxes)
            closed = replace(state, spooky=(*state.spooky, mark), closing=mark)
            if wins_either_way(closed, owner_of(number)):
                lines |= {end.outcome.lines[0].squares for end in following(closed) if end.outcome}
    return lines
