"""Describes the moves and positions of Quantum."""

from collections import Counter
from collections.abc import Iterator

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.tactics.common import winner_after
from tictactoe_tui.tactics.quantum import (
    cannot_be_stopped,
    lines_within_reach,
    sure_boxes,
    winning_loop,
)
from tictactoe_tui.text import listed, sentence

from . import narration, rules
from .wording import Fact, Prompt, Remark, Wording, boxes_named


def _facts(state: QuantumState, move: Move, after: QuantumState) -> list[Fact]:
    if isinstance(move, Collapse):
        return [*_collapse_facts(state, move, after)]
    return [*(_loop_facts(state.turn, after) if after.closing else _pair_facts(state, after))]


def _neutral_effect(state: QuantumState, move: Move, after: QuantumState) -> str:
    if isinstance(move, Collapse):
        return f"settles only {state.turn.opponent}'s marks"
    assert isinstance(move, Pair)  # the last box always ends the game
    return "closes a loop" if after.closing else f"entangles boxes {move.low} and {move.high}"


def _collapse_facts(state: QuantumState, move: Collapse, after: QuantumState) -> Iterator[Fact]:
    assert state.closing is not None
    mover, opponent = state.turn, state.turn.opponent
    if own := [box for number, box in state.chain(move.box) if owner_of(number) is mover]:
        yield Fact(f"settles {mover} in {boxes_named(own)}")
    if winner_after(state, Collapse(state.closing.other_box(move.box))) is opponent:
        yield Fact(f"avoids the collapse where {opponent} wins")
    if winning_loop(after):
        yield Fact(f"leaves {mover} a loop that wins either way", "win")


def _loop_facts(mover: Player, after: QuantumState) -> Iterator[Fact]:
    opponent, winners = after.turn, [winner_after(after, move) for move in after.legal_moves()]
    if winners == [mover, mover]:
        yield Fact(f"closes a loop, and either collapse gives {mover} the winning line", "win")
    elif opponent in winners:
        yield Fact(f"closes a loop, and {opponent} can pick a collapse that wins", "cost")
    else:
        if mover in winners:
            yield Fact(f"closes a loop, and {opponent} must avoid the collapse where {mover} wins")
        elif sure := sure_boxes(after, mover):
            yield Fact(f"closes a loop that gives {mover} {boxes_named(sure)} either way")
        if any(winning_loop(after.play(move)) for move in after.legal_moves()):
            yield _danger(opponent)


def _pair_facts(state: QuantumState, after: QuantumState) -> Iterator[Fact]:
    mover, opponent = state.turn, after.turn
    if winning_loop(after):
        yield _danger(opponent)
        return
    if cannot_be_stopped(after):
        yield Fact(f"sets up a win next turn that {opponent} cannot stop", "win")
        return
    for line in lines_within_reach(state, opponent):
        if line not in lines_within_reach(after, opponent):
            yield Fact(f"keeps {opponent}'s marks from all landing in the {LINE_NAMES[line]}")
            break
    for line in lines_within_reach(after, mover):
        if line not in lines_within_reach(state, mover):
            yield Fact(f"gives {mover} three marks that can collapse into the {LINE_NAMES[line]}")
            break


def _danger(opponent: Player) -> Fact:
    return Fact(f"lets {opponent} close a loop that wins either way", "cost")


def mark_name(number: int) -> str:
    return owner_of(number).value + "₀₁₂₃₄₅₆₇₈₉"[number]


def chains_of(state: QuantumState) -> list[str]:
    """Lists every pair once, strung together where they share a box: "1 -X₁- 2 -O₂- 3"."""
    left, chains = list(state.spooky), []
    while left:
        links = Counter(box for mark in left for box in mark.boxes)
        box = min(links, key=lambda box: (links[box] % 2 == 0, links[box], box))
        chain = str(box)
        while mark := next((mark for mark in left if box in mark.boxes), None):
            left.remove(mark)
            box = mark.other_box(box)
            chain += f" -{mark_name(mark.number)}- {box}"
        chains.append(chain)
    return chains


def possible_boards(state: QuantumState) -> list[str]:
    """Tells each possible board by its spooky marks, since the classic ones are in them all."""
    boards, spooky = state.possible_boards(), [mark.number for mark in state.spooky]
    if not spooky:
        return ["No mark is spooky, so the only possible board is the one that there is."]
    places = (listed([f"{owner_of(n)}{n} in {b.index(n) + 1}" for n in spooky]) for b in boards)
    told = (f"Board {number}: {marks}." for number, marks in enumerate(places, 1))
    return [f"There are {len(boards)} possible boards.", *told]


def about_box(state: QuantumState, box: int, picked: int | None) -> Remark:
    """Describes the box at the cursor, when choosing it would not finish a move."""
    if reason := state.why_not_box(box):
        return Remark(sentence(reason))
    if picked:
        return Remark("Now pick a different box for the other half of the pair.")
    if others := {mark.other_box(box) for mark in state.marks_in(box)}:
        return Remark(f"Box {box} is entangled with {boxes_named(others)}.")
    return Remark("A spooky mark is in two boxes at once, until a loop settles it.")


def _prompt(state: QuantumState, picked: int | None) -> Prompt:
    if state.closing:
        (low, high), name = state.closing.boxes, mark_name(state.closing.number)
        return Prompt("collapse", f"choose box {low} or box {high} for {name}.")
    if len(state.open_boxes) == 1:
        return Prompt("move", f"put a classic piece in box {state.open_boxes[0]}, the last one.")
    name = mark_name(state.next_number)
    if picked:
        return Prompt("move", f"put {name} in box {picked} and one more. Esc takes it back.")
    return Prompt("move", f"put {name} in any two open boxes.")


def _news(state: QuantumState, move: Move, after: QuantumState) -> str:
    if isinstance(move, Collapse):
        return f"collapse the loop: {mark_name(after.pieces[move.box - 1])} takes box {move.box}."
    return "close a loop." if after.closing else ""


def _preview(state: QuantumState, move: Move, after: QuantumState) -> Remark:
    if after.closing:
        return Remark(f"This closes a loop: {after.turn} will choose how it collapses.", "warning")
    if isinstance(move, Pair):
        return Remark(f"This entangles boxes {move.low} and {move.high}.")
    if isinstance(move, Collapse):
        assert state.closing is not None
        other = f"←→ tries box {state.closing.other_box(move.box)}."
        text = f"With box {move.box}, the filled marks stay and turn classic. {other}"
        return Remark(text, brief=f"Filled marks stay. {other}")
    return Remark("The last box takes a single classic piece.")


WORDING = Wording(
    "Quantum",
    "Every move is in two boxes at once. Close a loop and the marks collapse into classic "
    "pieces. Three in a row wins.",
    {
        "average": "If both get a line at once, the lower average of mark numbers wins.",
        "earliest": "If both get a line at once, the line that was complete first wins.",
    },
    rules.QUANTUM,
    narration.QUANTUM,
    _prompt,
    _preview,
    _facts,
    _neutral_effect,
    news=_news,
    links=chains_of,
    label=lambda player, number: mark_name(number),
)
