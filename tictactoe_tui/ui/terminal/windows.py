"""Textual's Windows driver, with the same input and modes as the POSIX one."""

import sys

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from .modes import wanted
from .parser import InputParser

assert sys.platform == "win32"


class ConsoleDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        # Textual's input thread makes its own parser, and takes no other.
        vars(win32)["XTermParser"] = lambda debug: InputParser()
        super().start_application_mode()

    def write(self, data: str) -> None:
        if data := wanted(data):
            super().write(data)
