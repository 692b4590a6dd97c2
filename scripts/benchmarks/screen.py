"""Measure the installed command in a pty at 80×24, beside an empty Textual app. Linux only."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.support.matches import progress, random_game
from tests.support.terminal import (
    COMMAND,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    UP,
    Session,
    environment,
    peak_megabytes,
)
from tictactoe_tui.match import Controls, Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.ui.drawing.canvas import Canvas
from tictactoe_tui.ui.drawing.quantum import draw_quantum
from tictactoe_tui.ui.drawing.scene import Scene

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    keys = 0
    def compose(self):
        yield Static("Quit")
    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys))

Empty().run()
"""
EMPTY = [sys.executable, "-c", EMPTY_APP]
LAP = [UP, RIGHT, DOWN, DOWN, LEFT, LEFT, UP, RIGHT]
MID_GAME = {"super": "59 97 75 55 51 18 89 96 65 53 36 68", "quantum": "1-2 1-2 @2 4-5 5-9 6-9 3-7"}


def opened(command, home):
    session = Session(command, environment(home))
    wait_for_bytes(session, b"Quit")
    return session


def wait_for_bytes(session, wanted):
    """The raw output is searched, because emulating the screen would add to the time."""
    start = len(session.output)
    while wanted not in session.output[start:]:
        assert session.read(20), session.text


def first_frames(commands, runs):
    """Runs take turns, so that a busy moment costs each command alike."""
    times = {name: [] for name in commands}
    for _ in progress(range(runs), "Starting"):
        for name, (command, home) in commands.items():
            with opened(command, home) as session:
                times[name].append(time.perf_counter() - session.started)
    return {name: median(taken) for name, taken in times.items()}


def press(session, keys):
    """The seconds to the answer's first byte, or None if the screen is the same, and its size."""
    started = time.perf_counter()
    session.send(keys)
    first = session.read(0.1)
    taken = time.perf_counter() - started
    return taken if first else None, len(first) + session.settle(0.06)


def cursor_keys(name, session, laps=5):
    session.settle(0.1)
    times, sizes = zip(*(press(session, key) for key in LAP * laps), strict=True)
    latency = 1000 * median(filter(None, times))
    print(f"cursor key, {name}: {latency:.1f} ms, at most {max(sizes):,} bytes")


def measure_start_up(home):
    crowded = Path(home, "crowded")
    folder = crowded / "data" / "tictactoe-tui" / "games"
    folder.mkdir(parents=True)
    seats, control = (Seat("Ada"), Seat("Grace")), Controls.parse("3+2")
    games = [random_game("super", seed=seed) for seed in range(50)]
    records = [str(Record.new(Match.start(game, *seats, control, 3))) for game in games]
    for number in range(10_000):
        (folder / f"{number:05}.ttt").write_text(records[number % 50])
    with opened([COMMAND, "classic", "--moves", "5"], crowded):
        pass
    commands = {"empty app": (EMPTY, home), "menu": ([COMMAND], home)}
    commands |= {name: ([COMMAND, name], home) for name in MID_GAME}
    times = first_frames(commands | {"menu with 10,000 games": ([COMMAND], crowded)}, runs=30)
    for name, seconds in times.items():
        print(f"first frame, {name}: {1000 * seconds:.0f} ms, {seconds / times['empty app']:.2f}×")
    with opened([COMMAND], crowded) as session:
        press(session, UP + UP)
        started = time.perf_counter()
        session.send(ENTER)
        wait_for_bytes(session, b"10,001 games")
        print(f"list of 10,000 games: {1000 * (time.perf_counter() - started):.0f} ms")
    with opened([COMMAND], crowded) as session:
        press(session, UP + UP + UP)
        started = time.perf_counter()
        session.send(ENTER)
        wait_for_bytes(session, b"So far")
        print(f"progress with 10,000 games: {1000 * (time.perf_counter() - started):.0f} ms")


