"""The thin base of every screen: notices, the keys that all have, and the classes for its size."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.coach.study import Study
from tictactoe_tui.tables.table import Table
from tictactoe_tui.words.wording import Remark

from .context import Context
from .dialogs import UnsavedDialog, YesNoDialog
from .navigation import GoBack
from .sizes import LEAST_SIZE, ResizeGuard, classes_for
from .widgets.bars import StatusLine
from .widgets.form import TextField

_SMALL_SHEET = str(Path(__file__).absolute().with_name("small.tcss"))


class TooSmall(Widget):
    def render(self) -> Content:
        (width, height), has = LEAST_SIZE, self.app.size
        return Content(
            f"This needs {width}x{height}, not {has.width}x{has.height}. "
            "Enlarge the window, or press q to quit."
        )


class BaseScreen(ResizeGuard[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit", tooltip="quit; so does ctrl+c"),
    ]
    #: The game that is open here, if there is one.
    table: Table | None = None
    #: The game or the study that is saved from here, as it changes.
    work: Table | Study | None = None

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.status, self.opening_notice = StatusLine(), ""
        # Textual's breakpoints would do this only after a first frame drawn without them.
        self._classify()

    @property
    def is_too_small(self) -> bool:
        return self.app.size.width < LEAST_SIZE.width or self.app.size.height < LEAST_SIZE.height

    async def answered(self) -> bool:
        """Wait for whatever the next key depends on, and return whether there was anything."""
        return False

    def say(self, text: str) -> None:
        """Show `text` until the next key or click."""
        self.status.announce(Remark(text, "good"))

    def warn(self, text: str) -> None:
        if text:
            self.status.announce(Remark(text, "warning"))

    def copy_text(self, text: str, what: str, advice: str = "") -> None:
        self.app.copy_to_clipboard(text)
        # Apple's Terminal ignores the request that Textual sends.
        if sys.platform == "darwin" and not (self.context.link or "SSH_CONNECTION" in os.environ):
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run(["pbcopy"], input=text.encode(errors="replace"), timeout=2)
        self.say(f"Copied {what}, if your terminal allows it. {advice}".rstrip())

    def once_saved(self, question: str, then: Callable[[], None]) -> None:
        """Do `then`. If this screen's work still cannot be saved, ask `question` first."""
        if work := self.work:
            work.retry()
        if work and work.save_error:
            self.app.push_screen(UnsavedDialog(question), lambda yes: then() if yes else None)
        else:
            then()

    def ask(self, question: str, text: str, then: Callable[[], None]) -> None:
        """Do `then` if the answer is yes."""
        self.app.push_screen(YesNoDialog(question, text), lambda yes: then() if yes else None)

    def action_back(self) -> None:
        def leave() -> None:
            self.post_message(GoBack())

        self.once_saved("Leave?", leave)

    def on_mount(self) -> None:
        self.warn(self.opening_notice)

    @on(events.ScreenResume)
    def _keep_the_styles(self, event: events.ScreenResume) -> None:
        # Textual would style every widget of a new screen a second time.
        event.refresh_styles = False

    @on(events.Key)
    @on(events.MouseDown)
    def _drop_the_notice(self) -> None:
        self.status.announce(None)

    def on_text_field_cut(self, cut: TextField.Cut) -> None:
        self.warn(cut.notice)

    def on_resize(self) -> None:
        self._classify()
        if self.is_too_small and not self.query(TooSmall):
            self.mount(TooSmall())

    def _classify(self) -> None:
        wanted = classes_for(self.app.size)
        if (wanted["-narrow"] or wanted["-short"]) and not self.app.stylesheet.has_source(
            _SMALL_SHEET, ""
        ):
            self.app.stylesheet.read(_SMALL_SHEET)
        self.update_classes(wanted | {"-too-small": self.is_too_small}, update=self.is_attached)


def uppermost(app: App[Any]) -> BaseScreen:
    """The screen whose status line is in sight, which may be under a dialog."""
    return next(screen for screen in app.screen_stack[::-1] if isinstance(screen, BaseScreen))
