"""What a Quantum move does."""

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.text import listed


def describe(state: QuantumState, move: Move, after: QuantumState) -> str:
    if isinstance(move, Collapse):
        return _collapse(state, move)
    assert isinstance(move, Pair)  # the last box always ends the game
    return _loop(state.turn, after) if after.closing else _pair(state, move, after)


def _winner(state: QuantumState, move: Move) -> Player | None:
    outcome = state.play(move).outcome
    return outcome.winner if outcome else None


def _collapse(state: QuantumState, move: Collapse) -> str:
    assert state.closing is not None
    mover = state.turn
    own = sorted(box for number, box in state.chain(move.box) if owner_of(number) is mover)
    effect = f"settles {mover} in box{'es' * (len(own) > 1)} {listed([*map(str, own)])}"
    if not own:
        effect = f"settles only {mover.opponent}'s marks"
    if _winner(state, Collapse(state.closing.other_box(move.box))) is mover.opponent:
        effect += f", where the other box would make {mover.opponent} the winner"
    return effect


def _loop(mover: Player, after: QuantumState) -> str:
    winners = [_winner(after, collapse) for collapse in after.legal_moves()]
    if winners == [mover, mover]:
        return f"closes a loop, and either collapse gives {mover} the winning line"
    if after.turn in winners:
        return f"closes a loop, and {after.turn} can pick a collapse that wins"
    if mover in winners:
        return f"closes a loop, and {after.turn} must avoid the collapse where {mover} wins"
    return f"closes a loop, and neither collapse lets {after.turn} win"


def _pair(state: QuantumState, move: Pair, after: QuantumState) -> str:
    mover, opponent = state.turn, after.turn
    effect = f"entangles boxes {move.low} and {move.high}"
    replies = (after.play(reply) for reply in after.legal_moves())
    if any(
        reply.closing and all(_winner(reply, c) is opponent for c in reply.legal_moves())
        for reply in replies
    ):
        return f"{effect}, but {opponent} can close a loop that wins either way"
    for line, name in LINE_NAMES.items():
        if all(_is_in(after, b, mover) for b in line) > all(_is_in(state, b, mover) for b in line):
            return f"puts {mover} in all three boxes of the {name}"
    for line, name in LINE_NAMES.items():
        if {move.low, move.high} & {*line} and all(_is_in(state, b, opponent) for b in line):
            return f"contests the {name}, where {opponent} is in all three boxes"
    return f"{effect} without closing a loop"


def _is_in(state: QuantumState, box: int, player: Player) -> bool:
    numbers = [state.pieces[box - 1], *(mark.number for mark in state.marks_in(box))]
    return any(number and owner_of(number) is player for number in numbers)
