"""The filters above the list of saved games."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widgets import Button, Label

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.listing import STATUSES, Filter

from ..prose import inked, key_hint
from ..widgets.form import NameInput


class Filters(HorizontalGroup):
    """The row of filters. Its screen passes on the keys that its labels show."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,down,tab", "finish", "Done", key_display="enter"),
        Binding("escape", "clear", "Clear"),
    ]

    class Changed(Message):
        pass

    class Finished(Message):
        """The player has finished typing a name."""

    def __init__(self) -> None:
        super().__init__()
        self.value = Filter()
        self._variant, self._status = Button(compact=True), Button(compact=True)
        self._variant.can_focus = self._status.can_focus = False
        self._player = NameInput("", "name")

    def compose(self) -> ComposeResult:
        yield self._variant
        yield self._status
        yield Label(inked("/ ", "accent"))
        yield self._player

    def on_mount(self) -> None:
        self._label()

    def next_variant(self) -> None:
        self._set(self.value._replace(variant=_after(self.value.variant, ("", *VARIANTS))))

    def next_status(self) -> None:
        self._set(self.value._replace(status=_after(self.value.status, ("", *STATUSES))))

    def ask_for_a_name(self) -> None:
        self.screen.set_focus(self._player)

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        if pressed.button is self._variant:
            self.next_variant()
        else:
            self.next_status()

    def on_input_changed(self) -> None:
        self._set(self.value._replace(player=self._player.value))

    def action_finish(self) -> None:
        self.post_message(self.Finished())

    def action_clear(self) -> None:
        self._player.value = ""
        self.action_finish()

    def _set(self, value: Filter) -> None:
        if value != self.value:
            self.value = value
            self._label()
            self.post_message(self.Changed())

    def _label(self) -> None:
        variant, status, _ = self.value
        self._variant.label = key_hint("g", variant.capitalize() or "Any game")
        self._status.label = key_hint("o", status[:1].upper() + status[1:] or "Any outcome")


def _after(value: str, values: tuple[str, ...]) -> str:
    return values[(values.index(value) + 1) % len(values)]
