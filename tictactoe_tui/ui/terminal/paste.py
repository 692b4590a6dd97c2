"""Collects a bracketed paste, in bounded memory."""

from tictactoe_tui.records.source import SIZE_LIMIT

_END = "\x1b[201~"
#: Enough for the record reader to see that a paste is too large, and to say so.
PASTE_LIMIT = SIZE_LIMIT + 1024


class Paste:
    def __init__(self) -> None:
        self._kept = bytearray()
        #: The last characters, if they may be the start of the end.
        self._edge = ""

    @property
    def text(self) -> str:
        return self._kept.decode(errors="replace")

    def may_end_with(self, text: str) -> bool:
        return _END.startswith(self._edge + text)

    def add(self, text: str) -> str | None:
        """What follows the paste, once it has ended."""
        body, end, rest = (self._edge + text).partition(_END)
        self._edge = ""
        if not end and (cut := body.rfind("\x1b")) >= 0 and _END.startswith(body[cut:]):
            body, self._edge = body[:cut], body[cut:]
        data = body.replace("\0", "").encode(errors="surrogateescape")
        self._kept += data[: PASTE_LIMIT - len(self._kept)]
        return rest if end else None
