"""Forms: a line to type on, a dial, a choice, and the labelled fields that hold them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Collapsible, Input, Label, RadioButton, RadioSet

from tictactoe_tui.storage.settings import NAME_LIMIT
from tictactoe_tui.text import JOINERS, printable

from ..prose import inked
from ..terminal.glyphs import fitted


class TextField(Input):
    class Cut(Message):
        """Some of what was typed or pasted did not fit."""

        def __init__(self, limit: int) -> None:
            super().__init__()
            self.notice = f"Only the first {limit} characters fit."

    def __init__(self, value: str, placeholder: str, limit: int) -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True)
        self._limit, self.cursor_position = limit, len(value)
        self._held = ""
        # A blinking cursor would keep an idle screen writing.
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        room = max(self._limit - len(self.value) + abs(end - start), 0)
        before, held, self._held = self.value[: min(start, end)], self._held, ""
        # Whether a joiner spells something depends on what stands on both sides of it.
        added = printable(before + held + text[: 4 * self._limit])[len(before) :]
        super().replace(printable(before + added[:room])[len(before) :], start, end)
        if len(added) > room or len(text) > 4 * self._limit:
            self.post_message(self.Cut(self._limit))

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line."""
        event.prevent_default().stop()
        if "\n" in event.text or "\r" in event.text:
            event.text = " ".join(event.text.split())
        self.replace(event.text, *self.selection)

    def on_key(self, event: events.Key) -> None:
        """Hold a joiner that was typed by itself until the character after it comes."""
        if event.character and event.character in f"{JOINERS}\ufe0f":
            self._held = self._held[-1:] + event.character
            event.prevent_default()


_NUMBER_WIDTH = 7


class Dial(Widget, can_focus=True):
    """The arrows stop at each of `stops`, and the track has a notch at each of `notches`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "turn(1)", "Change", key_display="←→"),
        Binding("left,h", "turn(-1)", show=False),
    ]

    number = reactive(0)

    @dataclass
    class Changed(Message):
        dial: Dial

    def __init__(self, stops: range, notches: Collection[int], meaning: str) -> None:
        super().__init__()
        self._stops, self._notches, self.meaning = stops, notches, meaning

    @property
    def value(self) -> str:
        return str(self.number)

    @property
    def _last_column(self) -> int:
        return max(self.size.width - _NUMBER_WIDTH - 2, 1)

    def _column_of(self, number: int) -> int:
        first, last = self._stops[0], self._stops[-1]
        return round(self._last_column * (number - first) / (last - first))

    def render(self) -> Content:
        notches, knob = {*map(self._column_of, self._notches)}, self._column_of(self.number)
        track = "".join("┼" if n in notches else "─" for n in range(self._last_column + 1))
        colours = ("on_chip", "cursor") if self.has_focus else ("strong", "select")
        return Content.assemble(
            inked(label := f"‹{self.number}›", *colours),
            " " * (_NUMBER_WIDTH - len(label)),
            inked(track[:knob], "muted"),
            inked("●", "accent"),
            inked(track[knob + 1 :], "muted"),
        )

    def action_turn(self, step: int) -> None:
        onward = (stop for stop in self._stops[::step] if (stop - self.number) * step > 0)
        self._turn_to(next(onward, self.number))

    def on_click(self, click: events.Click) -> None:
        if (column := click.x - _NUMBER_WIDTH) >= 0:
            self._turn_to(min(self._stops, key=lambda stop: abs(self._column_of(stop) - column)))

    def _turn_to(self, number: int) -> None:
        self.number = number
        self.post_message(self.Changed(self))


class Alternative(RadioButton):
    """Brackets tell the chosen one, where Textual's dot would do so by colour alone."""

    def render(self) -> Content:
        return Content(f"‹{self.label.plain}›" if self.value else f" {self.label.plain} ")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.label.cell_length + 2

    def on_click(self, click: events.Click) -> None:
        """A narrow window shows only the chosen one, so a tap changes it: back, on its `‹`."""
        if isinstance(self.parent, Choice) and not all(other.display for other in self.siblings):
            click.prevent_default()
            self.parent.action_change(1 if click.x else -1)


