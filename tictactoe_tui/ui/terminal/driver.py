"""Textual's POSIX driver, made fit for links that drop, lag and garble."""

import codecs
import os
import re
import select
import signal
from typing import Any

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from .output import Mirror

_ESCAPE = "\x1b"
# Textual reads Esc followed at once by another key as Alt, or as "^". The kitty protocol's
# spelling of Esc cannot be mistaken, so each Esc that starts no sequence is respelled.
_PLAIN_ESCAPE = "\x1b[27u"
_BARE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)?\Z")
_ESCAPE_WAIT = 0.04
_SEQUENCE_WAIT = 1.0
_POLL = 0.1


class KeyStream:
    """Turns bytes into text in which no sequence is split and every Esc is unmistakable."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = ""

    @property
    def patience(self) -> float:
        """How long to wait for more input before calling `flush`."""
        if not self._held:
            return _POLL
        return _ESCAPE_WAIT if self._held == _ESCAPE else _SEQUENCE_WAIT

    def feed(self, data: bytes) -> str:
        text = self._held + self._decode(data)
        unfinished = _UNFINISHED.search(text)
        cut = unfinished.start() if unfinished else len(text)
        self._held = text[cut:]
        return _BARE_ESCAPE.sub(_PLAIN_ESCAPE, text[:cut])

    def flush(self) -> str:
        held, self._held = self._held, ""
        return _PLAIN_ESCAPE if held == _ESCAPE else ""


class SturdyDriver(LinuxDriver):
    def __init__(self, app: App[Any], *, mirror: Mirror, **options: Any) -> None:
        super().__init__(app, **options)
        self._mirror = mirror

    def start_application_mode(self) -> None:
        self._mirror.forget()
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        if data := self._mirror.shorten(data):
            super().write(data)

    def run_input_thread(self) -> None:
        parser, keys = XTermParser(), KeyStream()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], keys.patience)[0]:
                if (data := _read(self.fileno)) is None:
                    _hang_up()
                    return
                text = keys.feed(data)
            else:
                text = keys.flush()
            for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(event)


def _read(terminal: int) -> bytes | None:
    """None once the terminal is gone."""
    try:
        return os.read(terminal, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def _hang_up() -> None:
    """Only a controlling terminal sends the signal itself, and writing to a dead one may block."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    os.kill(os.getpid(), signal.SIGHUP)
