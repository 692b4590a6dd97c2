"""Drives the real app without a terminal, from plain synchronous tests."""

import asyncio
import importlib
import pkgutil
import re
import shlex
import time

from textual import events
from textual.geometry import Size

from tictactoe_tui import ui
from tictactoe_tui.cli.arguments import HOST_COMMAND, parse
from tictactoe_tui.cli.screens import first_screen
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.app import TicTacToeApp
from tictactoe_tui.ui.board.panels import SidePanel
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.gate import caught_up
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.visitor_app import VisitorApp

#: Only a test that has failed waits this many seconds.
PATIENCE = 60
CHARACTERS = {
    "space": " ",
    "question_mark": "?",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "slash": "/",
    "exclamation_mark": "!",
    "asterisk": "*",
}
NAMES = {character: name for name, character in CHARACTERS.items()}


def playing(variant, moves="", tiebreak=None):
    """The command line."""
    return shlex.join([variant, "--moves", moves, *(["--tiebreak", tiebreak] if tiebreak else [])])


def list_games():
    return Profile.of_user().games.entries()


def ui_classes(base):
    """Every subclass of `base` that the app defines."""
    for found in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        if ".terminal." not in found.name:
            for value in vars(importlib.import_module(found.name)).values():
                is_a_subclass = isinstance(value, type) and issubclass(value, base)
                if is_a_subclass and value.__module__ == found.name:
                    yield value


def key(name):
    return events.Key(NAMES.get(name, name), name if len(name) == 1 else CHARACTERS.get(name))


def mouse(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False, x, y)


