"""Titled boxes of text, and the column that stacks them beside the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..canvas import ROUND, Canvas, Span, Text, width_of, wrapped

#: The columns that a panel's border and margins take.
PANEL_MARGIN = 4
_LEAST_ROWS = 2


@dataclass(frozen=True)
class Panel:
    title: str
    lines: Sequence[Text]
    #: Written into the bottom border.
    foot: Text = ()
    ink: str = "faint"
    #: A panel with a focus takes the spare height, and scrolls to keep that line in view.
    focus: int | None = None
    #: In a short column the highest give way first, and 0 never does.
    spare: int = 0


def key_hint(key: str, label: str) -> list[Span]:
    return [Span(key, "accent"), Span(f" {label}", "muted")]


def paragraphs(width: int, *texts: Text) -> list[Text]:
    """Each text wrapped, with a blank line between."""
    lines: list[Text] = [line for text in texts if text for line in ([], *wrapped(text, width))]
    return lines[1:]


def draw_panel(panel: Panel, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    rows = height - 2
    last = min(len(panel.lines), (panel.focus or 0) + 1 + (rows - 1) // 2)
    first = max(0, last - rows)
    inside = Canvas(width - PANEL_MARGIN + 1, rows)
    inside.write_lines(0, 0, panel.lines[first : first + rows])
    canvas.paste(2, 1, inside)
    canvas.box(0, 0, width, height, ROUND, panel.ink)
    canvas.put(2, 0, f" {panel.title} ", "muted" if panel.ink == "faint" else panel.ink)
    if panel.foot:
        foot = [Span(" "), *panel.foot, Span(" ")]
        canvas.write(width - 2 - width_of(foot), height - 1, foot)
    return canvas


def draw_column(panels: Sequence[Panel], width: int, height: int) -> Canvas:
    def needs(panel: Panel) -> int:
        return 2 + (len(panel.lines) if panel.focus is None else _LEAST_ROWS)

    kept: list[Panel] = []
    for panel in sorted(panels, key=lambda panel: panel.spare):
        if not panel.spare or sum(map(needs, [*kept, panel])) <= height:
            kept.append(panel)
    panels = [panel for panel in panels if panel in kept]
    stretchy = next((panel for panel in panels if panel.focus is not None), panels[-1])
    left_over = height - sum(map(needs, panels))
    canvas, y = Canvas(width, height), 0
    for panel in panels:
        rows = needs(panel) + left_over * (panel is stretchy)
        canvas.paste(0, y, draw_panel(panel, width, rows))
        y += rows
    return canvas
