"""The line on which a comment is typed."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from tictactoe_tui.text import printable

from ..widgets.text_field import TextField

COMMENT_LIMIT = 500


class CommentInput(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Done", key_display="enter"),
        Binding("escape", "cancel", "Cancel"),
    ]

    class Cancelled(Message):
        pass

    def __init__(self) -> None:
        super().__init__("", "Type a comment", COMMENT_LIMIT)
        #: Which move the comment is on.
        self.ply, self._before = 0, ""

    def begin(self, comment: str, ply: int) -> None:
        self._before = self.value = printable(comment)
        self.cursor_position, self.ply = len(self.value), ply

    @property
    def is_changed(self) -> bool:
        return self.value != self._before

    def action_cancel(self) -> None:
        self.post_message(self.Cancelled())
