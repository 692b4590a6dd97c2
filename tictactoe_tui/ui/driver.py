"""Textual's POSIX driver, made fit for links that drop, lag and garble."""

import codecs
import os
import re
import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from .thrift import thrifty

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
    def write(self, data: str) -> None:
        super().write(thrifty(data))

    def run_input_thread(self) -> None:
        parser, keys = XTermParser(), KeyStream()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], keys.patience)[0]:
                text = keys.feed(_read_or_leave(self.fileno))
            else:
                text = keys.flush()
            for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(event)


def _read_or_leave(terminal: int) -> bytes:
    try:
        data = os.read(terminal, 4096)
    except BlockingIOError:
        return b""
    except OSError:
        data = b""
    if not data:
        # The terminal is gone. Every move is already on disk, there is nothing to restore, and an
        # orderly exit could block for ever on writing to it.
        os._exit(129)
    return data
