"""The rules of a variant, and the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tictactoe_tui.games import State

from ..canvas import Canvas, Span, Text, prose, wrapped
from ..rules_text import KEYS, RULES, Section
from ..variants import VARIANTS
from ..widgets.key_bar import ENTER, Key, arrows
from .sheet import Sheet

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_DIAGRAM_WIDTH = 31


class RulesScreen(Sheet):
    def __init__(self, shell: TicTacToeApp, state: State) -> None:
        super().__init__(shell)
        variant = VARIANTS[state.variant]
        self.heading = f"How to play {variant.title}"
        house_rule = variant.tiebreaks.get(state.tiebreak or "", "")
        self._sections = [
            section._replace(text=section.text.format(house_rule=house_rule))
            for section in RULES[state.variant]
        ]
        self._top = 0

    def keys(self) -> list[Key]:
        page = self.body_size.height - 1
        return [
            *arrows(lambda dx, dy: self.wheel(dy + dx * page), "↑↓ Scroll"),
            Key("space pagedown", lambda: self.wheel(page), "space More", spare=2),
            Key("pageup", lambda: self.wheel(-page)),
            Key("tab end", lambda: self.wheel(len(self._lines())), "tab Keys", spare=2),
            Key("home", lambda: self.wheel(-self._top)),
            Key(f"escape question_mark f1 {ENTER}", self.shell.back, "esc Back"),
            self.quit_key,
        ]

    def wheel(self, step: int) -> None:
        self._top = max(0, min(self._top + step, len(self._lines()) - self.body_size.height))

    def help_text(self) -> Text:
        more = self._top + self.body_size.height < len(self._lines())
        return [Span("▼ more below, and the keys", "accent")] if more else ()

    def draw_body(self, canvas: Canvas) -> None:
        canvas.write_lines(0, 0, self._lines()[self._top : self._top + canvas.height])

    def _lines(self) -> list[Text]:
        width = self.body_size.width
        lines = [line for section in self._sections for line in _section_lines(section, width)]
        lines.append([Span("Keys", "accent")])
        for key, meaning in KEYS:
            for n, line in enumerate(wrapped(prose(meaning), width - 16)):
                lines.append([Span(f"{'' if n else key:<16}", "strong"), *line])
        return lines


def _section_lines(section: Section, width: int) -> list[Text]:
    diagram = [prose(row, "muted") for row in section.diagram]
    beside = width >= 2 * _DIAGRAM_WIDTH and bool(diagram)
    text_width = width - _DIAGRAM_WIDTH * beside
    text: list[Text] = [
        [Span(section.heading, "accent")],
        *wrapped(prose(section.text), text_width - 2),
    ]
    if not beside:
        return [*text, *diagram, []]
    lines: list[Text] = []
    for n in range(max(len(text), len(diagram))):
        left = text[n] if n < len(text) else []
        gap = Span(" " * (text_width - sum(len(span.text) for span in left)))
        lines.append([*left, gap, *(diagram[n] if n < len(diagram) else [])])
    return [*lines, []]
