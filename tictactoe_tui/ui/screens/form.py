"""A screen of labelled fields, for the set-up and the settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tictactoe_tui.storage.settings import NAME_LIMIT
from tictactoe_tui.text import printable

from ..canvas import Canvas, Span, Text, prose, width_of
from ..widgets.key_bar import ENTER, Key, arrows
from .sheet import Sheet

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_VALUE_X = 16


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    #: Each choice with what it means. A field without choices takes a name.
    choices: Mapping[str, str] | None = None
    placeholder: str = ""


class Form(Sheet):
    #: What Enter does, in a word.
    verb = ""

    def __init__(self, shell: TicTacToeApp, values: dict[str, str]) -> None:
        super().__init__(shell)
        self.values = values
        self._row = 0

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def changed(self, key: str) -> None:
        pass

    @property
    def _field(self) -> Field:
        return self.fields()[self._row]

    def keys(self) -> list[Key]:
        naming = self._field.choices is None
        moves_on = naming and self._row + 1 < len(self.fields())
        return [
            Key(ENTER, lambda: self._step(0, 1), "enter Next")
            if moves_on
            else Key(ENTER, self.finish, f"enter {self.verb}"),
            *arrows(self._step, "↑↓ Field"),
            Key("space", lambda: self._step(1, 0), "" if naming else "←→ Change", spare=2),
            Key("tab", lambda: self._step(0, 1)),
            Key("shift+tab", lambda: self._step(0, -1)),
            Key("backspace ctrl+h", lambda: self._rename(self.values[self._field.key][:-1])),
            Key("ctrl+u", lambda: self._rename("")),
            Key("escape", self.shell.back, "esc Back"),
            self.quit_key._replace(label="") if naming else self.quit_key,
        ]

    def type_character(self, character: str) -> bool:
        self.paste(character)
        return self._field.choices is None

    def paste(self, text: str) -> None:
        self._rename(self.values[self._field.key] + printable(text[: 4 * NAME_LIMIT]))

    def _rename(self, name: str) -> None:
        if self._field.choices is None:
            self._set(name[:NAME_LIMIT])

    def _set(self, value: str) -> None:
        self.values[self._field.key] = value
        self.changed(self._field.key)

    def _step(self, dx: int, dy: int) -> None:
        self._row = (self._row + dy) % len(self.fields())
        if dx and (choices := list(self._field.choices or ())):
            self._set(choices[(choices.index(self.values[self._field.key]) + dx) % len(choices)])

    def click_pane(self, pane: str, x: int, y: int) -> None:
        row = y // 2
        if pane != "body" or y % 2 or row > len(self.fields()):
            return
        if row == len(self.fields()):
            self.finish()
            return
        self._row = row
        x -= _VALUE_X
        for choice, span in self._options(self._field, True):
            if 0 <= x < len(span.text):
                self._set(choice)
            x -= len(span.text)

    def help_text(self) -> Text:
        field = self._field
        if field.choices:
            return prose(field.choices[self.values[field.key]], "muted")
        return prose("Type a name, or leave it as it is.", "muted")

    def draw_body(self, canvas: Canvas) -> None:
        fields = self.fields()
        for row, field in enumerate(fields):
            active = row == self._row
            canvas.put(0, 2 * row, "▸" * active, "accent")
            canvas.write(2, 2 * row, prose(field.label, "strong" if active else "muted"))
            if field.choices:
                canvas.write(_VALUE_X, 2 * row, [span for _, span in self._options(field, active)])
            else:
                canvas.write(_VALUE_X, 2 * row, self._name_box(field, active))
        button = [Span(" enter ", "accent", "select"), Span(f"{self.verb} ", "strong", "select")]
        canvas.write(_VALUE_X, 2 * len(fields), button)

    def _options(self, field: Field, active: bool) -> list[tuple[str, Span]]:
        value = self.values[field.key]
        colours = ("on_cursor", "cursor") if active else ("strong", "select")
        chosen = Span(f"‹ {value.capitalize()} ›", *colours)
        options = [
            (choice, chosen if choice == value else Span(f"  {choice.capitalize()}  ", "muted"))
            for choice in field.choices or ()
        ]
        fits = _VALUE_X + width_of(span for _, span in options) <= self.body_size.width
        return options if fits else [(value, chosen)]

    def _name_box(self, field: Field, active: bool) -> Text:
        name, paper = printable(self.values[field.key]), "select" if active else "tile"
        while cell_len(name) > NAME_LIMIT:
            name = name[1:]
        spans = [Span(f" {name}", "strong", paper), Span("_" if active else " ", "accent", paper)]
        spans.append(Span("" if name else field.placeholder, "muted", paper))
        return [*spans, Span(" " * (NAME_LIMIT + 2 - width_of(spans)), "text", paper)]
