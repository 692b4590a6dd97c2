"""What every screen shares: panes, keys, notices and yes-or-no questions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.screen import Screen

from tictactoe_tui.text import printable

from ..boards.base import Size
from ..canvas import Canvas, Span, Text, prose, width_of, wrapped
from ..widgets.key_bar import Key, draw_key_bar, lay_out
from ..widgets.pane import Pane, Placed
from ..widgets.panel import PANEL_MARGIN, Panel, draw_panel, key_hint

if TYPE_CHECKING:
    from ..app import TicTacToeApp

Frame = dict[str, Placed]


class Question(NamedTuple):
    title: str
    text: str
    on_yes: Callable[[], object]


class Page(Screen[None]):
    """A screen keeps its state in plain attributes and draws all of it afresh after each key.

    So it can take keys before it is mounted, and the panes work out what to repaint.
    """

    PANES: ClassVar[tuple[str, ...]] = ("title", "body", "status")
    AUTO_FOCUS = ""

    def __init__(self, shell: TicTacToeApp) -> None:
        super().__init__()
        self.shell = shell
        self.notice: Text = ()
        self.question: Question | None = None
        self.frame: Frame = {}
        self._panes: dict[str, Pane] = {}
        self._drawn_for: Size | None = None

    # What a screen defines

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def draw(self, window: Size) -> Frame:
        """Every pane but the key bar, which takes the bottom row."""
        raise NotImplementedError

    def least_size(self) -> Size:
        return Size(44, 16)

    def type_character(self, character: str) -> bool:
        """Take a printable key as text, ahead of any other meaning that it has."""
        return False

    def paste(self, text: str) -> None:
        pass

    def click_pane(self, pane: str, x: int, y: int) -> None:
        pass

    def wheel(self, step: int) -> None:
        pass

    def entered(self) -> None:
        """Called each time the screen comes to be the one on top."""

    def unsaved(self) -> bool:
        return False

    # What every screen gets

    @property
    def window(self) -> Size:
        return Size(*self.shell.size)

    @property
    def quit_key(self) -> Key:
        return Key("q", self._quit, "q Quit", spare=1)

    def say(self, text: str, ink: str = "good") -> None:
        """Show `text` until the next key."""
        self.notice = [Span(printable(text), ink)] if text else ()

    def warn(self, text: str) -> None:
        self.say(f"! {text}" if text else "", "orange")

    def ask(self, title: str, text: str, on_yes: Callable[[], object]) -> None:
        self.question = Question(title, text, on_yes)

    def press(self, name: str, character: str | None) -> None:
        self.notice = ()
        if character and not self.question and self._fits() and self.type_character(character):
            return
        # Caps Lock should not switch the keys off.
        name = character.lower() if character and character.isalpha() else name
        for key in self._live_keys():
            if name in key.names.split():
                key.run()
                return

    def click(self, x: int, y: int) -> None:
        self.notice = ()
        bar = self.frame.get("keys")
        if bar and bar.holds(x, y):
            for columns, key in lay_out(self._live_keys(), bar.canvas.width):
                if x - bar.x in columns:
                    key.run()
        elif self.question:
            dialog = self.frame.get("dialog")
            if dialog and dialog.holds(x, y) and y == dialog.y + dialog.canvas.height - 2:
                self._answer(x - dialog.x < len("| y Yes "))
        else:
            for name, placed in self.frame.items():
                if name != "backdrop" and placed.holds(x, y):
                    self.click_pane(name, x - placed.x, y - placed.y)

    def compose(self) -> ComposeResult:
        for name in ("backdrop", *self.PANES, "keys", "dialog"):
            self._panes[name] = Pane(name, self.shell.palette, self.shell.terminal.charset)
        self.redraw()
        yield from self._panes.values()

    def on_resize(self) -> None:
        if self.window != self._drawn_for:
            self.redraw()

    def redraw(self) -> None:
        if not self._panes:
            return
        window = self.window
        frame = self.draw(window) if self._fits() else self._draw_too_small(window)
        left = frame["status"].x if "status" in frame else 1
        bar = draw_key_bar(self._live_keys(), window.width - left - (window.width > 50))
        frame["keys"] = Placed(left, window.height - 1, bar)
        if self.question:
            frame["dialog"] = _draw_question(self.question, window)
        same_size = window == self._drawn_for
        frame["backdrop"] = self.frame["backdrop"] if same_size else Placed(0, 0, Canvas(*window))
        self.frame, self._drawn_for = frame, window
        for name, pane in self._panes.items():
            pane.show(self.frame.get(name), self.shell.palette)

    def _fits(self) -> bool:
        least, window = self.least_size(), self.window
        return window.width >= least.width and window.height >= least.height

    def _draw_too_small(self, window: Size) -> Frame:
        least = self.least_size()
        note = f"This needs a window of {least.width}x{least.height}, "
        note += f"and has {window.width}x{window.height}. Enlarge it to go on."
        lines = wrapped(prose(note), window.width - 2)
        canvas = Canvas(window.width, window.height - 1)
        for row, line in enumerate(lines, max(0, (window.height - len(lines)) // 2)):
            canvas.centre(0, row, window.width, line)
        return {"title": Placed(0, 0, canvas)}

    def _live_keys(self) -> list[Key]:
        if self.question:
            return [
                Key("y", lambda: self._answer(True), "y Yes"),
                Key("n escape", lambda: self._answer(False), "n No"),
                self.quit_key,
            ]
        return self.keys() if self._fits() else [self.quit_key]

    def _answer(self, yes: bool) -> None:
        question, self.question = self.question, None
        if question and yes:
            question.on_yes()

    def _quit(self) -> None:
        if any(page.unsaved() for page in self.shell.pages):
            self.ask("Quit?", "This game could not be saved, and would be lost.", self.shell.leave)
        else:
            self.shell.leave()


def _draw_question(question: Question, window: Size) -> Placed:
    width = min(44, window.width)
    text = wrapped([Span(printable(question.text))], width - PANEL_MARGIN)
    lines = [*text, [], [*key_hint("y", "Yes"), Span("   "), *key_hint("n", "No")]]
    canvas = draw_panel(Panel(question.title, lines, ink="accent"), width, len(lines) + 2)
    return Placed((window.width - width) // 2, max(0, (window.height - canvas.height) // 2), canvas)


def draw_title(title: str, aside: Text, width: int) -> Canvas:
    canvas = Canvas(width, 1)
    if width_of(aside) < width - canvas.put(0, 0, title, "strong"):
        canvas.write(width - width_of(aside), 0, aside)
    return canvas