def measure_keys(home):
    with opened(EMPTY, home) as session:
        cursor_keys("empty app", session)
    for variant, moves in MID_GAME.items():
        with opened([COMMAND, variant, "--moves", moves], home) as session:
            cursor_keys(variant, session)
            print(f"idle for 2 s, {variant}: {session.settle(2)} bytes")
            press(session, "a")
            session.settle(1.5)
            cursor_keys(f"{variant} with analysis", session)
    for name, arguments in {
        "super, free move": ["super"],
        "quantum, loop": ["quantum", "--moves", f"{MID_GAME['quantum']} 4-9"],
    }.items():
        with opened([COMMAND, *arguments], home) as session:
            cursor_keys(name, session)
    with opened([COMMAND, "quantum", "--moves", "1-2 2-3 4-5 5-6 7-8 8-9"], home) as session:
        press(session, "b1")
        cursor_keys("quantum, half a move on 27 possible boards", session)
    with opened([COMMAND, "super", "--vs", "master", "--as", "o"], home) as session:
        cursor_keys("while master thinks", session, laps=3)


def measure_moves(home):
    for variant in MID_GAME:
        sizes = []
        for seed in progress(range(5), "Playing"):
            game = random_game(variant, seed=seed)
            with opened([COMMAND, variant], home) as session:
                session.settle()
                for move in game.line:
                    digits = re.sub(r"\D", "", str(move))
                    press(session, digits[:-1])
                    # A collapse goes on playing out after the first answer.
                    sizes.append(
                        press(session, digits[-1])[1] + session.settle(0.2 * ("@" in str(move)))
                    )
                memory = peak_megabytes(session.process.pid)
        print(f"move, {variant}: median {median(sizes):,.0f} bytes, at most {max(sizes):,}")
        print(f"memory, {variant}: {memory:.0f} MB")


def measure_clock(home):
    with opened([COMMAND, "super", "--clock", "3+2"], home) as session:
        for name, keys in (("running clock", "53"), ("running clock behind a dialog", "e")):
            session.send(keys)
            session.settle(0.3)
            start, used, until = len(session.output), cpu_seconds(session), time.monotonic() + 5
            while (left := until - time.monotonic()) > 0:
                session.read(left)
            size, share = (len(session.output) - start) / 5, (cpu_seconds(session) - used) / 5
            print(f"{name}: {size:.0f} bytes a second, {share:.0%} of a core")


def measure_threads(_):
    """Counts the threads that are left out, with no cursor, in every position of random games."""
    games = [random_game("quantum", seed=seed) for seed in range(200)]
    scenes = [Scene.of(game.at(ply)) for game in games for ply in range(game.ply + 1)]
    pairs = sum(len(scene.state.spooky) for scene in scenes)
    for size in ((35, 11), (38, 17), (49, 20), (83, 31), (113, 43)):
        with patch.object(Canvas, "line") as line:
            for scene in scenes:
                draw_quantum(scene, size)
        drawn = sum(bool(call.args[0]) for call in line.call_args_list)
        print(f"threads left out at {size[0]}×{size[1]}: {1 - drawn / pairs:.1%} of {pairs:,}")


def cpu_seconds(session):
    fields = Path(f"/proc/{session.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_sitting(home):
    """Each round opens and closes the rules, a dialog, the menu and the game."""
    with opened([COMMAND, "super", "--moves", "53"], home) as session:
        for rounds in range(1, 301):
            session.send(f"?{ESCAPE}en{ESCAPE}{ENTER}c")
            wait_for_bytes(session, b"Copied")
            session.settle(0.01)
            session.output = b""
            if rounds % 100 == 0:
                print(f"memory after {rounds} rounds: {peak_megabytes(session.process.pid):.0f} MB")


MEASURES = {
    "start": measure_start_up,
    "keys": measure_keys,
    "moves": measure_moves,
    "clock": measure_clock,
    "threads": measure_threads,
    "sitting": measure_sitting,
}

if __name__ == "__main__":
    for measure in map(MEASURES.__getitem__, sys.argv[1:] or MEASURES):
        with tempfile.TemporaryDirectory() as home:
            measure(home)
