"""Bars and a graph. Scores are X's, from -1 to 1."""

from collections.abc import Sequence

from tictactoe_tui.coach.review import Graded

from ..canvas import Canvas, Span, Text

GRAPH_ROWS = 5


def evaluation_bar(score: float, width: int) -> Text:
    room = width - 4
    share = round((score + 1) / 2 * room)
    return [Span(f"X {'█' * share}", "x"), Span(f"{'░' * (room - share)} O", "o")]


def progress_bar(done: int, total: int, width: int) -> Text:
    count = f" {done:>{len(str(total))}}/{total}"
    room = width - len(count)
    filled = room * done // max(total, 1)
    return [Span("█" * filled, "good"), Span("░" * (room - filled), "faint"), Span(count, "muted")]


def evaluation_graph(
    moves: Sequence[Graded], total: int, width: int, at: int | None = None
) -> list[Text]:
    """X's lead above the axis and O's below. The axis marks errors, and move number `at`.

    `moves` may be only the first of the game's `total`.
    """
    canvas, axis, room = Canvas(width, GRAPH_ROWS), GRAPH_ROWS // 2, width - 2
    canvas.put(0, 0, "X", "x")
    canvas.put(0, GRAPH_ROWS - 1, "O", "o")
    canvas.put(2, axis, "─" * room, "faint")

    def column_of(index: int) -> int:
        return 2 + (2 * index + 1) * room // (2 * total)

    for column in range(room):
        index = (2 * column + 1) * total // (2 * room)
        score = moves[index].score_for_x if index < len(moves) else 0
        step, half, ink = (-1, "▄", "x") if score > 0 else (1, "▀", "o")
        whole, extra = divmod(round(abs(score) * 2 * axis), 2)
        for row, block in enumerate("█" * whole + half * extra, 1):
            canvas.put(2 + column, axis + step * row, block, ink)
    for index, move in enumerate(moves):
        if move.is_error:
            canvas.put(column_of(index), axis, "?", "orange")
    if at is not None and at < total:
        canvas.put(column_of(at), axis, "●", "accent")
    return [
        [*map(Span, row, inks)] for row, inks in zip(canvas.characters, canvas.inks, strict=True)
    ]
