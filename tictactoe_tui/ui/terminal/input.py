"""Turns the terminal's input into Textual's events.

A slow link can stall in the middle of a sequence, whose tail is then mostly digits, and digits are
moves. So no silence ends a sequence: it runs to its last byte, or to one that cannot be part of it.
Only an Esc that came alone is forgotten after a pause.
"""

import codecs
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

from tictactoe_tui.records.source import SIZE_LIMIT

# Pastes


_END = "\x1b[201~"


class Paste:
    def __init__(self) -> None:
        # A little more is kept, so that the record reader can say that a paste is too large.
        self._kept, self._limit = bytearray(), SIZE_LIMIT + 1024
        #: The last characters are held here while they may be the start of the end marker.
        self._partial_end = ""

    @property
    def text(self) -> str:
        return self._kept.decode(errors="replace")

    def may_end_with(self, text: str) -> bool:
        return _END.startswith(self._partial_end + text)

    def add(self, text: str) -> str | None:
        """Collects `text`, and returns what follows the paste once that has ended."""
        body, end, rest = (self._partial_end + text).partition(_END)
        self._partial_end = ""
        if not end and (cut := body.rfind("\x1b")) >= 0 and _END.startswith(body[cut:]):
            body, self._partial_end = body[:cut], body[cut:]
        data = body.replace("\0", "").encode(errors="surrogateescape")
        self._kept += data[: self._limit - len(self._kept)]
        return rest if end else None


# Keys and escape sequences


ESCAPE = "\x1b"
#: A character that comes alone after this much silence is more likely a person's than a link's.
PAUSE = 1.0

_STRINGS = "]P_^X"  # OSC, DCS, APC, PM and SOS
_OPENERS = "[O" + _STRINGS
#: The same openers and the end of a string in 8 bits, as UTF-8 or as bare bytes.
_EIGHT_BIT = {
    chr(base + ord(letter) + 0x40): letter for letter in _OPENERS + "\\" for base in (0, 0xDC00)
}
_LONGEST = 64
_CTRL_C = "\x03"
_MAY_BE_TYPED = re.compile(r"\x1b(?!\[M)..")
#: Even after a pause, a burst that is more than a key and some digits is the tail of a sequence.
_KEY_AND_DIGITS = re.compile(r".[0-9]*")
_ONE_KEY = re.compile(r"[^\x1b]|\x1b[\[O][A-D]")


class InputToken(NamedTuple):
    #: A sequence is a whole CSI or SS3 one, which may mean a key, a click, a report or nothing.
    kind: Literal["character", "sequence", "paste"]
    text: str


