"""What is said about Quantum."""

from collections import Counter
from collections.abc import Iterable

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.text import listed, sentence

from . import rules
from .wording import Prompt, Remark, Wording


def _effect(state: QuantumState, move: Move, after: QuantumState) -> str:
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
    effect = f"settles {mover} in {boxes_named(own)}"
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


def mark_name(number: int) -> str:
    return owner_of(number).value + "₀₁₂₃₄₅₆₇₈₉"[number]


def boxes_named(boxes: Iterable[int]) -> str:
    numbers = [str(box) for box in sorted(boxes)]
    return f"{'boxes' if len(numbers) > 1 else 'box'} {listed(numbers)}"


def chains_of(state: QuantumState, longest: int = 9) -> list[str]:
    """Every pair once, strung together where they share a box: "1 -X₁- 2 -O₂- 3"."""
    left, chains = list(state.spooky), []
    while left:
        links = Counter(box for mark in left for box in mark.boxes)
        box = min(links, key=lambda box: (links[box] % 2 == 0, links[box], box))
        chain = str(box)
        for _ in range(longest):
            if not (mark := next((mark for mark in left if box in mark.boxes), None)):
                break
            left.remove(mark)
            box = mark.other_box(box)
            chain += f" -{mark_name(mark.number)}- {box}"
        chains.append(chain)
    return chains


def about_box(state: QuantumState, box: int, picked: int | None) -> Remark:
    """For a box that would not finish a move."""
    if reason := state.box_refusal(box):
        return Remark(sentence(reason))
    if picked:
        return Remark("Now pick a different box for the other half of the pair.")
    if others := {mark.other_box(box) for mark in state.marks_in(box)}:
        return Remark(f"Box {box} is entangled with {boxes_named(others)}.")
    return Remark("A spooky mark is in two boxes at once, until a loop settles it.")


def _prompt(state: QuantumState, picked: int | None) -> Prompt:
    if state.closing:
        (low, high), name = state.closing.boxes, mark_name(state.closing.number)
        return Prompt("collapse", f"does {name} settle in box {low} or box {high}?")
    if len(state.open_boxes) == 1:
        return Prompt("move", f"in box {state.open_boxes[0]}, the last one, with a classic piece.")
    name = mark_name(state.next_number)
    if picked:
        return Prompt("move", f"with {name} in box {picked} and one more. Esc takes it back.")
    return Prompt("move", f"with {name}, in any two open boxes.")


def _preview(state: QuantumState, move: Move, after: QuantumState) -> Remark:
    if after.closing:
        return Remark(f"This closes a loop: {after.turn} will choose how it collapses.", "warning")
    if isinstance(move, Pair):
        return Remark(f"This entangles boxes {move.low} and {move.high}.")
    if isinstance(move, Collapse):
        return Remark(f"With box {move.box}, the marks in [ ] stay and turn classic.")
    return Remark("The last box takes a single classic piece.")


WORDING = Wording(
    "Quantum",
    "Every move is in two boxes at once. Close a loop and the marks collapse into real "
    "pieces. Three in a row wins.",
    {
        "average": "If both get a line at once, the lower average of mark numbers wins.",
        "earliest": "If both get a line at once, the line that was complete first wins.",
    },
    rules.QUANTUM,
    _prompt,
    _preview,
    _effect,
    links=chains_of,
    label=lambda player, number: mark_name(number),
)
