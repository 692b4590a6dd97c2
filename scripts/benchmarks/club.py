"""Measure a club on 127.0.0.1 through the real ssh client, at 80×24. Linux only.

The clients and this script share the machine with the club, so their work is in every time.
"""

import argparse
import os
import re
import select
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.server.steps import in_the_lobby, start_a_club_game
from tests.support.matches import progress, random_game
from tests.support.ssh import Network, children_of, descendants_of, descriptors_of, eventually
from tests.support.terminal import LEFT, RIGHT

#: A player moves the cursor about once a second, and plays after two such keys.
SECONDS_A_KEY, LOOKS_A_MOVE = (0.5, 1.5), 2
MOVES, VISITS_AT_ONCE, WARM_UP_VISITS = 30, 2, 20


def megabytes(pid, kind="Pss"):
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"^{kind}:\s*(\d+)", rollup, re.MULTILINE)[1]) * 1024 / 1e6


def cpu_milliseconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def spread(seconds):
    taken = [1000 * each for each in seconds]
    high = quantiles(taken, n=20, method="inclusive")[-1]
    return f"median {median(taken):.0f} ms, 95th {high:.0f}, worst {max(taken):.0f} of {len(taken)}"


def wait_for_bytes(person, *wanted):
    """The raw output is searched, because emulating the screen would add to the time."""
    while not any(each in person.output for each in wanted):
        assert person.read(60), person.text


class Table:
    """Two visitors in a long game of Super."""

    def __init__(self, network, server, number, first_frames):
        people, names = [], (f"Ann{number}", f"Bob{number}")
        for name in names:
            people.append(person := network.ssh(server.invite, key=name))
            wait_for_bytes(person, b"Your name")
            first_frames.append(time.perf_counter() - person.started)
            in_the_lobby(person, name)
        self.people = start_a_club_game(*people, names[0])
        games = (random_game("super", seed=10 * number + n) for n in range(10))
        self._game, self._ply = max(games, key=lambda game: game.ply), 0

    @property
    def has_moves(self):
        return self._ply < self._game.ply

    @property
    def mover_first(self):
        return self.people[:: -1 if self._ply % 2 else 1]

    def next_move(self):
        """Return the next move's keys, which include the board's if there is a choice."""
        self._ply += 1
        return str(self._game.moves[self._ply - 1])


def moves_across(table):
    """Time each move, from its last key to the last byte that the other screen draws."""
    taken = []
    for _ in progress(range(MOVES), "Moving"):
        (mover, other), keys = table.mover_first, table.next_move()
        mover.send(keys[:-1])
        mover.settle()
        started = time.perf_counter()
        mover.send(keys[-1])
        assert other.read(60)
        drawn = time.perf_counter()
        while other.read(0.15):
            drawn = time.perf_counter()
        taken.append(drawn - started)
    return taken


def keys_in_a_crowd(tables, seconds):
    """Time each key to the first byte of its answer. Only movers press, so no other byte comes."""
    rng, end = Random(0), time.perf_counter() + seconds
    people = {person.master: person for table in tables for person in table.people}
    for person in people.values():
        person.settle(0.02)
    due = {table: time.perf_counter() + rng.uniform(*SECONDS_A_KEY) for table in tables}
    planned, asked, taken, unanswered = {table: [] for table in tables}, {}, [], 0
    while time.perf_counter() < end:
        for master in select.select(people, [], [], 0.005)[0]:
            people[master].read(0)
            if people[master] in asked:
                taken.append(time.perf_counter() - asked.pop(people[master]))
        for table in (table for table in tables if time.perf_counter() >= due[table]):
            if not planned[table] and table.has_moves:
                mover = table.mover_first[0]
                keys = [*[LEFT, RIGHT] * (LOOKS_A_MOVE // 2), *table.next_move()]
                planned[table] = [(mover, key) for key in keys]
            unanswered += sum(asked.pop(person, None) is not None for person in table.people)
            if planned[table]:
                person, key = planned[table].pop(0)
                asked[person] = time.perf_counter()
                person.send(key)
            due[table] = time.perf_counter() + rng.uniform(*SECONDS_A_KEY)
    return taken, unanswered


def crowd(network, visitors, seconds):
    server, first_frames = network.serve(), []
    tables = [Table(network, server, 0, first_frames)]
    before = {pid: cpu_milliseconds(pid) for pid in (server.process.pid, *server.apps)}
    print(f"A move to the other screen (aim 50 ms): {spread(moves_across(tables[0]))}")
    on_server, *used = ((cpu_milliseconds(pid) - start) / MOVES for pid, start in before.items())
    print(f"CPU a move, steadier under load: server {on_server:.0f} ms, an app {max(used):.0f} ms")
    apps = server.apps
    print(f"PSS a visitor, of 2 (aim 30 MB): {median(map(megabytes, apps)):.1f} MB")
    for number in progress(range(1, visitors // 2), "Seating"):
        tables.append(Table(network, server, number, first_frames))
    print(f"From starting ssh to the first frame (aim 1,000 ms): {spread(first_frames)}")
    taken, unanswered = keys_in_a_crowd(tables, seconds)
    print(f"A key, with {visitors} playing (aim 50 ms at the 95th): {spread(taken)}")
    print(f"Keys that changed nothing before the next was due: {unanswered}")
    sizes = [*map(megabytes, server.apps)]
    print(f"PSS a visitor, of {visitors}: {median(sizes):.1f} MB, {max(sizes):.1f} at most")
    shared = [server.process.pid, *children_of(server.process.pid)]
    print(f"PSS of the server and the forker together: {sum(map(megabytes, shared)):.1f} MB")


def leftovers(network, visits):
    """Visitors come with a key and without, and leave by quitting and by a cut link."""
    server = network.serve()

    def visit(count):
        for number in progress(range(count // VISITS_AT_ONCE), "Visiting"):
            keys = [f"key{n}" if number % 4 < 2 else None for n in range(VISITS_AT_ONCE)]
            for person in [network.ssh(server.invite, key=key) for key in keys]:
                with person:
                    wait_for_bytes(person, b"Your name", b"Challenges")
                    if b"Your name" in person.output:  # A lingering session skips the question.
                        person.send("\r")
                    wait_for_bytes(person, b"Challenges")
                    if number % 2:
                        person.send("q")
                        person.leaves()
        eventually(lambda: not server.apps)
        time.sleep(3)  # The last timers have to run out.
        folders = len([*network.data("club").glob("club/visitors/*")])
        processes = [server.process.pid, *descendants_of(server.process.pid)]
        resident = sum(megabytes(pid, "Rss") for pid in processes)
        return (
            f"{len(processes)} processes, {sum(map(descriptors_of, processes))} descriptors, "
            f"{folders} visitors' folders, {resident:.1f} MB resident"
        )

    print(f"After {WARM_UP_VISITS} visits to warm up: {visit(WARM_UP_VISITS)}", flush=True)
    for _ in range(2):
        print(f"After {visits // 2} more: {visit(visits // 2)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=32, choices=range(2, 65, 2), metavar="N")
    parser.add_argument("--seconds", type=float, default=30, help="how long the crowd plays")
    parser.add_argument("--visits", type=int, help="instead, see what so many visits leave over")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory() as folder, Network(folder) as network:
        if options.visits:
            leftovers(network, options.visits)
        else:
            crowd(network, options.visitors, options.seconds)
    print(f"A load of {os.getloadavg()[0]:.1f} at the end")


if __name__ == "__main__":
    main()
