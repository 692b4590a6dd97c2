"""Turns the reader's tokens into Textual's events. A sequence that is not known here is dropped."""

import re
import time
from collections.abc import Iterable, Iterator

from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

from .reader import ESCAPE, InputReader, InputToken

# A click or the wheel, and the answer that frames can be drawn in one piece. A report of the
# window's size is not among them: only the pty says how large it is.
_REPORT = re.compile(r"\x1b\[(?:<[0-9]{1,3}(?:;[0-9]{1,4}){2}[Mm]|\?2026;[0-9]\$y)")


class InputParser:
    def __init__(self) -> None:
        self.reader = InputReader(constants.ESCAPE_DELAY)
        # It types out any sequence that it does not know, so it is given only those that it does.
        self._textual = XTermParser()

    def feed(self, data: bytes | str) -> list[Message]:
        """Takes bytes from a POSIX terminal, or text from a Windows console."""
        data = data if isinstance(data, bytes) else data.encode(errors="ignore")
        return list(self._events(self.reader.feed(data, time.monotonic())))

    def tick(self) -> list[Message]:
        return list(self._events(self.reader.tick(time.monotonic())))

    def _events(self, tokens: Iterable[InputToken]) -> Iterator[Message]:
        for token in tokens:
            match token:
                case ("paste", text) if text:
                    yield events.Paste(text)
                case ("character", character) if character == ESCAPE:
                    yield events.Key("escape", ESCAPE)
                case ("character", character):
                    yield from self._textual.feed(character)
                case ("sequence", text) if _REPORT.fullmatch(text):
                    yield from self._textual.feed(text)
                case ("sequence", text):
                    yield from self._key(text)

    def _key(self, sequence: str) -> Iterator[Message]:
        match ANSI_SEQUENCES_KEYS.get(sequence):
            case (key,):  # Alt and an arrow is listed as two, of which the first is Esc
                yield events.Key(key.value, None)
            case str(character) if sequence.startswith("\x1bO"):  # the keypad
                yield from self._textual.feed(character)
