"""The board of each variant, with its legend and its panels."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from tictactoe_tui.games import IllegalMove, Move, Outcome
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, average, owner_of
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.words.quantum import about_box, mark_name
from tictactoe_tui.words.wording import Remark, would

from ..drawing.quantum import boxes_of
from ..drawing.scene import (
    WINNING_FRAMES,
    Cursor,
    Scene,
    Spot,
    ink_of,
    nearest,
    nearest_square,
    spot_of,
    square_at,
)
from ..drawing.super import move_at, spot_of_move
from ..prose import NOTHING, inked, prose
from .board import Board
from .panels import Legend, ScenePanel
from .possible_boards import PossibleBoards

# Classic


class ClassicBoard(Board[ClassicState]):
    def spots(self, state: ClassicState, cursor: Cursor) -> list[Spot]:
        return [spot_of(square) for square in SQUARES]

    def home(self, state: ClassicState, previous: Cursor | None) -> Cursor:
        return previous or nearest_square(None, [n for n in SQUARES if not state.cells[n - 1]])

    def enter(self, state: ClassicState, cursor: Cursor) -> Cursor | Move:
        return Place(square_at(cursor.spot))

    def type_digit(self, state: ClassicState, cursor: Cursor, square: int) -> Cursor | Move:
        return Place(square)

    def about(self, state: ClassicState, cursor: Cursor) -> Remark:
        if self.shown.last_move == self.enter(state, cursor):
            return Remark("Type a digit, or move to an empty cell.")
        return super().about(state, cursor)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, Place)
        return Cursor(spot_of(move.square))


# Super


class SuperBoard(Board[SuperState]):
    def spots(self, state: SuperState, cursor: Cursor) -> list[Spot]:
        boards = (cursor.picked,) if cursor.picked else state.allowed_boards
        return [spot_of_move(SuperMove(board, cell)) for board in boards for cell in SQUARES]

    def home(self, state: SuperState, previous: Cursor | None) -> Cursor:
        if state.target:
            return Cursor(_nearest_move(state, state.target, (state.target,)))
        # On a free move, start from the board that the last cell pointed at.
        pointed_at = move_at(previous.spot).cell if previous else 5
        return Cursor(_nearest_move(state, pointed_at, state.allowed_boards))

    def enter(self, state: SuperState, cursor: Cursor) -> Cursor | Move:
        return move_at(cursor.spot)

    def type_digit(self, state: SuperState, cursor: Cursor, square: int) -> Cursor | Move:
        if cursor.picked:
            return SuperMove(cursor.picked, square)
        board, *others = state.allowed_boards
        if not others:
            # The board's own digit may be the first of two, as the move is written.
            move = SuperMove(board, square)
            return Cursor(spot_of_move(move), picked=board) if square == board else move
        if reason := state.why_not_board(square):
            raise IllegalMove(reason)
        return Cursor(_nearest_move(state, square, (square,)), picked=square)

    def remark(self) -> Remark | None:
        scene, (board, *others) = self.shown, self.shown.state.allowed_boards or (0,)
        move = SuperMove(board, board)
        if others or scene.cursor != Cursor(spot_of_move(move), picked=board):
            return super().remark()
        if scene.state.mark(board, board):
            return Remark("That is the board. Now type the cell.")
        again = f"{scene.digit_for(board)} again, or Enter, plays {move}."
        return Remark(f"{again} Another digit plays its cell.", "good")

    def frames(self, before: SuperState, move: Move) -> int:
        takes_a_board = before.play(move).winners != before.winners
        return WINNING_FRAMES * takes_a_board + super().frames(before, move)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, SuperMove)
        return Cursor(spot_of_move(move))


def _nearest_move(state: SuperState, board: int, among: tuple[int, ...]) -> Spot:
    moves = [SuperMove(b, cell) for b in among for cell in SQUARES if not state.mark(b, cell)]
    return nearest(spot_of_move(SuperMove(board, 5)), [spot_of_move(move) for move in moves])


class SuperLegend(Legend):
    def entries(self, scene: Scene[SuperState]) -> list[tuple[Content, str]]:
        opponent = scene.state.turn.opponent
        here = inked(" • ", "pip", "go_wide")
        if len(scene.state.allowed_boards) == 1:
            here = inked(" 5 ", "on_key", "key")
        return [
            (here, "you may play here"),
            (inked(" · ", "stop_dot", "stop"), "you may not"),
            (inked(f"({opponent})", "on_chip", f"{ink_of(opponent)}_chip"), "last move"),
            (inked(" ▼ ", "accent"), f"where {opponent} plays next"),
            (inked(" ■ ", "black", "cat_tile"), "cat's game: nobody's"),
        ]


# Quantum


_COLUMN, _FLAT_COLUMN = 13, 18


class QuantumBoard(Board[QuantumState]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "collapse", "Collapse", key_display="enter"),
        Binding("b", "screen.boards", "Boards", tooltip="the possible boards: on, more, off"),
        Binding(
            "enter,space",
            "choose",
            "Pick",
            key_display="enter",
            tooltip="pick the box at the cursor, or collapse the loop there",
        ),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        out_of_place = "choose" if self.shown.state.closing else "collapse"
        return action != out_of_place and super().check_action(action, parameters)

    def action_collapse(self) -> None:
        self.action_choose()

    def spots(self, state: QuantumState, cursor: Cursor) -> list[Spot]:
        return [spot_of(box) for box in (state.closing.boxes if state.closing else SQUARES)]

    def home(self, state: QuantumState, previous: Cursor | None) -> Cursor:
        return nearest_square(previous, state.closing.boxes if state.closing else state.open_boxes)

    def moved(self, state: QuantumState, cursor: Cursor, dx: int, dy: int) -> Cursor:
        if state.closing:
            return Cursor(spot_of(state.closing.other_box(square_at(cursor.spot))))
        return super().moved(state, cursor, dx, dy)

    def enter(self, state: QuantumState, cursor: Cursor) -> Cursor | Move:
        return self.type_digit(state, cursor, square_at(cursor.spot))

    def type_digit(self, state: QuantumState, cursor: Cursor, square: int) -> Cursor | Move:
        if state.closing:
            return Collapse(square)
        if len(state.open_boxes) == 1:
            return Place(square)
        if cursor.picked:
            return Pair.of(cursor.picked, square)
        if reason := state.why_not_box(square):
            raise IllegalMove(reason)
        return Cursor(spot_of(square), picked=square)

    def point_at(self, move: Move) -> Cursor:
        boxes = boxes_of(move)
        return Cursor(spot_of(boxes[-1]), boxes[0] if len(boxes) > 1 else None)

    def about(self, state: QuantumState, cursor: Cursor) -> Remark:
        return about_box(state, square_at(cursor.spot), cursor.picked)

    def invitation(self, state: QuantumState) -> Remark:
        if not state.closing:
            return super().invitation(state)
        low, high = map(self.shown.digit_for, state.closing.boxes)
        return Remark(f"Type {low} or {high}. ←→ shows each collapse first.")

    def interrupts(self, state: QuantumState) -> bool:
        return bool(state.closing)

    def frames(self, before: QuantumState, move: Move) -> int:
        if (after := before.play(move)).closing:
            return len(after.chain(after.closing.boxes[0]))
        settled = before.chain(move.box) if isinstance(move, Collapse) else ()
        return len(settled) + super().frames(before, move)


class QuantumLegend(Legend):
    def entries(self, scene: Scene[QuantumState]) -> list[tuple[Content, str]]:
        if scene.state.closing:
            return [
                (inked("━━", "x") + inked("━━", "o"), "thick: the loop"),
                (inked("╔══╗", "red_line", "red_tile"), "red: pick one"),
                (inked("▛▔▔▜", "orange_line", "orange_tile"), "orange: settles too"),
                (inked(" X₁ ", "on_chip", "x_chip"), "filled: it stays"),
            ]
        return [
            (inked("X₁──X₁", "x"), "a pair: one move"),
            (inked("  b   ", "accent"), "possible boards"),
        ]


class Outcomes(ScenePanel):
    """Both ways that a loop can collapse, or both lines of a double win."""

    def watch_scene(self, scene: Scene[QuantumState]) -> None:
        state, outcome = scene.state, scene.state.outcome
        both_lines = outcome is not None and outcome.reason == "both lines"
        self.display = both_lines or bool(state.closing)
        self.set_class(bool(state.closing), "-choice")
        self.retitle("Both have a line" if both_lines else f"{state.turn} chooses")
        if outcome and both_lines:
            self.show(_both_lines(outcome, state.tiebreak == "average"))
        elif state.closing:
            is_flat = not self.gutter.height  # Under the board it has no frame, and no spare row.
            left, right = (_outcome_column(scene, box, is_flat) for box in state.closing.boxes)
            rows, width = zip(left, right, strict=True), _FLAT_COLUMN if is_flat else _COLUMN
            self.show([a.truncate(width, pad=True) + b for a, b in rows])

    def on_resize(self) -> None:
        if self.scene:
            self.watch_scene(self.scene)

    @property
    def asks_for_room(self) -> bool:
        return self.has_class("-choice")


def _outcome_column(scene: Scene[QuantumState], box: int, is_flat: bool) -> list[Content]:
    """Pictures one collapse. Where it `is_flat`, the verdict takes no row of its own."""
    after = scene.state.play(Collapse(box))
    title = f"{mark_name(after.pieces[box - 1])} in {box}"
    is_aimed = scene.cursor and square_at(scene.cursor.spot) == box
    column = [inked(f"▸ {title} ", "on_chip", "cursor") if is_aimed else prose(f"  {title}")]
    outcome = after.outcome if scene.verdicts else None
    lines = [line for line in outcome.lines if line.player is outcome.winner] if outcome else []
    for first in (1, 4, 7):
        row = inked(" ")
        for square in range(first, first + 3):
            piece = after.pieces[square - 1]
            if any(square in line.squares for line in lines):
                row += inked(mark_name(piece), "on_chip", f"{ink_of(owner_of(piece))}_chip") + " "
            else:
                row += prose(f"{mark_name(piece)} " if piece else "·  ", "muted")
        column.append(row)
    if is_flat:
        result = f"{' ' if is_aimed else ': '}{outcome.headline}" if outcome else ""
        return [column[0] + prose(result), *column[1:]]
    verdict = " no winner" if not outcome else would(outcome) if outcome.winner else " a draw"
    return [*column, prose(verdict)] if scene.verdicts else column


def _both_lines(outcome: Outcome, by_average: bool) -> list[Content]:
    lines = []
    for line in outcome.lines:
        figure = f"average {average(line):.1f}" if by_average else f"last mark {max(line.numbers)}"
        star = inked(" ★", "accent") if line.player is outcome.winner else NOTHING
        lines.append(prose(f"{line.player} {line.name}") + star)
        lines.append(prose(f"  {' '.join(map(str, line.numbers))}  {figure}", "muted"))
    return [*lines, prose("The lower average wins" if by_average else "The earlier line wins")]


# The table of variants


class View(NamedTuple):
    board: type[Board[Any]]
    #: What goes below the other panels: the key to its signs, and any picture of the position.
    legends: tuple[type[ScenePanel], ...] = ()
    #: Its own panels, which show themselves when the position calls for them.
    panels: tuple[type[ScenePanel], ...] = ()


VIEWS = {
    "super": View(SuperBoard, (SuperLegend,)),
    "quantum": View(QuantumBoard, (PossibleBoards, QuantumLegend), (Outcomes,)),
    "classic": View(ClassicBoard),
}
