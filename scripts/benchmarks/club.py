"""Measure a club on 127.0.0.1 through the real ssh client, at 80×24. Linux only.

The clients and this script share the machine with the club, so their work is in every time.
"""

import argparse
import json
import os
import re
import select
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.server.steps import in_the_lobby, start_a_club_game
from tests.support.matches import progress, random_game
from tests.support.ssh import Network, children_of, descendants_of, descriptors_of, eventually
from tests.support.terminal import END, ENTER, LEFT, RIGHT
from tictactoe_tui.games import Player
from tictactoe_tui.records.reader import read_record

#: A player moves the cursor about once a second, and plays after two such keys.
SECONDS_A_KEY, RESIGNING = (0.5, 1.5), 0.05
CURSOR, BACKSPACE = re.compile(rb"\[[xoXO]\]"), "\x7f"
RESULT = re.compile(r"^ *([XO] wins|Draw)", re.MULTILINE)
MOVES, VISITS_AT_ONCE, WARM_UP_VISITS, LOGINS_AT_ONCE = 30, 2, 20, 10
PASSWORD = "open sesame"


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

    def __init__(self, network, server):
        people = [in_the_lobby(network.ssh(server.invite, key=n), n) for n in ("Ann", "Bob")]
        self.people = start_a_club_game(*people, "Ann")
        games = (random_game("super", seed=seed) for seed in range(10))
        self._game, self._ply = max(games, key=lambda game: game.ply), 0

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


def two_players(network):
    server = network.serve()
    table = Table(network, server)
    print(f"A move to the other screen (aim 50 ms): {spread(moves_across(table))}")
    print(f"PSS a visitor, of 2: {median(map(megabytes, server.apps)):.1f} MB")


def drain(people, seconds):
    """Read everyone's output, until none has come for so long."""
    by_terminal = {person.master: person for person in people}
    while ready := select.select(by_terminal, [], [], seconds)[0]:
        for terminal in ready:
            by_terminal[terminal].read(0)


def fill_the_lobby(network, server, visitors):
    people, first_frames = {}, []
    for name in progress([f"Player{n:02}" for n in range(visitors)], "Arriving"):
        people[name] = person = network.ssh(server.invite, key=name)
        wait_for_bytes(person, b"Your name")
        person.send(name + ENTER)
        wait_for_bytes(person, b"Challenges")
        first_frames.append(time.perf_counter() - person.started)
        drain(people.values(), 0.02)
    print(f"From starting ssh to the lobby (aim 1,000 ms): {spread(first_frames)}")
    return people


def lobby_changes(server, people):
    """The CPU of the server and all apps for one change, less that of whoever makes it."""
    first = next(iter(people.values()))
    others = [server.process.pid, *sorted(server.apps)[1:]]

    def cost(keys):
        drain(people.values(), 0.5)
        before = sum(map(cpu_milliseconds, others))
        first.send(keys)
        drain(people.values(), 0.5)
        return sum(map(cpu_milliseconds, others)) - before

    renames = [cost(f"{END}{ENTER}{letter}{ENTER}") for letter in "abcde"]
    print(f"CPU for a rename, with {len(people)} in the lobby: {median(renames):.0f} ms")
    first.send(f"{END}{ENTER}{BACKSPACE * 5}{ENTER}")
    challenges = [cost(f"n{RIGHT * (n % 3)}{ENTER}") for n in range(5)]
    print(f"CPU for a challenge: {median(challenges):.0f} ms")


def games_under_way(network):
    """The records of the open tables, read behind the club's back."""
    folder = network.data("club") / "club"
    with closing(sqlite3.connect(f"file:{folder / 'club.db'}?mode=ro", uri=True)) as database:
        return {
            name: folder / "games" / name for (name,) in database.execute("SELECT file FROM tables")
        }


def enter_the_arena(network, people, variant):
    network.club("arena", variant, "--minutes", "60", "--clock", "10+0")
    for person in people.values():
        wait_for_bytes(person, b"Join the arena")
    for person in people.values():
        person.send(ENTER)


class Logins:
    """Ten with no key start ssh at once and give their passwords, again and again."""

    def __init__(self, network, server):
        self._network, self._invite, self._next = network, server.invite, 0
        self._people, self.taken = {}, []

    @property
    def are_under_way(self):
        return any(self._people.values())

    def carry_on(self):
        if not self.are_under_way and time.perf_counter() > self._next:
            for person in self._people:
                person.kill()
                person.hang_up()
            self._people = {
                self._network.ssh(self._invite): [
                    (b"Your name", f"Pupil{n}{ENTER}"),
                    (b"Password", PASSWORD + ENTER),
                    (b"Challenges", ""),
                ]
                for n in range(LOGINS_AT_ONCE)
            }
        for person, steps in self._people.items():
            person.read(0)
            if steps and steps[0][0] in person.output:
                person.send(steps.pop(0)[1])
                if not steps:
                    self.taken.append(time.perf_counter() - person.started)
                    self._next = time.perf_counter() + 1


