"""Gives Textual's Windows driver the same input, modes and forced exit as the POSIX one."""

import sys
from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.message import Message

from .input import InputParser
from .output import without_unwanted_modes
from .watchdog import ExitWatchdog

assert sys.platform == "win32"


class ConsoleDriver(WindowsDriver):
    """The driver for Windows. It takes `frame_diff` as the POSIX one does, and ignores it."""

    def __init__(
        self, app: App[Any], *, leave: Callable[[int], None], frame_diff: object, **options: Any
    ) -> None:
        super().__init__(app, **options)
        self._watchdog = ExitWatchdog(leave, self._restore_the_terminal)

    def _restore_the_terminal(self) -> None:
        self.stop_application_mode()
        self.close()

    def process_message(self, message: Message) -> None:
        self._watchdog.on_input(message)
        super().process_message(message)

    def start_application_mode(self) -> None:
        # Textual's input thread makes its own parser, and takes no other.
        vars(win32)["XTermParser"] = lambda debug: InputParser()
        super().start_application_mode()

    def write(self, data: str) -> None:
        if data := without_unwanted_modes(data):
            super().write(data)
