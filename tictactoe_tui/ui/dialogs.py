"""Questions. Each takes all input until it is answered."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Literal, TypeVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.filter import LineFilter
from textual.screen import ModalScreen
from textual.widgets import Static

from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.export import write_here
from tictactoe_tui.text import cause, printable

from .resizing import ResizeGuard
from .terminal.filter import Veil
from .themes import style_of
from .widgets.bars import KeyBar

T = TypeVar("T")
Ending = Literal["stop", "resign", "draw"]


class Dialog(ResizeGuard[T], ModalScreen[T], inherit_bindings=False):
    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", show=False)]

    def __init__(self, title: str, *paragraphs: str) -> None:
        super().__init__()
        self._title, self._text = title, "\n\n".join(map(printable, paragraphs))

    def get_line_filters(self) -> Sequence[LineFilter]:
        if not self.styles.background.is_transparent:
            return super().get_line_filters()
        faint = style_of(self.app, "faint")
        has_shade = faint.color is not None and not faint.color.is_default
        return [Veil(faint if has_shade else Style(dim=True)), *super().get_line_filters()]

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(self._title)
            yield Static(Content(self._text))
            yield KeyBar()


class YesNoDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n,escape", "dismiss(False)", "No"),
    ]


class UnsavedDialog(YesNoDialog):
    def __init__(self, title: str) -> None:
        super().__init__(title, "This game could not be saved, and would be lost.")


class RecordDialog(Dialog[None]):
    """A record to select by hand or write to a file, for a terminal that cannot copy."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "write", "Write to a file"),
        Binding("escape,enter", "dismiss(None)", "Back"),
    ]

    def __init__(self, record: Record, may_write: bool) -> None:
        super().__init__("The record")
        self._record, self._may_write = record, may_write
        advice = "Hold Shift and drag to select it. Paste it in the menu to open it."
        self._advice = Static(Content(advice), id="advice")

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(self._title)
            with VerticalScroll():
                yield Static(Content("\n".join(map(printable, str(self._record).splitlines()))))
            yield self._advice
            yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "write" or self._may_write

    def action_write(self) -> None:
        try:
            words = f"Written to {write_here(self._record, self._record.game.state.variant)}"
        except OSError as error:
            words = f"Not written: {cause(error)}."
        self._advice.update(Content(printable(words)))


class EndDialog(Dialog[Ending | None]):
    """Where the game `needs_a_result`, `y` resigns too."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "stop", "Stop"),
        Binding("y", "resign", "Resign", key_display="y or r"),
        Binding("r", "dismiss('resign')", "Resign"),
        Binding("r", "resign", show=False),
        Binding("d", "dismiss('draw')", "Draw"),
        Binding("n,escape", "dismiss(None)", "Play on"),
    ]

    def __init__(self, needs_a_result: bool, *paragraphs: str) -> None:
        super().__init__("End this game?", *paragraphs)
        self._needs_a_result = needs_a_result

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "resign":
            return self._needs_a_result
        return not (self._needs_a_result and (action == "stop" or parameters == ("resign",)))

    def action_stop(self) -> None:
        self.dismiss("stop")

    def action_resign(self) -> None:
        self.dismiss("resign")
