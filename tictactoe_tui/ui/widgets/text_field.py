"""A line to type on. Whatever is typed or pasted there is made printable, and cut to a limit."""

from textual import events
from textual.message import Message
from textual.widgets import Input

from tictactoe_tui.text import JOINERS, printable


class TextField(Input):
    class Cut(Message):
        """Some of what was typed or pasted did not fit."""

        def __init__(self, limit: int) -> None:
            super().__init__()
            self.notice = f"Only the first {limit} characters fit."

    def __init__(self, value: str, placeholder: str, limit: int) -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True)
        self._limit, self.cursor_position = limit, len(value)
        self._held = ""
        # A blinking cursor would keep an idle screen writing.
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        room = max(self._limit - len(self.value) + abs(end - start), 0)
        before, held, self._held = self.value[: min(start, end)], self._held, ""
        # Whether a joiner spells something depends on what stands on both sides of it.
        added = printable(before + held + text[: 4 * self._limit])[len(before) :]
        super().replace(printable(before + added[:room])[len(before) :], start, end)
        if len(added) > room or len(text) > 4 * self._limit:
            self.post_message(self.Cut(self._limit))

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line."""
        event.prevent_default().stop()
        if "\n" in event.text or "\r" in event.text:
            event.text = " ".join(event.text.split())
        self.replace(event.text, *self.selection)

    def on_key(self, event: events.Key) -> None:
        """Hold a joiner that was typed by itself until the character after it comes."""
        if event.character and event.character in f"{JOINERS}\ufe0f":
            self._held = self._held[-1:] + event.character
            event.prevent_default()
