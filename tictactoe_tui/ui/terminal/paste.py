"""Collects a bracketed paste, in bounded memory."""

from tictactoe_tui.records.source import SIZE_LIMIT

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
