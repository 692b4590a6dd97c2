"""Thins input that comes faster than anyone types, so that a move need not wait behind it."""

import re

_WHEEL = re.compile(rb"\x1b\[<(?:6[4-9]|[78][0-9]|9[0-5]);[0-9]+;[0-9]+M")
#: Some terminals send the wheel as arrows.
_HELD_ARROW = re.compile(rb"(\x1b[\[O][A-D])\1+")
#: The start of a run may be the rest of an escape sequence, and its end may be a move.
_LONG_RUN = re.compile(rb"([^\x1b\x03]{16})[^\x1b\x03]+([^\x1b\x03]{8})")


def thinned(typed: bytes) -> bytes:
    """No sequence is ever cut, since its tail is mostly digits, and digits are moves."""
    return _LONG_RUN.sub(rb"\1\2", _HELD_ARROW.sub(rb"\1", _WHEEL.sub(b"", typed)))