class InputReader:
    """Call `feed` with each read, and `tick` when there is nothing to read. Both take the time."""

    def __init__(self, escape_wait: float = 0.1) -> None:
        self._escape_wait = escape_wait
        self._decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._tokens: list[InputToken] = []
        self._last_read = 0.0
        self._paste: Paste | None = None
        #: The unfinished sequence. Of a string, only the start is kept.
        self._held = ""
        #: Nothing that is held will be passed on.
        self._is_dropped = False
        #: The held sequence's Esc came alone, and so has each character since.
        self._looks_typed = False

    @property
    def deadline(self) -> float | None:
        """Returns the time at which `tick` will take a held Esc for the Esc key."""
        is_waiting = self._held == ESCAPE and not self._is_dropped
        return self._last_read + self._escape_wait if is_waiting else None

    def tick(self, now: float) -> list[InputToken]:
        if self.deadline is None or now < self.deadline:
            return []
        # It stays held, so that a tail which comes after all is known for one.
        self._is_dropped = self._looks_typed = True
        return [InputToken("character", ESCAPE)]

    def feed(self, data: bytes, now: float) -> list[InputToken]:
        if not (text := self._decode(data)):
            return []
        paused, self._last_read = now - self._last_read >= PAUSE, now
        is_escape_stale = paused and self._held == ESCAPE and self._looks_typed
        if is_escape_stale and _KEY_AND_DIGITS.fullmatch(text):
            self._hold("")
        alone = len(text) == 1
        self._looks_typed &= alone
        # A paste that had only stalled goes on in a burst. One that lost its end is left for a key.
        if self._paste and paused and _ONE_KEY.fullmatch(text):
            self._paste = self._paste if self._paste.may_end_with(text) else None
        if paused and len(self._held) > 1:
            self._is_dropped = True
        rest, place = text, 0
        while place < len(rest):
            if self._paste:
                rest, place = self._go_on_pasting(self._paste, rest[place:]), 0
            else:
                self._take(rest[place], alone)
                place += 1
        if self._paste and text.endswith(_CTRL_C):
            self._paste = None
            self._drop_and_type(_CTRL_C)
        elif paused and self._looks_typed and _MAY_BE_TYPED.match(self._held) and text >= " ":
            # Esc, `]` and `5`, one at a time: waiting for an end would leave the keyboard dead.
            self._drop_and_type(text)
        tokens, self._tokens = self._tokens, []
        return tokens

    def _go_on_pasting(self, paste: Paste, text: str) -> str:
        if (rest := paste.add(text)) is not None:
            self._tokens.append(InputToken("paste", paste.text))
            self._paste = None
        return rest or ""

    def _take(self, character: str, alone: bool) -> None:
        held = self._held
        if held.startswith("\x1b[M") and (character >= " " or character == "\0"):
            # An X10 mouse report has three more bytes, of any value.
            self._held += character
            if len(self._held.encode(errors="surrogateescape")) >= 6:
                self._hold("")
        elif character == "\0":
            pass  # padding, and on Windows a modifier key
        elif character == ESCAPE or character in _EIGHT_BIT:
            self._release_escape()
            # In a string, an Esc is the first half of the end.
            self._hold(ESCAPE, is_dropped=len(held) > 1 and held[1] in _STRINGS)
            if character != ESCAPE:
                self._take(_EIGHT_BIT[character], alone)
        elif not held:
            self._drop_and_type(character)
        elif held == ESCAPE:
            self._after_escape(character)
        elif held[1] in _STRINGS:
            self._in_string(character, alone)
        else:
            self._in_sequence(character)

    def _after_escape(self, character: str) -> None:
        if character in _OPENERS:
            self._held += character
        elif character == "\\":
            self._hold("")
        else:
            self._release_escape()
            self._drop_and_type(character)

    def _in_string(self, character: str, alone: bool) -> None:
        is_scrolling = self._held == "\x1b]" and character in "[]"
        is_text = character >= " " or ("\b" <= character <= "\r" and not alone)
        if character == "\a":
            if self._held[1] == "]":
                self._hold("")
        elif is_text and not is_scrolling:
            self._held = self._held[:2] + character
        else:
            self._drop_and_type(character)

    def _in_sequence(self, character: str) -> None:
        text = self._held + character
        if not " " <= character <= "~" or text in ("\x1b[[[", "\x1b[[]"):
            self._drop_and_type(character)
        elif text in ("\x1b[[", "\x1b[M") or (character < "@" and self._held != "\x1b[["):
            self._held = text[:_LONGEST]
            self._is_dropped |= len(text) > _LONGEST
        else:
            if text == "\x1b[200~":
                self._paste = Paste()
            elif not self._is_dropped:
                self._tokens.append(InputToken("sequence", text))
            self._hold("")

    def _hold(self, text: str, is_dropped: bool = False) -> None:
        self._held, self._is_dropped, self._looks_typed = text, is_dropped, False

    def _release_escape(self) -> None:
        if self.deadline is not None:
            self._tokens.append(InputToken("character", ESCAPE))

    def _drop_and_type(self, character: str) -> None:
        """Drop what is held, and take `character` for a key unless it is a stray byte."""
        self._hold("")
        if not "\udc80" <= character <= "\udcff":
            self._tokens.append(InputToken("character", character))


# Textual's events, for the sequences that are known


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


# Input methods and keyboard layouts, whose characters are not ASCII


#: The letters below this are Latin, or are on Latin keyboards, as the micro sign is.
_FIRST_GREEK = "\u0370"


def ascii_key(character: str) -> str | None:
    """Returns the ASCII key for a decimal digit of any script or a full-width letter."""
    if character.isdecimal():
        return str(int(character))
    if character.isalpha() and unicodedata.name(character, "").startswith("FULLWIDTH LATIN"):
        return unicodedata.normalize("NFKC", character).lower()
    return None


def is_non_latin_letter(character: str) -> bool:
    is_latin = character < _FIRST_GREEK or "LATIN" in unicodedata.name(character, "")
    return character.isalpha() and not is_latin
