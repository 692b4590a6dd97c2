"""Tells moves and positions in full, for a player who cannot see the board."""

from collections.abc import Iterable, Sequence

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.text import listed, sentence

from .wording import Narration, boxes_named, would


def _numbered(noun: str, squares: Iterable[int]) -> str:
    numbers = [str(square) for square in squares]
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def _held_by(grid: Sequence[Player | None], owner: Player | None) -> list[int]:
    return [square for square in SQUARES if grid[square - 1] is owner]


def _cells(grid: Sequence[Player | None]) -> str:
    if not any(grid):
        return "Every cell is empty."
    held = [f"{p} has {_numbered('cell', _held_by(grid, p))}." for p in Player if p in grid]
    empty = [f"Empty: {_numbered('cell', _held_by(grid, None))}."] if None in grid else []
    return " ".join(held + empty)


def _cell(state: ClassicState, cell: int) -> str:
    owner = state.cells[cell - 1]
    return f"Cell {cell}, {SQUARE_NAMES[cell]}, {f'holds {owner}' if owner else 'is empty'}."


def _classic_move(state: ClassicState, move: Place, after: ClassicState) -> str:
    return f"the {SQUARE_NAMES[move.square]} cell."


def _super_move(state: SuperState, move: SuperMove, after: SuperState) -> str:
    board = f"{SQUARE_NAMES[move.board]} board"
    words = [f"{board}, {SQUARE_NAMES[move.cell]} cell."]
    if after.winners[move.board - 1]:
        words.append(f"That wins the {board}. {_boards_won(after)}")
    elif after.is_cats_game(move.board):
        words.append(f"That fills the {board}: a cat's game.")
    if after.target:
        words.append(f"{after.turn} is sent to board {after.target}.")
    elif not after.outcome:
        words.append(f"Board {move.cell} is closed, so {after.turn} may play in any open board.")
    return " ".join(words)


def _boards_won(state: SuperState) -> str:
    won = ((player, _held_by(state.winners, player)) for player in Player)
    return " ".join(f"{p} has won {_numbered('board', boards)}." for p, boards in won if boards)


def _small_board(state: SuperState, board: int) -> str:
    name = f"Board {board}, {SQUARE_NAMES[board]}"
    if winner := state.winners[board - 1]:
        return f"{name}, is closed: {winner} has won it."
    if state.is_cats_game(board):
        return f"{name}, is closed: a cat's game."
    return f"{name}. {_cells(state.boards[board - 1])}"


def _super_position(state: SuperState) -> list[str]:
    empty = [board for board in SQUARES if not any(state.boards[board - 1])]
    if len(empty) == len(SQUARES):
        return ["Every board is empty."]
    return [
        _boards_won(state),
        *(_small_board(state, b) for b in SQUARES if b not in empty and not state.winners[b - 1]),
        f"Empty: {_numbered('board', empty)}." if empty else "",
    ]


def _super_choices(state: SuperState, verdicts: bool) -> list[str]:
    first, *others = state.allowed_boards
    if not others:
        return [_small_board(state, first)]
    is_opening = not any(map(any, state.boards))
    return [] if is_opening else [f"Open: {_numbered('board', state.allowed_boards)}."]


def _mark_name(number: int) -> str:
    return f"{owner_of(number)}{number}"


def _landings(marks: Iterable[tuple[int, int]]) -> str:
    return listed([f"{_mark_name(number)} in box {box}" for number, box in marks])


def _quantum_move(state: QuantumState, move: Move, after: QuantumState) -> str:
    if isinstance(move, Collapse):
        return f"the collapse settles {_landings(state.chain(move.box))}."
    name = _mark_name(state.next_number)
    if not isinstance(move, Pair):
        return f"a classic {name} in the last box."
    loop = f" That closes a loop through {boxes_named(_loop(after))}." if after.closing else ""
    return f"spooky {name} in {boxes_named((move.low, move.high))}.{loop}"


def _loop(state: QuantumState) -> set[int]:
    return {box for mark in state.loop for box in mark.boxes}


def _box(state: QuantumState, box: int) -> str:
    name = f"Box {box}, {SQUARE_NAMES[box]},"
    if number := state.pieces[box - 1]:
        return f"{name} holds classic {_mark_name(number)}."
    marks = [f"{_mark_name(m.number)}, also in box {m.other_box(box)}" for m in state.marks_in(box)]
    return f"{name} holds spooky {'; '.join(marks)}." if marks else f"{name} is empty."


def _quantum_position(state: QuantumState) -> list[str]:
    classic = [(number, box) for box, number in enumerate(state.pieces, 1) if number]
    spooky = [f"{_mark_name(mark.number)} in {boxes_named(mark.boxes)}" for mark in state.spooky]
    empty = [box for box in state.open_boxes if not state.marks_in(box)]
    if len(empty) == len(SQUARES):
        return ["Every box is empty."]
    return [
        f"Classic: {_landings(classic)}." if classic else "",
        f"Spooky: {'; '.join(spooky)}." if spooky else "",
        f"Empty: {boxes_named(empty)}." if empty else "",
        f"A loop runs through {boxes_named(_loop(state))}." if state.closing else "",
    ]


def _quantum_choices(state: QuantumState, verdicts: bool) -> list[str]:
    if not state.closing:
        is_worth_saying = 1 < len(state.open_boxes) < len(SQUARES)
        return [f"Open: {boxes_named(state.open_boxes)}."] if is_worth_saying else []
    choices = []
    for box in state.closing.boxes:
        outcome = state.play(Collapse(box)).outcome
        verdict = f" {sentence(would(outcome))}" if outcome and verdicts else ""
        choices.append(f"{Collapse(box)} would settle {_landings(state.chain(box))}.{verdict}")
    return choices


SUPER = Narration(
    "A move is two digits, board then cell, such as 53. Both count 1 to 9 in reading order.",
    _super_move,
    _super_position,
    _small_board,
    _super_choices,
)
QUANTUM = Narration(
    "A move is two boxes, such as 1-9, a collapse, such as @4, or the last box alone. "
    "Boxes count 1 to 9 in reading order.",
    _quantum_move,
    _quantum_position,
    _box,
    _quantum_choices,
)
CLASSIC = Narration(
    "A move is a cell, from 1 to 9 in reading order.",
    _classic_move,
    lambda state: [_cells(state.cells)],
    _cell,
)
