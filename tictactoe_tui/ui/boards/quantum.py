"""Steering and describing a Quantum board."""

from __future__ import annotations

from tictactoe_tui.games import IllegalMove, Move, Outcome, Player
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, average
from tictactoe_tui.text import listed, sentence

from ..canvas import Canvas, Span, Text, prose, subscript, width_of
from ..widgets.panel import Panel
from .base import Scene, Size, ending_preview, ink_of, legend, warning, would
from .boxes import BoxBoard, nearest_box
from .cursor import Cursor, Spot, spot_of, square_at
from .quantum_drawing import boxes_of, draw_quantum, mark_name, mark_span


class QuantumBoard(BoxBoard[QuantumState]):
    def spots(self, state: QuantumState, cursor: Cursor) -> list[Spot]:
        if state.closing:
            return [spot_of(box) for box in state.closing.boxes]
        return super().spots(state, cursor)

    def home(self, state: QuantumState, previous: Cursor | None) -> Cursor:
        return nearest_box(previous, state.closing.boxes if state.closing else state.open_boxes)

    def move_cursor(self, state: QuantumState, cursor: Cursor, dx: int, dy: int) -> Cursor:
        if state.closing:
            return Cursor(spot_of(state.closing.other_box(square_at(cursor.spot))))
        return super().move_cursor(state, cursor, dx, dy)

    def enter(self, state: QuantumState, cursor: Cursor) -> Cursor | Move:
        return self.type_digit(state, cursor, square_at(cursor.spot))

    def type_digit(self, state: QuantumState, cursor: Cursor, square: int) -> Cursor | Move:
        if state.closing:
            return Collapse(square)
        if len(state.open_boxes) == 1:
            return Place(square)
        if cursor.picked:
            return Pair.of(cursor.picked, square)
        if reason := state.box_refusal(square):
            raise IllegalMove(reason)
        return Cursor(spot_of(square), picked=square)

    def point_at(self, move: Move) -> Cursor:
        boxes = boxes_of(move)
        return Cursor(spot_of(boxes[-1]), boxes[0] if len(boxes) > 1 else None)

    def draw(self, scene: Scene[QuantumState], size: Size) -> Canvas:
        return draw_quantum(scene, size)

    def frames(self, before: QuantumState, move: Move) -> int:
        return len(before.chain(move.box)) if isinstance(move, Collapse) else 0

    def prompt(self, scene: Scene[QuantumState]) -> tuple[str, str]:
        state, name = scene.state, mark_name(scene.state.next_number % 10)
        if state.closing:
            low, high = state.closing.boxes
            closing = mark_name(state.closing.number)
            return "collapse", f"Does {closing} settle in box {low} or box {high}?"
        if len(state.open_boxes) == 1:
            return "move", f"in box {state.open_boxes[0]}, the last one, with a classic piece."
        if scene.live and scene.cursor and scene.cursor.picked:
            return (
                "move",
                f"with {name} in box {scene.cursor.picked} and one more. Esc takes it back.",
            )
        return "move", f"with {name}, in any two open boxes."

    def preview(self, scene: Scene[QuantumState], cursor: Cursor) -> Text:
        state, box = scene.state, square_at(cursor.spot)
        if reason := state.box_refusal(box):
            return prose(sentence(reason), "muted")
        if move := self.aimed_move(state, cursor):
            after = state.play(move)
            if after.closing:
                return warning(f"This closes a loop: {after.turn} will choose how it collapses.")
            if isinstance(move, Pair):
                return prose(f"This entangles boxes {move.low} and {move.high}.", "muted")
            if after.outcome and scene.verdicts:
                return ending_preview(f"box {box}", after.outcome, state.turn)
            return prose(f"With box {box}, the marks in [ ] stay and turn classic.", "muted")
        if cursor.picked:
            return prose("Now pick a different box for the other half of the pair.", "muted")
        if others := sorted({mark.other_box(box) for mark in state.marks_in(box)}):
            names = f"box{'es' * (len(others) > 1)} {listed([str(n) for n in others])}"
            return prose(f"Box {box} is entangled with {names}.", "muted")
        return prose("A spooky mark is in two boxes at once, until a loop settles it.", "muted")

    def legend(self, scene: Scene[QuantumState]) -> Panel:
        if scene.state.closing:
            return legend(
                ([Span("════", "red", "red_tile")], "red: pick one"),
                ([Span("╌╌╌╌", "orange", "orange_tile")], "orange: follows"),
                ([mark_span(1, "[]")], "mark that stays"),
                ([Span("→ ", "muted"), Span("X₁", "x")], "what it becomes"),
            )
        return legend(
            ([mark_span(1)], "spooky: in two boxes"),
            ([mark_span(2, "»«")._replace(paper="select")], "partner of this box"),
            ([mark_span(3, "()")], "last move"),
            ([mark_span(4, " ?")], "half a move"),
        )

    def spotlight(self, scene: Scene[QuantumState]) -> Panel | None:
        state = scene.state
        if state.outcome and state.outcome.reason == "both lines":
            return _both_lines(state.outcome, state.tiebreak == "average")
        if not state.closing:
            return None
        left, right = (_outcome_column(scene, box) for box in state.closing.boxes)
        lines = [
            [*first, Span(" " * (13 - width_of(first))), *second]
            for first, second in zip(left, right, strict=True)
        ]
        return Panel(f"{state.turn} chooses", lines, ink="red")

    def label(self, player: Player, number: int) -> list[Span]:
        return [Span(player.value + subscript(number), ink_of(player))]


def _outcome_column(scene: Scene[QuantumState], box: int) -> list[Text]:
    after = scene.state.play(Collapse(box))
    title = f"{mark_name(after.pieces[box - 1])} in {box}"
    chosen = scene.cursor and square_at(scene.cursor.spot) == box
    column: list[Text] = [
        [Span(f"▸ {title} ", "on_cursor", "cursor")] if chosen else prose(f"  {title}")
    ]
    for row in range(3):
        pieces = after.pieces[3 * row : 3 * row + 3]
        column.append(prose(" " + " ".join(mark_name(n) if n else "· " for n in pieces), "muted"))
    verdict = " play on"
    if after.outcome:
        verdict = would(after.outcome) if after.outcome.winner else " a draw"
    return [*column, prose(verdict if scene.verdicts else "")]


def _both_lines(outcome: Outcome, by_average: bool) -> Panel:
    lines: list[Text] = []
    for line in outcome.lines:
        figure = f"average {average(line):.1f}" if by_average else f"last mark {max(line.numbers)}"
        star = Span(" ★" * (line.player is outcome.winner), "accent")
        lines.append([*prose(f"{line.player} {line.name}"), star])
        lines.append(prose(f"  {' '.join(map(str, line.numbers))}  {figure}", "muted"))
    lines.append(prose("The lower average wins" if by_average else "The earlier line wins"))
    return Panel("Both have a line", lines, ink="accent")
