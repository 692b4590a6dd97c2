"""Asks a login's questions: by SSH's keyboard-interactive method, or in a session."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Coroutine
from typing import Any

from tictactoe_tui.text import printable

from ..client import PASSWORD, Ask, Visitor

#: What asyncssh takes for a question: a name, some text, a language and (prompt, echo) pairs.
Challenge = tuple[str, str, str, list[tuple[str, bool]]]
_ESCAPES = re.compile(r"\x1b(\[[ -?]*[@-~]?|O?.?)")


class Interview:
    """SSH asks for each question in turn, where `identify` would rather wait for each answer."""

    def __init__(self, identify: Callable[[Ask], Coroutine[Any, Any, Visitor]]) -> None:
        self._questions: asyncio.Queue[Challenge | None] = asyncio.Queue()
        self._answers: asyncio.Queue[str] = asyncio.Queue()
        self.outcome = asyncio.create_task(identify(self._ask))
        self.outcome.add_done_callback(self._ended)

    async def _ask(self, text: str, prompt: str) -> str:
        self._questions.put_nowait(("", text, "", [(prompt, prompt != PASSWORD)]))
        return await self._answers.get()

    def _ended(self, outcome: asyncio.Task[Visitor]) -> None:
        if not outcome.cancelled():
            outcome.exception()  # A refusal that the visitor does not stay for is no error.
        self._questions.put_nowait(None)

    async def next(self, answer: str | None = None) -> Challenge | None:
        """Return the next question, or None once there is an outcome."""
        if answer is not None:
            self._answers.put_nowait(answer)
        return await self._questions.get()


def edited(typed: bytes) -> str:
    """Return what stands on a line after these keys, of which only Backspace and Ctrl+U edit."""
    line = ""
    for key in _ESCAPES.sub("", typed.decode(errors="ignore")).rpartition("\x15")[2]:
        line = line[:-1] if key in "\b\x7f" else line + key * (key >= " ")
    return line


def echo(prompt: str, typed: bytes) -> str:
    """Return what draws the line again. A password does not show, nor does its length."""
    return f"\r\x1b[K{prompt}{'' if prompt == PASSWORD else printable(edited(typed))[-24:]}"