class Choice(RadioSet, inherit_bindings=False):
    """A row of alternatives, where an arrow changes the value at once."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "change(1)", "Change", key_display="←→"),
        Binding("left,h", "change(-1)", show=False),
    ]

    def __init__(self, meanings: Mapping[str, str], value: str, **labels: str) -> None:
        self._values, self._meanings, self._value = [*meanings], meanings, value
        self._buttons = [
            Alternative(Content(labels.get(n, n.capitalize())), n == value) for n in meanings
        ]
        super().__init__(*self._buttons, compact=True)

    @property
    def value(self) -> str:
        """The chosen value, up to date at once, where `pressed_index` waits for a message."""
        return self._value

    @value.setter
    def value(self, value: str) -> None:
        # Textual drops a button's message if it is pressed in answer to another button's.
        self._value, self._pressed_button = value, self._buttons[self._values.index(value)]
        with self.prevent(RadioButton.Changed):
            for button in self._buttons:
                button.value = button is self._pressed_button

    def on_radio_set_changed(self) -> None:
        self._value = self._values[self.pressed_index]

    @property
    def meaning(self) -> str:
        return self._meanings[self.value]

    def action_change(self, step: int) -> None:
        self.value = self._values[(self._values.index(self.value) + step) % len(self._values)]
        self.post_message(self.Changed(self, self._buttons[self.pressed_index]))


class NameInput(TextField):
    def __init__(
        self, value: str, placeholder: str, meaning: str = "Type a name, or leave it as it is."
    ) -> None:
        super().__init__(value, placeholder, NAME_LIMIT)
        self.meaning = meaning

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "submit"  # Enter is the form's


class Field(HorizontalGroup):
    def __init__(
        self, key: str, label: str, control: Choice | Dial | NameInput, default: str = ""
    ) -> None:
        super().__init__(Label(Content(label)), control, id=f"field-{key}")
        self.key, self.label, self.control, self.default = key, label, control, default

    @property
    def meaning(self) -> str:
        return self.control.meaning


class More(Collapsible, inherit_css=False):
    """Fields that few people change. Folded, it names those that are not at their default.

    Textual's style for it has `:focus-within`, which would restyle every field at each key.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space,left,h", "fold", "Open", key_display="←→")
    ]

    def __init__(self, *fields: Field) -> None:
        super().__init__(*fields, title="More", collapsed_symbol="▸")
        self.fields = fields

    @property
    def control(self) -> Widget:
        return self.children[0]

    @property
    def meaning(self) -> str:
        return f"{', '.join(field.label for field in self.fields if field.display)}."

    @property
    def key_labels(self) -> dict[str, str]:
        return {} if self.collapsed else {"fold": "Close"}

    def summarise(self) -> None:
        shown = (field for field in self.fields if field.display and self.collapsed)
        changed = [
            f"{field.label} {fitted(value.upper() if value in ('x', 'o') else value, 12)}"
            for field in shown
            if (value := field.control.value) != field.default
        ]
        # A plain string would be read as markup, and a name must stay text.
        self.title = Content(f"More      {' · '.join(changed)}".rstrip())  # type: ignore[assignment]

    def action_fold(self) -> None:
        self.collapsed = not self.collapsed

    @on(Collapsible.Toggled)
    def _toggled(self) -> None:
        self.summarise()
        self.refresh_bindings()


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j,tab", "step(1)", "Field", key_display="↑↓"),
        Binding("up,k,shift+tab", "step(-1)", show=False),
        Binding("enter", "enter", "Next", key_display="enter"),
    ]

    @dataclass
    class Changed(Message):
        key: str

    class Submitted(Message):
        pass

    class Moved(Message):
        """The focus has gone to another field."""

    def __init__(self, verb: str, *fields: Field, more: Sequence[Field] = ()) -> None:
        super().__init__()
        self._verb, self.fields = verb, {field.key: field for field in (*fields, *more)}
        self.more = More(*more)
        self._rows: list[Field | More] = [*fields, self.more] if more else [*fields]

    def compose(self) -> ComposeResult:
        yield from self._rows
        button = Button(self._verb, compact=True)
        button.can_focus = False
        yield button

    @property
    def values(self) -> dict[str, str]:
        """The value of each field that applies, folded or not."""
        return {key: field.control.value for key, field in self.fields.items() if field.display}

    @property
    def _displayed(self) -> list[Field | More]:
        unfolded = () if self.more.collapsed else self.more.fields
        return [row for row in (*self._rows, *unfolded) if row.display]

    @property
    def current(self) -> Field | More:
        fields = self._displayed
        return next((field for field in fields if field.control is self.screen.focused), fields[0])

    @property
    def _enter_goes_on(self) -> bool:
        field = self.current
        return isinstance(field.control, NameInput) and field is not self._displayed[-1]

    @property
    def key_labels(self) -> dict[str, str]:
        return {} if self._enter_goes_on else {"enter": self._verb}

    def action_step(self, step: int) -> None:
        # Textual's own order goes by the layout, which type-ahead may be ahead of.
        fields = self._displayed
        self.screen.set_focus(fields[(fields.index(self.current) + step) % len(fields)].control)

    def action_enter(self) -> None:
        if self._enter_goes_on:
            self.action_step(1)
        else:
            self.post_message(self.Submitted())

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_widget, self.current.control, animate=False)

    def on_button_pressed(self) -> None:
        self.post_message(self.Submitted())

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        self.post_message(self.Moved())

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        self._changed(event.control)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._changed(event.control)

    def on_dial_changed(self, event: Dial.Changed) -> None:
        self._changed(event.dial)

    def _changed(self, control: object) -> None:
        key = next(key for key, field in self.fields.items() if field.control is control)
        self.post_message(self.Changed(key))
