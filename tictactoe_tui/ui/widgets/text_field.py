"""A line to type on. Whatever is typed or pasted there is made printable, and cut to a limit."""

from textual.widgets import Input

from tictactoe_tui.text import printable


class TextField(Input):
    def __init__(self, value: str, placeholder: str, limit: int) -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True)
        self._limit, self.cursor_position = limit, len(value)
        # A blinking cursor would keep an idle screen writing.
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        room = max(self._limit - len(self.value) + abs(end - start), 0)
        super().replace(printable(text[: 4 * self._limit])[:room], start, end)
