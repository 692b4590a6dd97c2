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
from textual.widgets.option_list import Option

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game

from ..board.view import BoardView
from ..context import Context
from ..drawing.art import draw_large_mark
from ..drawing.canvas import Area, Canvas
from ..navigation import Open, OpenRules
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.canvas_view import CanvasView

_ROW_WIDTH = 22


class MenuEntry(NamedTuple):
    label: str
    description: str
    opens: Callable[[], Open]
    picture: Callable[[], Game]
    #: Whether a line goes above it.
    apart: bool = False
    #: A few characters at the end of its row.
    note: str = ""

    def prompt(self, is_chosen: bool) -> Content:
        row = self.label.ljust(_ROW_WIDTH - len(self.note)) + self.note
        return Content(f"▸ {row}" if is_chosen else f"  {row}")


class Logo(CanvasView):
    def draw(self, width: int, height: int) -> Canvas:
        size = 9 if height < 9 else 14
        rows = (size + 1) // 2
        canvas = Canvas(2 * size + 2, rows)
        draw_large_mark(canvas, Area(0, 0, size, rows), Player.X, size, "x")
        draw_large_mark(canvas, Area(size + 2, 0, size, rows), Player.O, size, "o")
        return canvas


class EntryList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "cursor_up", show=False),
        Binding("down,j", "cursor_down", "Choose", key_display="↑↓"),
        Binding("enter,space", "select", "Open", key_display="enter"),
    ]

    def on_mouse_scroll_down(self) -> None:
        self.action_cursor_down()

    def on_mouse_scroll_up(self) -> None:
        self.action_cursor_up()


class ChooserScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1", "rules", "Rules")]

    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context)
        self._title, self._list, self._picture = (
            TitleBar(title),
            EntryList(compact=True),
            BoardView(),
        )
        self._description = Static(id="about")
        self._entries: Sequence[MenuEntry] = ()
        self._pointed_at, self._was_used = 0, False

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
        """The chosen entry stays chosen, if the player has left it there and it is still listed."""
        label = self._entries[self._pointed_at].label if self._was_used else ""
        entries = self._entries = self.entries()
        self._pointed_at = next((n for n, entry in enumerate(entries) if entry.label == label), 0)
        options: list[Option | None] = []
        for n, entry in enumerate(entries):
            if entry.apart and n:
                options.append(None)
            options.append(Option(entry.prompt(n == self._pointed_at)))
        self._list.clear_options().add_options(options).highlighted = self._pointed_at

    def on_option_list_option_highlighted(self) -> None:
        old, new = self._pointed_at, self._list.highlighted or 0
        self._pointed_at = new
        if old != new:
            self._was_used = True
            for index in (old, new):
                prompt = self._entries[index].prompt(index == new)
                self._list.replace_option_prompt_at_index(index, prompt)
        self._picture.scene = self.context.scene_of(self._entries[new].picture())
        description = self._entries[new].description
        self._description.update(Content(description), layout=False)
        self.status.show(None, None if self._description.display else inked(description))

    def on_resize(self) -> None:
        if self._entries:
            self.call_later(self.on_option_list_option_highlighted)
            self.call_after_refresh(self._list.scroll_to_highlight)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._was_used = True
        self.post_message(self._entries[event.option_index].opens())

    def action_rules(self) -> None:
        self.post_message(OpenRules(self._entries[self._pointed_at].picture().state))
