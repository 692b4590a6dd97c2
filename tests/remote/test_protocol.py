"""The message reader, in both directions. Every fuzz is seeded."""

import json
from contextlib import suppress
from enum import EnumMeta
from random import Random
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pytest

from tests.support.positions import terms_of
from tictactoe_tui.match import Terms
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import BadMessage, MessageReader, Role, encode
from tictactoe_tui.text import printable

both_ways = pytest.mark.parametrize(
    ("expected", "longest"),
    [
        (protocol.ToServer, protocol.MOST_TO_SERVER),
        (protocol.FromServer, protocol.MOST_FROM_SERVER),
    ],
    ids=["to the server", "from the server"],
)
ODD_VALUES = [None, True, -1, 10**30, 1.5, float("nan"), float("inf"), [], [[]], {}, {"type": 1}]
ODD_VALUES += ["", "\x1b[2J\x9b\n", "\ud800", "\u202e", "x" * 400, ["\x07"], [None], [1e308]]


def any_value(kind, rng):
    if get_origin(kind) is UnionType:
        return rng.choice([None, any_value(get_args(kind)[0], rng)])
    if kind is Terms:
        return terms_of("super", "", rng.choice(["", "3+2"]), rng.choice([0, 3]), "o", "53 36")
    if isinstance(kind, EnumMeta):
        return rng.choice([*kind])
    if get_origin(kind) is list:
        return [any_value(get_args(kind)[0], rng) for _ in range(rng.randrange(3))]
    if hasattr(kind, "_fields"):
        message = kind(*(any_value(field, rng) for field in get_type_hints(kind).values()))
        return message._replace(version=protocol.VERSION) if "version" in kind._fields else message
    text = "".join(rng.choices('aX -"\\é🎲', k=rng.randrange(9)))
    return {str: text, int: rng.randrange(99), float: rng.random(), bool: rng.random() < 0.5}[kind]


def is_well_typed(value, kind, name=""):
    if get_origin(kind) is UnionType:
        return value is None or is_well_typed(value, get_args(kind)[0])
    if kind is Terms or isinstance(kind, EnumMeta):
        return type(value) is kind
    if get_origin(kind) is list:
        return type(value) is list and all(is_well_typed(item, get_args(kind)[0]) for item in value)
    if hasattr(kind, "_fields"):
        fields = get_type_hints(kind).items()
        return type(value) is kind and all(
            is_well_typed(getattr(value, n), k, n) for n, k in fields
        )
    if kind is str:
        return type(value) is str and (name == "record" or value == printable(value[:300]))
    return type(value) in ((int, float) if kind is float else (kind,)) and abs(value) < 10**10


def corrupted(message, rng):
    data = bytearray(encode(message))
    if rng.random() < 0.5:
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        return bytes(data)
    inner = fields = json.loads(data)
    key = rng.choice([*fields, "extra"])
    while key != "extra" and isinstance(inner[key], list) and inner[key] and rng.random() < 0.8:
        inner = inner[key]
        key = rng.randrange(len(inner))
    inner[key] = rng.choice(ODD_VALUES)
    return json.dumps(fields).encode() + b"\n"


@both_ways
def test_messages_come_through_however_the_stream_is_cut(expected, longest):
    rng, reader, received = Random(1), MessageReader(expected, longest), []
    sent = [any_value(kind, rng) for kind in get_args(expected) * 20]
    data = b"".join(map(encode, sent))
    while data:
        size = rng.randint(1, 200)
        received, data = received + reader.feed(data[:size]), data[size:]
    assert [(type(m), m) for m in received] == [(type(m), m) for m in sent]


@both_ways
def test_a_corrupted_message_is_refused_or_well_typed(expected, longest):
    rng, accepted = Random(2), 0
    for _ in range(5000):
        data = corrupted(any_value(rng.choice(get_args(expected)), rng), rng)
        with suppress(BadMessage):
            for message in MessageReader(expected, longest).feed(data):
                assert type(message) in get_args(expected), data
                assert is_well_typed(message, type(message)), data
                accepted += 1
    assert 100 < accepted < 2500


@both_ways
def test_extremes_are_refused(expected, longest):
    other_way = protocol.Answer() if expected is protocol.ToServer else protocol.Goodbye()
    for line in (b"[" * longest, b"9" * longest, b"", b"\xff", b"null", encode(other_way)):
        with pytest.raises(BadMessage):
            MessageReader(expected, longest).feed(line + b"\n")
    reader = MessageReader(expected, longest)
    reader.feed(b" " * longest)
    with pytest.raises(BadMessage, match="longer"):
        reader.feed(b" ")


def test_a_role_crosses_as_its_word_and_an_unknown_one_is_refused():
    line = encode(protocol.Welcome(protocol.VERSION, Role.GUEST, "Ann", False))
    assert json.loads(line)["role"] == "guest"
    with pytest.raises(BadMessage, match="role"):
        MessageReader(protocol.FromServer, 200).feed(line.replace(b"guest", b"admin"))


def test_another_version_is_named_as_such():
    with pytest.raises(BadMessage, match="another version"):
        MessageReader(protocol.ToServer, 100).feed(b'{"type": "Hello", "version": 1, "new": 0}\n')


@pytest.mark.parametrize(
    "terms", [["chess"], ["super", "?"], ["super", "", "0+0"], ["super", "", "", -1], "super", []]
)
def test_terms_that_make_no_sense_are_refused(terms):
    fields = json.loads(encode(protocol.Propose(terms_of("super")))) | {"terms": terms}
    with pytest.raises(BadMessage, match="terms"):
        MessageReader(protocol.ToServer, 200).feed(json.dumps(fields).encode() + b"\n")
