"""The line on which a comment is typed."""

from __future__ import annotations

from textual.widgets import Input

from tictactoe_tui.text import printable

COMMENT_LIMIT = 500


class CommentInput(Input):
    def __init__(self) -> None:
        super().__init__(placeholder="Type a comment", select_on_focus=False, compact=True)
        self.cursor_blink = False  # or an idle screen would keep writing

    def begin(self, comment: str) -> None:
        self.value = printable(comment)
        self.cursor_position = len(self.value)

    def replace(self, text: str, start: int, end: int) -> None:
        room = max(COMMENT_LIMIT - len(self.value) + abs(end - start), 0)
        super().replace(printable(text[: 4 * COMMENT_LIMIT])[:room], start, end)
