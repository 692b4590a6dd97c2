"""A club or a hosted game in this process, with no port, and apps that are linked to it."""

import asyncio
import socket
import threading

from tests.server.in_process import admitted
from tests.support.positions import terms_of
from tictactoe_tui.remote.hosted_state import HOST
from tictactoe_tui.remote.hosting import HostOptions, Start, hosting_folder
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import Role, TableView
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.server.address import Address
from tictactoe_tui.server.club.club import Club
from tictactoe_tui.server.club.commands import Commands
from tictactoe_tui.server.game_server import Visitor
from tictactoe_tui.server.hosted_game import HostedGame
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui import navigation as go
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import Terminal

#: This is the longest invite that fits 80 columns.
INVITE = "ssh -p 65535 abcd-efgh-jkmn@".ljust(78, "h")


class ThreadedServer:
    """The server needs a thread, since an app's loop runs only while that app is driven."""

    def __init__(self, start, folder):
        self._start, self._folder, self._apps = start, folder, []
        self._loop, self.server = asyncio.new_event_loop(), None
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def close(self):
        async def shut_down():
            if self.server:
                await self.server.close()
            if isinstance(self.server, Club):
                self.server.state.database.close()
            rest = asyncio.all_tasks() - {asyncio.current_task()}
            for task in rest:
                task.cancel()
            await asyncio.gather(*rest, return_exceptions=True)

        for app in self._apps:
            app.close()
        self.run(shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def host(self, variant="classic", terminal=None, **terms):
        """Host a game and return the host's app. The host is Ada, and plays X."""
        options = HostOptions(Start.NEW, terms_of(variant, side="x", **terms))
        self.server = HostedGame(hosting_folder(Profile.of_user()), options)
        self.run(self.server.set_up())
        self.server.state.code, self.server.fingerprint = "abcd-efgh-jkmn", "SHA256:key"
        self.server.state.watch_code = "wxyz-wxyz-wxyz"
        self.server.address = Address(INVITE.partition("@")[2], 65535)
        link = self._link(Visitor(Role.HOST, HOST), "Ada")
        table = RemoteTable(link, link.latest(TableView))
        return self._track(self._start(go.OpenTable(table), terminal=terminal))

    def guest(self, name="Bo", **options):
        return self._visitor_app(self.server.state.code, name, **options)

    def watcher(self):
        return self._visitor_app(self.server.state.watch_code, "")

    def member(self, name="Ada", code="play", **options):
        """Return the app of a club member, whose key is their name. The first opens the club."""
        if not self.server:
            self.server = Club(self._folder / "club", is_open=True)
            self.run(self.server.set_up(Address("127.0.0.1", 2333)))
        return self._visitor_app(code, name, **{"key": name} | options)

    def command(self, name, *arguments):
        return self.run(Commands(self.server, is_running=True).run(name, arguments))

    def _visitor_app(self, code, name, key=None, terminal=None):
        visitor = self.run(admitted(self.server, code, key, name))
        link, profile = self._link(visitor, name), Profile(visitor.folder, visitor.folder, 10**6)
        context = Context(profile, terminal or Terminal(), link)
        first = go.OpenNaming() if link.welcome.needs_name else context.home()
        return self._track(self._start(first, context=context))

    def _link(self, visitor, name):
        ours, theirs = socket.socketpair()
        asyncio.run_coroutine_threadsafe(self.server.serve(theirs, visitor), self._loop)
        link = Link(lambda: ours, name, reconnects=False)
        link.connect()
        return link

    def _track(self, app):
        self._apps.append(app)
        return app
