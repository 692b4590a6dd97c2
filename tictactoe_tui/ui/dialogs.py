"""Questions. Each takes all input until it is answered."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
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
from tictactoe_tui.storage.files import free_path, write_new
from tictactoe_tui.text import cause, printable

from .sizes import ResizeGuard, classes_for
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

    def on_resize(self) -> None:
        self.update_classes(classes_for(self.app.size))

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
        super().__init__(title, "The latest changes could not be saved, and would be lost.")


class RecordDialog(Dialog[None]):
    """Shows a record to select by hand, and is the one place where a record is written out."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "write", "Write the file"),
        Binding("escape,enter", "dismiss(None)", "Back"),
    ]

    def __init__(self, record: Record, may_write: bool) -> None:
        super().__init__("The record")
        self._record, self._outcome = record, Static(id="path")
        self._path: Path | None = None
        if may_write:
            try:
                self._path = free_path(record.game.state.variant)
            except OSError as error:
                self._tell(f"No file can be written here: {cause(error)}.")
            else:
                self._tell(f"w writes it to {self._path}")

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(self._title)
            with VerticalScroll():
                yield Static(Content("\n".join(map(printable, str(self._record).splitlines()))))
            advice = "Hold Shift and drag to select it. Paste it in the menu to open it."
            yield Static(Content(advice), id="advice")
            yield self._outcome
            yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "write" or self._path is not None

    def action_write(self) -> None:
        assert self._path is not None
        try:
            write_new(self._record, self._path)
        except OSError as error:
            self._tell(f"Not written to {self._path}: {cause(error)}.")
        else:
            self._tell(f"Written to {self._path}")
            self._path = None
            self.refresh_bindings()

    def _tell(self, text: str) -> None:
        self._outcome.update(Content(printable(text)))


class EndDialog(Dialog[Ending | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss('stop')", "Stop"),
        Binding("r", "dismiss('resign')", "Resign"),
        Binding("d", "dismiss('draw')", "Draw"),
        Binding("n,escape", "dismiss(None)", "Play on"),
    ]

    def __init__(self, may_stop: bool, *paragraphs: str) -> None:
        super().__init__("End this game?", *paragraphs)
        self._may_stop = may_stop

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._may_stop or parameters != ("stop",)
