"""Servers on 127.0.0.1, and the real OpenSSH client in ptys. For the tests and the benchmark."""

import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from .terminal import COMMAND, Session, environment

HAS_SSH = bool(shutil.which("ssh") and shutil.which("ssh-keygen"))
#: Only a failing test waits this long.
PATIENCE = 60
_INVITE = re.compile(r"ssh -p (\d+) ([\w-]+)@127\.0\.0\.1")
_OTHER_SCREEN_OFF = b"\x1b[?1049l"
_MODE = re.compile(rb"\x1b\[\?([0-9;]+)([hl])")


class Invite(NamedTuple):
    port: int
    code: str


def invites_in(text):
    return [Invite(int(port), code) for port, code in _INVITE.findall(text)]


def modes_left_changed(output):
    """Return the private modes that `output` leaves different from a shell's."""
    modes = {}
    for numbers, switch in _MODE.findall(output):
        modes |= dict.fromkeys(map(int, numbers.split(b";")), switch == b"h")
    return {mode for mode, is_on in modes.items() if is_on != (mode in (7, 25))}


def children_of(pid):
    """This needs Linux's /proc, as do the other functions that look at processes."""
    found = []
    for path in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, path.read_text().split())
    return found


def descendants_of(pid):
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def descriptors_of(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def open_in(pid):
    """Return what the process's descriptors lead to."""
    targets = set()
    for path in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            targets.add(os.readlink(path))
    return targets


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition, pause=time.sleep):
    """Poll for something that gives no event, such as the end of another process's child."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        pause(0.02)
    return value


class Person(Session):
    #: Everyone in the same `Network`.
    everyone = ()

    def wait_until(self, condition, *arguments):
        super().wait_until(self._while_all_read(condition), *arguments)

    def _while_all_read(self, condition):
        """An ssh whose terminal nobody reads blocks, and then passes on no keys."""

        def check():
            for person in self.everyone:
                if person.master is not None:
                    person.read(0)
            return condition()

        return check

    def sees(self, *phrases):
        for words in phrases:
            self.wait_for(words, PATIENCE)
        return self

    def until(self, condition):
        """Read the terminal until `condition` gives a true value, and return that value."""
        return eventually(self._while_all_read(condition), pause=self.read)

    def leaves(self, message=""):
        """Wait for the exit status, and check that the terminal is as it was found."""
        status = self.wait_for_exit(PATIENCE)
        assert not modes_left_changed(self.output)
        assert message.encode() in self.output.rpartition(_OTHER_SCREEN_OFF)[2]
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server(NamedTuple):
    process: subprocess.Popen
    invite: Invite
    log: Path

    @property
    def apps(self):
        """The visitors' apps are forked from the server's one child."""
        return [app for forker in children_of(self.process.pid) for app in children_of(forker)]


class Network(ExitStack):
    """Whatever it starts has its files under `folder`, and is ended when it closes."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self._people = Path(folder), []
        # This is not under `folder`, since the path of a Unix socket must be short.
        self.temporary = self.enter_context(tempfile.TemporaryDirectory())

    def home(self, name):
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def data(self, name):
        return self.home(name) / "data" / "tictactoe-tui"

    def environment(self, name, **changes):
        own = {"TICTACTOE_TUI_BIND": "127.0.0.1", "TMPDIR": self.temporary}
        return environment(self.home(name), **own | changes)

    def _person(self, *arguments):
        self._people.append(person := self.enter_context(Person(*arguments)))
        person.everyone = self._people
        return person

    def app(self, *arguments, name="host"):
        person = self._person([COMMAND, *arguments], self.environment(name))
        self.callback(_end, person.process)
        return person

    def host(self, *arguments):
        """Return the host's terminal, the invite, and the invite for watchers."""
        host = self.app("host", *arguments, "--port", "0").sees("Waiting for your friend")
        return host, *invites_in(host.text)

    def serve(self, *arguments, name="club", **limits):
        """`limits` replace those of `server.limits`, to bring them within a test's reach."""
        command, log = [COMMAND], self.home(name) / "log"
        if limits:
            start = (
                "import sys; from tictactoe_tui import cli; from tictactoe_tui.server import limits"
                f"\nvars(limits).update({limits!r}); sys.exit(cli.main())"
            )
            command = [str(Path(COMMAND).with_name("python")), "-c", start]
        with log.open("ab") as errors:
            process = subprocess.Popen(
                [*command, "serve", "--port", "0", *arguments],
                env=self.environment(name, SERVER_SECRET="for the server alone"),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
        self.enter_context(process)
        self.callback(_end, process)
        assert select.select([process.stdout], [], [], PATIENCE)[0], log.read_text()
        invites = invites_in(process.stdout.readline().decode())
        assert invites, log.read_text()
        return Server(process, invites[0], log)

    def club(self, *arguments):
        """Run an operator's command, and return what it prints."""
        command = [COMMAND, "club", *arguments]
        return subprocess.check_output(command, env=self.environment("club"), text=True)

    def key(self, name):
        if not (path := self.home("keys") / name).exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def options(self, invite, key=None):
        """ssh reads nothing of the user's own: no settings, known hosts, keys or agent."""
        options = {
            "Port": invite.port,
            "User": invite.code,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if key else "none",
        }
        return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in options.items())]

    def ssh(self, invite, *flags, key=None, size=(80, 24), **variables):
        command = ["ssh", *self.options(invite, key), *flags, "127.0.0.1"]
        return self._person(command, self.environment("visitor", **variables), size)

    def run(self, invite, *flags, command=(), program="ssh", key="ann", lines=""):
        """Run a client with a key and no terminal, until it exits."""
        return subprocess.run(
            [program, *self.options(invite, key), *flags, "127.0.0.1", *command],
            env=self.environment("visitor"),
            input=lines,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )


def _end(process):
    """Kill the process and its descendants, which are in sessions of their own."""
    if process.poll() is None:
        started = descendants_of(process.pid)
        process.kill()
        for pid in started:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    process.wait()