class Driver:
    """`first` is a command line, such as "super --vs club", or a request from `navigation`."""

    def __init__(self, first="", size=(80, 24), terminal=None, context=None):
        context = context or Context(
            Profile.of_user(), terminal or Terminal(), host_command=HOST_COMMAND
        )
        if isinstance(first, str):
            first = first_screen(parse(shlex.split(first)), context)
        self.app = (VisitorApp if context.link else TicTacToeApp)(context, first)
        self._messages_seen = 0
        self._loop, self._finished = asyncio.new_event_loop(), asyncio.Event()
        started = self._loop.create_future()

        async def run():
            async with self.app.run_test(size=size, message_hook=self._count) as self._pilot:
                started.set_result(None)
                await self._finished.wait()

        self._task = self._loop.create_task(run())
        self._run(asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED))
        if not started.done():
            self._task.result()
        self._settle()

    def close(self):
        if not self._loop.is_closed():
            self._finished.set()
            try:
                self._run(self._task)
            finally:
                if left := asyncio.all_tasks(self._loop):  # such as a club member's link
                    for task in left:
                        task.cancel()
                    self._run(asyncio.wait(left, timeout=PATIENCE))
                self._loop.close()

    def _run(self, awaitable):
        return self._loop.run_until_complete(awaitable)

    def _settle(self):
        self._run(asyncio.wait_for(self._until_settled(), PATIENCE))

    async def _until_settled(self):
        """Until a whole round of the queues finds nothing to handle, and all is drawn."""
        app = self.app
        while app.return_code is None:
            if not app.gate.is_idle:
                await asyncio.sleep(0.001)
                continue
            seen, nodes = self._messages_seen, [app, *app.screen.walk_children(with_self=True)]
            if self._is_busy(nodes):
                await asyncio.sleep(0.001)
                continue
            await asyncio.gather(*map(caught_up, nodes))
            if app.return_code is None and seen == self._messages_seen and not self._is_busy(nodes):
                return

    def _count(self, message):
        # Going round the queues is itself done by callbacks.
        self._messages_seen += not isinstance(message, (events.Callback, events.Idle, events.Timer))

    def _is_busy(self, nodes):
        app, screen = self.app, self.app.screen
        return (
            nodes[1:] != screen.walk_children(with_self=True)
            or any(node.message_queue_size or not node.is_running for node in nodes)
            or any(node._next_callbacks for node in nodes)
            or any(node._scroll_required for node in nodes[1:])
            or screen._layout_required
            or app.animator._animations
            or app.animator._scheduled
            or screen._callbacks
            or screen.outer_size != app.size
            or app._resize_event
            or any(worker.name == "resume" and not worker.is_finished for worker in app.workers)
        )

    def finish(self):
        """Wait for every worker, such as a review's, and for those that their results start."""
        while True:
            # A worker may end just after the app has settled, so they are listed before that.
            workers = self._busy_workers
            if workers:
                self._run(asyncio.wait_for(asyncio.wait(workers), PATIENCE))
            self._settle()
            if not (workers or self._busy_workers):
                return self.text

    @property
    def _busy_workers(self):
        tasks = [w._task for w in self.app.workers if w.name != "input" and not w.is_finished]
        grading = self.app.context.grader._task
        return [*tasks, grading] if grading and not grading.done() else tasks

    def post(self, *messages):
        async def post():
            for message in messages:
                self.app.post_message(message)

        with self.app._context():
            self._run(post())
        self._settle()
        return self.text

    def press(self, names):
        """Keys with spaces between, all sent at once, as over a slow link."""
        return self.post(*map(key, names.split()))

    def enter_move(self, move):
        """By its digits, as it is written."""
        digits = [digit for digit in str(move) if digit.isdigit()]
        return self.press(" ".join(digits))

    def paste(self, text):
        return self.post(events.Paste(text))

    def click(self, x, y):
        return self.post(mouse(events.MouseDown, x, y), mouse(events.MouseUp, x, y))

    def scroll(self, x, y, notches):
        """Down, or up for a negative number."""
        kind = events.MouseScrollDown if notches > 0 else events.MouseScrollUp
        return self.post(*(mouse(kind, x, y, 0) for _ in range(abs(notches))))

    def find(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        return line.index(words), y

    def click_on(self, words):
        return self.click(*self.find(words))

    def point_at(self, label):
        """Go to the row of a menu or a form that has this label, wherever it stands."""
        for _ in range(30):
            form = getattr(self.screen, "form", None)
            row = f"▸ {getattr(form.current, 'label', 'More')}" if form else self.text
            if re.search(f"[▸►>] {label}", row):
                return self.text
            if row == "▸ More" and form.more.collapsed:
                self.press("right")
            self.press("down")
        raise AssertionError(f"no row {label} on this screen:\n{self.text}")

    def choose(self, label):
        self.point_at(label)
        return self.press("enter")

    def resize(self, width, height):
        with self.app._context():
            self._run(self._pilot.resize_terminal(width, height))
        return self.post()

    def drag(self, sizes):
        """The window has taken the last size while the screen still has them all in its queue."""
        self.resize(*sizes[-1])
        with self.app._context():
            for size in map(Size._make, sizes):
                self.screen.post_message(events.Resize(size, size))
        return self.post()

    def wait(self, seconds):
        self._run(asyncio.sleep(seconds))
        self._settle()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting on this screen:\n{self.text}"
            self.wait(0.01)
        # What made the condition hold may have come too late to be laid out.
        self._settle()
        return self.text

    def wait_for(self, words):
        return self.wait_until(lambda: words in self.text)

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        """The one on the uppermost board."""
        return next(s.board.game for s in self.app.screen_stack[::-1] if hasattr(s, "board"))

    @property
    def moves(self):
        return " ".join(map(str, self.game.moves))

    @property
    def strips(self):
        with self.app._context():
            return self.screen._compositor.render_strips()

    @property
    def text(self):
        if self.app.return_code is not None:
            return ""
        return "\n".join(strip.text for strip in self.strips)

    @property
    def side_text(self):
        """The words in the side panels, as one line."""
        left = self.screen.query_one(SidePanel).region
        rows = [row[left.x : left.right] for row in self.text.split("\n")[left.y : left.bottom]]
        return " ".join(word for row in rows for word in row.strip("│|║ ").split())
