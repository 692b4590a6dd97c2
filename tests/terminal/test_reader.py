"""Bytes to tokens, with a clock that the tests move."""

import random
import tracemalloc
from functools import partial
from itertools import pairwise

import pytest

from tictactoe_tui.records.source import SIZE_LIMIT
from tictactoe_tui.ui.terminal.input import PAUSE, InputReader, InputToken

typed, sequence_of, pasted = (
    partial(InputToken, kind) for kind in ("character", "sequence", "paste")
)
ESC = typed("\x1b")
DELAYS = (0, 0.06, 0.15, 0.9, 5, 3600)
EXAMPLES = [
    b"\x1b[<35;61;12M",
    b"\x1b[<0;-1;5m",
    b"\x1b[A",
    b"\x1b[1;5C",
    b"\x1b[?62;22c",
    b"\x1b[?2026;2$y",
    b"\x1b[48;500;900;0;0t",
    b"\x1b[" + b"5;" * 80 + b"q",
    b"\x1bOP",
    b"\x1bO2Q",
    b"\x1b[[A",
    b"\x1b[M 55",
    b"\x1b[M#\xc3\xa9",
    b"\x1b[M#\x9b\x00",
    b"\x1b]11;rgb:1e1e/2323/4545\x07",
    b"\x1b]11;rgb:1e1e/2323/4545\x1b\\",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1bP1$r5\r\n5\x1b\\",
    b"\x1b_Gi=31;OK\x1b\\",
    b"\x1b^55\x1b\\",
    b"\x1bX55\x1b\\",
    b"\x9b55~",
    b"\xc2\x9d55\xc2\x9c",
]


def read(*steps, wait=0.1):
    """Each step is bytes that arrive, or seconds that pass."""
    reader, now, tokens = InputReader(wait), 0.0, []
    for step in steps:
        if isinstance(step, bytes):
            tokens += reader.feed(step, now)
        else:
            now += step
            tokens += reader.tick(now)
    return tokens


def keys(*steps, **options):
    return "".join(t.text for t in read(*steps, **options) if t.kind == "character")


def any_sequence(rng):
    def some(low, high, most):
        return bytes(rng.randint(low, high) for _ in range(rng.randint(0, most)))

    final = bytes([rng.choice([n for n in range(0x40, 0x7F) if n not in b"M["])])
    text = b"1" + some(0x20, 0x7E, 90)
    return b"\x1b" + rng.choice(
        [
            b"[" + some(0x30, 0x3F, 20) + some(0x20, 0x2F, 2) + final,
            b"O" + some(0x30, 0x39, 2) + final,
            b"[[" + bytes([rng.choice(b"ABCDE")]),
            b"[M" + bytes(rng.randint(0x20, 0xFF) for _ in range(3)),
            b"]" + text + b"\x07",
            bytes([rng.choice(b"]P_^X")]) + text + b"\x1b\\",
        ]
    )


@pytest.mark.parametrize("sequence", EXAMPLES)
def test_a_sequence_split_at_any_byte_types_nothing(sequence):
    for cut in range(len(sequence)):
        for delay in DELAYS:
            is_lone_escape = sequence[:cut] == b"\x1b" and delay > 0.1
            expected = "1\x1b2" if is_lone_escape else "12"
            assert keys(b"1" + sequence[:cut], delay, sequence[cut:] + b"2", 9) == expected


@pytest.mark.parametrize("seed", range(10))
def test_any_sequence_in_any_pieces_leaves_the_keys_around_it_as_typed(seed):
    rng = random.Random(seed)
    for _ in range(1000):
        sequence = any_sequence(rng)
        count = min(rng.choice([0, 1, 2, 5, 200]), len(sequence) - 1)
        cuts = [0, *sorted(rng.sample(range(1, len(sequence)), count)), len(sequence)]
        # With a long pause, a lone Esc and then a key with some digits are what a person types.
        could_be_typed = cuts[1] == 1 and not sequence[2 : cuts[2]].strip(b"0123456789")
        delays = [delay for delay in DELAYS if delay < PAUSE or not could_be_typed]
        steps = []
        for start, end in pairwise(cuts):
            steps += [sequence[start:end], rng.choice(delays)]
        before, after = ("".join(rng.choices("159q[]é\r", k=rng.randint(0, 3))) for _ in "ab")
        escape = "\x1b" if steps[0] == b"\x1b" and steps[1] > 0.1 else ""
        assert keys(before.encode(), *steps, after.encode(), 9) == before + escape + after, steps


