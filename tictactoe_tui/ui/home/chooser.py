"""The screen with a short list, and beside it a picture of what the chosen entry leads to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import ScreenResume
from textual.widgets import OptionList, Static

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game

from ..board.view import BoardView
from ..context import Context
from ..drawing.canvas import Area, Canvas, draw_large_mark
from ..navigation import Open, OpenRules
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.canvas_view import CanvasView
from ..widgets.entry_list import Entry, EntryList

_ROW_WIDTH = 24


class MenuEntry(NamedTuple):
    label: str
    description: str
    opens: Callable[[], Open]
    picture: Callable[[], Game]
    #: Whether a line goes above it.
    apart: bool = False
    #: A few characters at the end of its row.
    note: str = ""


class Logo(CanvasView):
    def draw(self, width: int, height: int) -> Canvas:
        size = 9 if height < 9 else 14
        rows = (size + 1) // 2
        canvas = Canvas(2 * size + 2, rows)
        draw_large_mark(canvas, Area(0, 0, size, rows), Player.X, size, "x")
        draw_large_mark(canvas, Area(size + 2, 0, size, rows), Player.O, size, "o")
        return canvas


class ChooserScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1", "rules", "Rules")]

    def __init__(self, context: Context, title: str, first: str = "") -> None:
        """The pointer starts on the entry called `first`, or else at the top."""
        super().__init__(context)
        self._first = first
        self._title, self._list, self._picture = TitleBar(title), EntryList("menu"), BoardView()
        self._description = Static(id="about")
        self._entries: dict[str, MenuEntry] = {}
        self._was_used = False

    def entries(self) -> Sequence[MenuEntry]:
        """What to list. It is asked again whenever the screen comes back."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(
            Vertical(Logo(), self._list, self._description), self._picture, id="chooser"
        )
        yield self.status
        yield KeyBar()

    @on(ScreenResume)
    def show_entries(self) -> None:
        """Until the player has chosen anything, the pointer stays where it starts."""
        self._entries = {entry.label: entry for entry in self.entries()}
        rows = [*map(self._row, self._entries.values())]
        self._list.show(rows, point_at="" if self._was_used else self._first or rows[0].id)

    def _row(self, entry: MenuEntry) -> Entry:
        def choose() -> None:
            self._was_used = True
            self.post_message(entry.opens())

        text = entry.label.ljust(_ROW_WIDTH - len(entry.note)) + entry.note
        return Entry(entry.label, text, "text", choose, apart=entry.apart)

    @on(OptionList.OptionHighlighted)
    def _describe_the_entry(self) -> None:
        if chosen := self._list.chosen:
            self._was_used |= bool(self._list.highlighted)
            entry = self._entries[chosen.id]
            self._picture.scene = self.context.scene_of(entry.picture())
            self._description.update(Content(entry.description), layout=False)
            self.status.show(None, None if self._description.display else inked(entry.description))

    def on_resize(self) -> None:
        self.call_later(self._describe_the_entry)

    def action_rules(self) -> None:
        if chosen := self._list.chosen:
            self.post_message(OpenRules(self._entries[chosen.id].picture().state))
