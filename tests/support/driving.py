"""Drives the real app without a terminal, from plain synchronous tests."""

import asyncio
import time

from textual import events

from tests.support.positions import game_after
from tictactoe_tui.ui.app import TicTacToeApp
from tictactoe_tui.ui.screens.play import PlayScreen
from tictactoe_tui.ui.seats import seated
from tictactoe_tui.ui.terminal import Terminal

CHARACTERS = {"space": " ", "question_mark": "?"}


def playing(variant, moves="", tiebreak=None, vs=None, side="x"):
    game = game_after(variant, moves, tiebreak)
    return lambda app: PlayScreen(app, seated(game, app.settings, vs, side))


class Driver:
    def __init__(self, first_page, size=(80, 24), terminal=None):
        self.app = TicTacToeApp(first_page, terminal or Terminal())
        self._loop, self._finished = asyncio.new_event_loop(), asyncio.Event()
        started = self._loop.create_future()

        async def run():
            async with self.app.run_test(size=size) as pilot:
                started.set_result(pilot)
                await self._finished.wait()

        self._task = self._loop.create_task(run())
        self._run(asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED))
        self._pilot = started.result() if started.done() else self._task.result()
        self._settle()

    def close(self):
        self._finished.set()
        self._run(self._task)
        self._loop.close()

    def _run(self, awaitable):
        return self._loop.run_until_complete(awaitable)

    def _settle(self):
        handled = self._loop.create_future()
        if self.app.call_later(handled.set_result, None):
            self._run(asyncio.wait([handled], timeout=5))
        if self.app.return_code is None:
            self._run(self._pilot.pause(0.001))

    def _post(self, *messages):
        async def post():
            for message in messages:
                self.app.post_message(message)

        self._run(post())
        self._settle()
        return self.text

    def press(self, names):
        """Keys with spaces between, all sent at once, as over a slow link."""
        keys = [(name, name if len(name) == 1 else CHARACTERS.get(name)) for name in names.split()]
        return self._post(*(events.Key(*key) for key in keys))

    def enter_move(self, move):
        """By its digits."""
        digits = [digit for digit in str(move) if digit.isdigit()]
        sent = len(getattr(self.page.game.state, "allowed_boards", ())) == 1
        return self.press(" ".join(digits[sent:]))

    def paste(self, text):
        return self._post(events.Paste(text))

    def click(self, x, y):
        return self._post(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))

    def click_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        return self.click(line.index(words), y)

    def resize(self, width, height):
        self._run(self._pilot.resize_terminal(width, height))
        self._settle()
        return self.text

    def wait(self, seconds):
        self._run(asyncio.sleep(seconds))
        self._settle()

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting on this screen:\n{self.text}"
            self.wait(0.01)
        return self.text

    def wait_for(self, words):
        return self.wait_until(lambda: words in self.text)

    @property
    def page(self):
        return self.app.pages[-1]

    @property
    def moves(self):
        return " ".join(map(str, self.page.game.moves))

    @property
    def text(self):
        if self.app.return_code is not None:
            return ""
        with self.app._context():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def side_text(self):
        """The words in the side panels, as one line."""
        rows = str(self.page.frame["side"].canvas).split("\n")
        return " ".join(word for row in rows for word in row.strip("│ ").split())