def test_noise_raises_nothing_and_ctrl_c_always_gets_through():
    rng = random.Random(1)
    pieces = [*EXAMPLES, b"\x1b", b"\x1b[200~", b"\x1b[201~", b"[", b"]", b"\xe2", b"\x00", *DELAYS]
    for _ in range(2000):
        steps = rng.choices(pieces, k=6)
        steps = [s[: rng.randint(1, 12)] if isinstance(s, bytes) else s for s in steps]
        assert read(*steps, b"\x03")[-1] == typed("\x03"), steps


def test_a_lone_escape_waits_as_long_as_it_is_told_to():
    assert read(b"\x1b", 0.09) == []
    assert read(b"\x1b", 0.11, 5) == [ESC]
    assert read(b"\x1b", 0.06, b"[A") == [sequence_of("\x1b[A")]
    assert read(b"\x1b", 0.3, b"[A") == [ESC]
    assert read(b"\x1b", 0.3, b"[A", wait=0.5) == [sequence_of("\x1b[A")]


@pytest.mark.parametrize("opener", "[]OPX^_\\")
@pytest.mark.parametrize("seconds", [PAUSE, 5])
def test_an_escape_is_forgotten_after_a_second(opener, seconds):
    assert keys(b"\x1b", seconds, opener.encode(), 0.2, b"9") == f"\x1b{opener}9"
    assert keys(b"\x1b", seconds, f"{opener}9".encode()) == f"\x1b{opener}9"


def test_escape_and_a_quick_key_are_two_keys():
    assert keys(b"?\x1b53\x1b\x1bq\x1b\r\x1b", 1) == "?\x1b53\x1b\x1bq\x1b\r\x1b"
    assert read(b"\x1b\x1b[B5") == [ESC, sequence_of("\x1b[B"), typed("5")]


@pytest.mark.parametrize("bracket", [b"[", b"]"])
def test_scrolling_after_an_escape_leaves_the_keyboard_alive(bracket):
    start = (b"\x1b", 0.5, bracket)
    assert keys(*start, 2, b"5", 0.2, b"3") == "\x1b53"
    assert keys(*start, 0.2, b"\r") == "\x1b\r"
    assert keys(*start, 0.2, bracket, 0.2, bracket, 0.2, b"5").endswith(f"{bracket.decode()}5")
    assert read(*start, 0.2, b"\x1b[A", b"5")[-1] == typed("5")


def test_a_paste_split_at_any_byte_is_one_paste():
    paste = "\x1b[200~53 36 é\x1b[A\r\x1b[201~".encode()
    for cut in range(len(paste)):
        for delay in DELAYS:
            tokens = [t for t in read(paste[:cut], delay, paste[cut:], b"q") if t != ESC]
            assert tokens == [pasted("53 36 é\x1b[A\r"), typed("q")]


def test_a_paste_with_no_end_gives_way_to_a_key():
    assert read(b"\x1b[200~53", 2, b"q") == [typed("q")]
    assert read(b"\x1b[200~53", 2, b"\x1b[A") == [sequence_of("\x1b[A")]
    assert read(b"\x1b[200~53\x03") == [typed("\x03")]


@pytest.mark.parametrize(("start", "reads"), [(b"\x1b[200~", 2000), (b"\x1b]", 20), (b"\x1b[", 20)])
def test_what_never_ends_is_not_all_kept(start, reads):
    reader = InputReader()
    reader.feed(start, 0)
    tracemalloc.start()
    for _ in range(reads):
        assert reader.feed(b"5" * 4096, 0) == []
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < reads * 4096 / 4


def test_a_huge_paste_is_cut_but_still_too_large_for_a_record():
    (paste,) = read(b"\x1b[200~", *["é".encode() * 2048] * 600, b"\x1b[201~")
    assert SIZE_LIMIT < len(paste.text.encode()) < 1.01 * SIZE_LIMIT
