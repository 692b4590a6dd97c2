"""Keeps type-ahead in order.

Each widget has a queue of its own, so a key sent on at once could overtake the one before it, or
reach a screen that the one before it is about to close. The gate lets one event through at a time.
Without it, `553386` in one burst plays two moves of four.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget

_CHECK_SECONDS = 0.05


class InputGate:
    """Lets input through in order. `admit` may swap each event for another, or for None.

    `answered` waits for whatever an event has asked of another process, and says if it had to.
    """

    def __init__(
        self,
        app: App[Any],
        admit: Callable[[events.Event], events.Event | None],
        answered: Callable[[], Awaitable[bool]],
    ) -> None:
        self._app, self._admit, self._answered = app, admit, answered
        self._waiting: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released: events.Event | None = None

    def holds(self, event: events.Event) -> bool:
        """Whether it has taken `event`, to post it again in its turn."""
        is_input = isinstance(event, (events.InputEvent, events.Paste))
        if not is_input or event.is_forwarded or event is self._released:
            return False
        self._waiting.put_nowait(event)
        return True

    @property
    def is_idle(self) -> bool:
        return self._released is None and self._waiting.empty()

    async def run(self) -> None:
        await self._settle(None)
        while True:
            self._released = await self._waiting.get()
            await self._wait_for_answers()
            event = self._released = self._admit(self._released)
            if event:
                self._app.post_message(event)
                await self._settle(event)
                await self._wait_for_answers()
            self._released = None

    async def _wait_for_answers(self) -> None:
        if await self._answered():
            await self._settle(None)

    async def _settle(self, event: events.Event | None) -> None:
        """Follow the event's path until all that it set off along it has been handled."""
        app, path = self._app, None
        while app.screen_stack:
            previous, path = path, self._path(event)
            if path == previous and not any(node.message_queue_size for node in path):
                return
            for node in (app, *path):
                await caught_up(node)

    def _path(self, event: events.Event | None) -> list[DOMNode]:
        screen = self._app.screen
        target = screen.focused or screen
        path = [*(target.children if screen.focused else ()), *target.ancestors_with_self]
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                path[:0] = screen.get_widget_at(*event.screen_offset)[0].ancestors_with_self
        return path


async def caught_up(node: DOMNode) -> None:
    """Wait until `node` has handled all that is in its queue now."""
    reached = asyncio.get_running_loop().create_future()
    # Textual inspects each callback, which is slow for a built-in method such as `set_result`.
    if node.call_later(lambda: reached.set_result(None)):
        # A widget that is removed meanwhile never gets to it.
        while not reached.done() and node.is_attached:
            await asyncio.wait([reached], timeout=_CHECK_SECONDS)
