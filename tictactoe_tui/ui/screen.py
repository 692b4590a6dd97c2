"""The thin base of every screen: notices, the keys that all have, and the classes for its size."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tictactoe_tui.records.record import Record
from tictactoe_tui.words.wording import Remark

from .board.view import LEAST_WIDTH_WITH_SIDE
from .context import Context
from .navigation import GoBack, WriteFile
from .resizing import ResizeGuard
from .widgets.bars import StatusLine

if TYPE_CHECKING:
    from tictactoe_tui.tables.table import Table

#: The least window for a board screen that cannot do without its side panels.
WINDOW_WITH_SIDE = Size(LEAST_WIDTH_WITH_SIDE, 22)
RULES_KEY = Binding("question_mark,f1", "rules", "Rules", tooltip="the rules, and these keys")
STUDY_KEY = Binding("s", "study", "Study", tooltip="try ideas from here, on the analysis board")
COPY_KEY = Binding("c", "copy", show=False, tooltip="copy the record; twice, to see it")
BACK_KEYS = (
    Binding("escape", "back", "Back", tooltip="go back"),
    Binding("e", "back", show=False),
)


class TooSmall(Widget):
    def __init__(self, least: Size) -> None:
        super().__init__()
        self._least = least

    def render(self) -> Content:
        (width, height), has = self._least, self.app.size
        needs = f"This needs a window of {width}x{height}, and has {has.width}x{has.height}."
        return Content(f"{needs} Enlarge it to go on, or press q to quit.")


class BaseScreen(ResizeGuard[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit", tooltip="quit; so does ctrl+c"),
    ]
    #: The game that is open here, if there is one.
    table: Table | None = None

    def __init__(self, context: Context, least_size: Size = Size(42, 16)) -> None:  # noqa: B008
        super().__init__()
        self.context, self._least_size = context, least_size
        self.status, self.opening_notice = StatusLine(), ""
        #: Keys pressed here so far, and how many it was when a record was last copied.
        self._keys_pressed, self._copied_at = 0, -2
        # Textual's breakpoints would do this only after a first frame drawn without them.
        self._classify()

    @property
    def is_too_small(self) -> bool:
        size, least = self.app.size, self._least_size
        return size.width < least.width or size.height < least.height

    def say(self, text: str) -> None:
        """Show `text` until the next key or click."""
        self.status.announce(Remark(text, "good"))

    def warn(self, text: str) -> None:
        if text:
            self.status.announce(Remark(text, "warning"))

    def copy_text(self, text: str, what: str, advice: str = "") -> None:
        self.app.copy_to_clipboard(text)
        self.say(f"Copied {what}, if your terminal allows it. {advice}".rstrip())

    def copy_record(self, record: Record) -> None:
        # A copy is nobody's remote game, and can be played on like any other.
        record = replace(record, members=None)
        self.copy_text(str(record), "the record", "If not, press c again.")
        # No terminal says whether it copied, so the way round is always on offer.
        if self._keys_pressed == self._copied_at + 1:
            from .dialogs import RecordDialog

            self.app.push_screen(RecordDialog(record, self.context.offers(WriteFile)))
        else:
            self._copied_at = self._keys_pressed

    def action_back(self) -> None:
        self.post_message(GoBack())

    def on_mount(self) -> None:
        self.warn(self.opening_notice)

    def on_key(self) -> None:
        self._keys_pressed += 1
        self.status.announce(None)

    def on_resize(self) -> None:
        self._classify()
        if self.is_too_small and not self.query(TooSmall):
            self.mount(TooSmall(self._least_size))

    def _classify(self) -> None:
        width, height = self.app.size
        wanted = {
            "-narrow": width < LEAST_WIDTH_WITH_SIDE,
            "-wide": width >= 110,
            "-squat": height < 22,
            "-short": height < 23,
            "-low": height < 32,
            "-tall": height >= 32,
            "-too-small": self.is_too_small,
        }
        self.update_classes(wanted, update=self.is_attached)
