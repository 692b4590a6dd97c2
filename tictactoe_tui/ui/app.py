"""The app: it owns the settings and the stack of screens, and hands them input in order."""

from __future__ import annotations

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events
from textual.app import App

from tictactoe_tui.storage.files import cause
from tictactoe_tui.storage.settings import load_settings, save_settings

from .palette import Palette
from .terminal import Terminal

if TYPE_CHECKING:
    from tictactoe_tui.engines.worker_client import WorkerClient
    from tictactoe_tui.storage.progress import Progress

    from .screens.page import Page

# These change nothing on any screen, and a moving mouse sends a flood of them.
_IGNORED = (events.MouseMove, events.MouseUp, events.AppFocus, events.AppBlur)


class TicTacToeApp(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, first_page: Callable[[TicTacToeApp], Page], terminal: Terminal) -> None:
        super().__init__(ansi_color=True)
        # Neither is used, and their widgets would be built for every screen.
        self._disable_tooltips = self._disable_notifications = True
        self.terminal = terminal
        self.settings, self._opening_notice = load_settings()
        self.palette = Palette(self.settings.theme, terminal.colours)
        self.pages: list[Page] = []
        self._first_page = first_page
        self._screen_changes: list[Callable[[], Awaitable[object]]] = []
        self._leaving = False
        self._worker: WorkerClient | None = None

    @property
    def thinker(self) -> WorkerClient:
        """It works for the page on top, and drops its job when that page changes."""
        if not self._worker:
            from tictactoe_tui.engines.worker_client import WorkerClient

            self._worker = WorkerClient(self.call_later)
        return self._worker

    def stop_thinking(self) -> None:
        if self._worker:
            self._worker.cancel()

    def on_unmount(self) -> None:
        if self._worker:
            self._worker.close()

    @cached_property
    def progress(self) -> Progress:
        from tictactoe_tui.storage.progress import Progress

        return Progress()

    async def on_mount(self) -> None:
        self.open(self._first_page(self))
        if self._opening_notice:
            self.pages[-1].warn(self._opening_notice)
        await self._change_screens()
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal, number)

    def on_ready(self) -> None:
        gc.freeze()  # what start-up built is there to stay, so no collection need look through it
        gc.enable()

    def _on_signal(self, number: int) -> None:
        # If the terminal has stopped reading, an orderly exit blocks, and the alarm ends it.
        signal.alarm(2)
        self.leave(128 + number)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _IGNORED):
            return
        # Input is handled here, one event at a time and to the end. Sent on through the widgets'
        # own queues, type-ahead could reach a screen that an earlier key had already closed.
        if isinstance(event, (events.InputEvent, events.Paste)):
            if self.pages and not self._leaving:
                self._dispatch(event)
                await self._change_screens()
                self.pages[-1].redraw()
        else:
            await super().on_event(event)

    def _dispatch(self, event: events.InputEvent | events.Paste) -> None:
        page = self.pages[-1]
        if isinstance(event, events.Key):
            if event.key == "ctrl+c":
                self.leave()
            elif event.key == "ctrl+z":
                self.action_suspend_process()
            else:
                page.press(event.key, event.character if event.is_printable else None)
        elif isinstance(event, events.Paste):
            page.paste(event.text)
        elif isinstance(event, events.MouseDown) and event.button == 1:
            page.click(event.screen_x, event.screen_y)
        elif isinstance(event, (events.MouseScrollUp, events.MouseScrollDown)):
            page.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)

    async def _change_screens(self) -> None:
        if self._screen_changes:
            with self.batch_update():
                while self._screen_changes:
                    await self._screen_changes.pop(0)()

    def open(self, page: Page) -> None:
        """Show `page` over the current one."""
        self.pages.append(page)
        self._screen_changes.append(lambda: self.push_screen(page))
        self._page_changed()

    def back(self) -> None:
        """Return to the page beneath, or to the menu."""
        if len(self.pages) == 1:
            self.show_menu()
            return
        self.pages.pop()
        self._screen_changes.append(self.pop_screen)
        self._page_changed()

    def go(self, page: Page) -> None:
        """Show `page` in place of all that are open."""
        self._screen_changes += [self.pop_screen] * (len(self.pages) - 1)
        self.pages = [page]
        self._screen_changes.append(lambda: self.switch_screen(page))
        self._page_changed()

    def _page_changed(self) -> None:
        self.stop_thinking()
        self.pages[-1].entered()

    def show_menu(self) -> None:
        from .screens.menu import MenuScreen

        self.go(MenuScreen(self))

    def leave(self, status: int = 0) -> None:
        self._leaving = True
        self.exit(return_code=status)

    def change_settings(self, **changes: str) -> str:
        """Apply and store `changes`. Returns a notice if they could not be stored."""
        changed = replace(self.settings, **changes)
        if changed == self.settings:
            return ""
        if changed.theme != self.settings.theme:
            self.palette = Palette(changed.theme, self.terminal.colours)
        self.settings = changed
        try:
            save_settings(changes)
        except OSError as error:
            return f"Settings hold for this run only: {cause(error)}."
        return ""


def run(first_page: Callable[[TicTacToeApp], Page], terminal: Terminal) -> int:
    # Exported by some shells, these would freeze the size of the window.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = TicTacToeApp(first_page, terminal)
    if sys.platform != "win32":
        from .driver import SturdyDriver

        app.driver_class = SturdyDriver
    app.run()
    return app.return_code or 0