def keys_in_an_arena(network, people, seconds, logins=None):
    """Time each arrow until the cursor is drawn. Players resign early, so as to be paired again.

    With `logins`, only the keys that are pressed during them count.
    """
    rng, end = Random(0), time.perf_counter() + seconds
    by_terminal = {person.master: person for person in people.values()}
    due, planned, asked, taken, listed_at, games = {}, {}, {}, [], 0, {}
    while (now := time.perf_counter()) < end:
        for person in map(by_terminal.get, select.select(by_terminal, [], [], 0.002)[0]):
            if CURSOR.search(person.read(0)) and person in asked:
                taken.append(time.perf_counter() - asked.pop(person))
        if logins:
            logins.carry_on()
        if now > listed_at + 1:
            games, listed_at = games_under_way(network), now
        for name, path in games.items():
            if now < due.setdefault(name, now + 1 + rng.random()):
                continue
            due[name] = now + rng.uniform(*SECONDS_A_KEY)
            if not planned.get(name) and (match := read_record(path).match).mover:
                move = str(rng.choice(match.game.state.legal_moves()))
                keys = [LEFT, RIGHT, "er" if rng.random() < RESIGNING else move]
                planned[name] = [(people[match.seat(match.mover).name], key) for key in keys]
            if planned.get(name):
                person, key = planned[name].pop(0)
                asked.pop(person, None)  # An arrow at the edge draws nothing.
                if key in (LEFT, RIGHT) and (not logins or logins.are_under_way):
                    asked[person] = time.perf_counter()
                person.send(key)
    return taken, len(due)


def arena(network, visitors, seconds):
    # All come from one address, which gets two thirds of the seats.
    server = network.serve("--visitors", str(2 * visitors))
    people = fill_the_lobby(network, server, visitors)
    print(f"PSS a visitor, in the lobby: {median(map(megabytes, server.apps)):.1f} MB")
    lobby_changes(server, people)
    enter_the_arena(network, people, "super")
    drain(people.values(), 2)
    taken, games = keys_in_an_arena(network, people, seconds)
    print(f"A key, with {visitors} in {games} arena games (aim 50 ms at the 95th): {spread(taken)}")
    sizes = [*map(megabytes, server.apps)]
    print(f"PSS a visitor, in the arena: {median(sizes):.1f} MB, {max(sizes):.1f} at most")
    shared = [server.process.pid, *children_of(server.process.pid)]
    print(f"PSS of the server and the forker together: {sum(map(megabytes, shared)):.1f} MB")
    taken, _ = keys_in_an_arena(network, people, seconds, logins := Logins(network, server))
    print(f"A key, while {LOGINS_AT_ONCE} log in at once (aim 50 ms at the 95th): {spread(taken)}")
    print(f"From starting ssh to the lobby, for those: {spread(logins.taken)}")


def kills(network, count):
    """Kill an arena's club just after a key or a result, and look for all that was shown."""
    rng, server, lost, shown = Random(0), network.serve(), 0, Counter()
    people = fill_the_lobby(network, server, 4)
    enter_the_arena(network, people, "classic")
    for number in progress(range(count), "Killing"):
        games, keys = {}, 99 if number % 2 else rng.randint(1, 8)
        while keys:
            drain(people.values(), 0.05)
            if number % 2 and any(RESULT.search(person.text) for person in people.values()):
                break
            for path in games_under_way(network).values():
                match = read_record(path).match
                seated = [people[match.seat(side).name] for side in Player]
                if keys and match.mover and all(f"{match.mover} to move" in p.text for p in seated):
                    move = rng.choice(match.game.state.legal_moves())
                    people[match.seat(match.mover).name].send(str(move))
                    games[path], keys = seated, keys - 1
        time.sleep(rng.uniform(0, 0.03))
        server.process.kill()
        for person in people.values():
            person.wait_for_exit(60)
        server = network.serve()
        counted = {game["path"] for game in json.loads(network.club("games", "--json"))}
        for path, seated in games.items():
            moves = {(str(n), str(move)) for n, move in enumerate(read_record(path).game.moves, 1)}
            for text in (person.text for person in seated if person.text.count("─ Moves")):
                if all(read_record(path).name(side) in text for side in Player):
                    seen = {*re.findall(r"(\d) [XO] (\d)", text)}
                    has_ended = bool(RESULT.search(text))
                    shown.update(moves=len(seen), results=has_ended)
                    lost += not seen <= moves or (has_ended and str(path) not in counted)
        people = {name: network.ssh(server.invite, key=name) for name in people}
    print(f"{count} kills, with {shown['moves']} moves and {shown['results']} results on screens")
    print(f"Games that lost any of them: {lost}")


def leftovers(network, visits):
    """Visitors come with a key and without, and leave by quitting and by a cut link."""
    server = network.serve()

    def visit(count):
        for number in progress(range(count // VISITS_AT_ONCE), "Visiting"):
            keys = [f"key{n}" if number % 8 < 6 else None for n in range(VISITS_AT_ONCE)]
            for seat, person in enumerate([network.ssh(server.invite, key=key) for key in keys]):
                with person:
                    wait_for_bytes(person, b"Your name", b"Challenges")
                    if b"Your name" in person.output:
                        in_the_lobby(person, keys[seat] or f"Pupil{seat}", PASSWORD)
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
    parser.add_argument("--visitors", type=int, default=64, choices=range(2, 65, 2), metavar="N")
    parser.add_argument("--seconds", type=float, default=30, help="how long the crowd plays")
    parser.add_argument("--visits", type=int, help="instead, see what so many visits leave over")
    parser.add_argument("--kills", type=int, help="instead, kill an arena's club so many times")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory() as folder, Network(folder) as network:
        if options.visits:
            leftovers(network, options.visits)
        elif options.kills:
            kills(network, options.kills)
        else:
            with Network(Path(folder, "two")) as small:
                small.folder.mkdir()
                two_players(small)
            arena(network, options.visitors, options.seconds)
    print(f"A load of {os.getloadavg()[0]:.1f} at the end")


if __name__ == "__main__":
    main()
