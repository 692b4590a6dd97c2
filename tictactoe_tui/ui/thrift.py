"""Shortens terminal output without changing what it draws.

Textual spells out the whole style of each run of text and resets it after, some forty bytes a run.
Most runs share a colour with the one before, so saying only what changes nearly halves a frame.
"""

import re
from functools import lru_cache

_RUN = re.compile(r"\x1b\[([0-9;]+)m([^\x1b]*)\x1b\[0m((?:\n|\x1b\[[0-9]+;[0-9]+H)*)")
_COLOUR = r"{0}8;2(?:;[0-9]+){{3}}|{0}8;5;[0-9]+|[{0}{1}][0-7]"
_STYLE = re.compile(rf"(1;)?({_COLOUR.format(3, 9)});({_COLOUR.format(4, '')})")
_RESET = "\x1b[0m"


def thrifty(output: str) -> str:
    pieces, style, end = [], "", 0
    for run in _RUN.finditer(output):
        if run.start() > end:
            pieces += [_RESET * bool(style), output[end : run.start()]]
            style = ""
        pieces += [_change(style, run[1]), run[2], run[3]]
        style, end = run[1], run.end()
    return "".join([*pieces, _RESET * bool(style), output[end:]])


@lru_cache(maxsize=4096)
def _change(old: str, new: str) -> str:
    before, after = _STYLE.fullmatch(old), _STYLE.fullmatch(new)
    if not (before and after):
        return f"\x1b[{'0;' * bool(old)}{new}m"
    weight = [] if before[1] == after[1] else ["1" if after[1] else "22"]
    codes = weight + [after[n] for n in (2, 3) if after[n] != before[n]]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
