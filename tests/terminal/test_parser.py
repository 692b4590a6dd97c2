"""Bytes to Textual's events."""

import random

import pytest
from textual import events

from tests.terminal.test_reader import any_sequence
from tictactoe_tui.ui.terminal.input import InputParser


def names(data):
    return [getattr(event, "key", type(event).__name__) for event in InputParser().feed(data)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[A\x1bOB\x1b[Z\x1b[5~", ["up", "down", "shift+tab", "pageup"]),
        (b"\x1bOP\x1b[[A\x1b[11~", ["f1"] * 3),
        (b"\x1bOu\x1bOM", ["5", "enter"]),
        (b"\x1b5?\x03\r\x7f", ["escape", "5", "question_mark", "ctrl+c", "enter", "backspace"]),
        (b"\x1b[<0;5;5M\x1b[<0;5;5m\x1b[<65;5;5M", ["MouseDown", "MouseUp", "MouseScrollDown"]),
        (b"\x1b[?2026;2$y", ["TerminalSupportsSynchronizedOutput"]),
        (b"\x1b[?2048;2$y\x1b[48;500;900;0;0t\x1b[8;500;900t", []),
        (b"\x1b[53u\x1b[13u\x1b[167;5u\x1b[1;3A\x1b[<0;0;0M\x1b[I5", ["5"]),
        ("é\x1b[A", ["é", "up"]),
    ],
)
def test_what_is_known_is_an_event_and_the_rest_is_nothing(data, expected):
    assert names(data) == expected


def test_no_sequence_but_the_keypads_is_a_character_enter_or_escape():
    rng, parser = random.Random(1), InputParser()
    for _ in range(20_000):
        sequence = any_sequence(rng)
        keys = [event for event in parser.feed(sequence) if isinstance(event, events.Key)]
        assert len(keys) <= 1
        if keys and not (sequence.startswith(b"\x1bO") and len(sequence) == 3):
            assert not keys[0].is_printable
            assert keys[0].key not in ("enter", "escape")


def test_an_escape_waits_for_as_long_as_escdelay_says(monkeypatch):
    monkeypatch.setattr("textual.constants.ESCAPE_DELAY", 60)
    reader = InputParser().reader
    reader.feed(b"\x1b", 0)
    assert reader.deadline == 60
