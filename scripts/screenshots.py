"""Remake `screenshots/` from the installed command. Needs the `test` and `screenshots` extras."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from scripts.picture import paint
from tests.support.positions import match_after
from tests.support.terminal import COMMAND, DOWN, ENTER, LEFT, RIGHT, UP, Session, environment
from tictactoe_tui.records.record import Record

FOLDER = Path(__file__).parent.parent / "screenshots"
SUPER_GAME = (
    "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 86 62 23 35 51 "
    "16 66 68 83 33 32 25 56 65 59 92 26 81 11 13 31 19 95 93 37 91"
)
SUPER_MIDDLE = " ".join(SUPER_GAME.split()[:32])
BEFORE_A_GIFT = "74 46 62 29 97 72 27 73 34 43 32 26 68 88"
QUANTUM_LOOP = "1-2 1-2 @2 4-5 5-9 6-9 3-7 4-9"
QUANTUM_WEB = "1-5 2-6 5-9 3-6 4-8 2-4"
DOUBLE_WIN = "3-7 2-5 2-7 4-7 4-8 7-8 @8 1-6 1-9 1-9 @1"
#: Each resigns one game, and the third is played out.
A_SERIES = f"5553er{ENTER}5553er{ENTER}{SUPER_GAME.replace(' ', '')}"
ON_LOOPBACK = ["--bind", "127.0.0.1", "--port", "0", "--advertise", "ada.example.org:2333"]


class Shot(NamedTuple):
    arguments: list[str]
    #: Keys to send, each with the words to wait for afterwards.
    steps: tuple[tuple[str, str], ...] = ()
    size: tuple[int, int] = (80, 24)
    theme: str = "dark"
    #: Variant, moves and the two names of each game that is there already.
    saved: tuple[tuple[str, str, str, str], ...] = ()


SHOTS = {
    "menu": Shot([]),
    "super": Shot(["super", "--moves", SUPER_MIDDLE], ((DOWN + DOWN, "bottom-middle"),)),
    "super-large-light": Shot(
        ["super", "--moves", SUPER_MIDDLE], (("a", "Engine · "),), (150, 48), "light"
    ),
    "quantum": Shot(["quantum", "--moves", "1-2 1-2 @2 4-5 5-9 6-9 3-7"]),
    "quantum-loop": Shot(["quantum", "--moves", QUANTUM_LOOP]),
    "quantum-ending": Shot(["quantum", "--moves", DOUBLE_WIN]),
    "setup": Shot([], (("1", "Opponent"),)),
    "series": Shot(["super", "--best-of", "3"], ((A_SERIES, "All games"),)),
    "lesson": Shot(["learn", "quantum"], ((f"nn1{DOWN}{RIGHT}", "3 → 2"),)),
    "possible-boards": Shot(
        ["quantum", "--moves", "1-2 2-5 4-7"], ((f"b1{DOWN}{RIGHT}", "6 → 4"),)
    ),
    "puzzle": Shot(["puzzle", "super"], (("n" * 40, "41 of"),)),
    "review": Shot(
        ["super", "--moves", SUPER_GAME], (("v", "Try again"), (DOWN + RIGHT, "Show me")), (120, 36)
    ),
    "summary": Shot(["super", "--moves", SUPER_GAME], (("v", "Try again"), (DOWN, "Try again"))),
    "coach": Shot(
        ["super", "--vs", "beginner", "--aids", "coach", "--moves", BEFORE_A_GIFT],
        (("7", "Take back"),),
    ),
    "forecast": Shot(["super", "--moves", BEFORE_A_GIFT], (("a", "Engine · "),)),
    "quantum-large": Shot(
        ["quantum", "--moves", QUANTUM_WEB], ((f"7{UP}{RIGHT}", "entangles"),), (160, 48)
    ),
    "invite": Shot(["host", "quantum", "--clock", "3+2", *ON_LOOPBACK], (("", "SHA256"),)),
    "saved-games": Shot(
        [],
        ((UP + UP + ENTER, "Any game"),),
        saved=(
            ("classic", "5 1 3 7 4 6 2 8 9", "Alan", "Ada"),
            ("super", SUPER_GAME, "Grace", "Alan"),
            ("quantum", DOUBLE_WIN, "Ada", "Emmy"),
            ("quantum", QUANTUM_LOOP, "Emmy", "Grace"),
            ("super", SUPER_MIDDLE, "Ada", "Grace"),
        ),
    ),
}
#: These stand side by side in one picture.
PHONES = (
    Shot(["super", "--clock", "3+2", "--moves", SUPER_MIDDLE], size=(40, 28)),
    Shot(["quantum", "--clock", "3+2", "--moves", QUANTUM_LOOP], size=(40, 28)),
)
#: In place of a key: the last picture stays for longer.
HOLD = ""
CLOSE_A_LOOP = ("1", DOWN, DOWN, RIGHT, RIGHT, HOLD, ENTER, HOLD, HOLD)
COLLAPSE_IT = (LEFT, HOLD, ENTER, HOLD, HOLD)
FILM = (
    (
        Shot(["super", "--moves", SUPER_MIDDLE]),
        [DOWN, DOWN, RIGHT, UP, HOLD, ENTER, HOLD, *"81", HOLD, *"11", HOLD, "3", HOLD, "1", HOLD],
    ),
    (
        Shot(["quantum", "--moves", "1-5 2-6"]),
        [*"593", DOWN, ENTER, "7", UP, RIGHT, ENTER, *"48", HOLD, *CLOSE_A_LOOP, *COLLAPSE_IT],
    ),
)


@contextmanager
def running(shot):
    # A host's server may still be writing as the folder goes.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = Path(home, "config", "tictactoe-tui", "settings.json")
        settings.parent.mkdir(parents=True)
        settings.write_text(
            json.dumps(
                {"theme": shot.theme, "first_name": "Ada", "second_name": "Grace", "own_name": ""}
            )
        )
        games = Path(home, "data", "tictactoe-tui", "games")
        for n, (variant, moves, x, o) in enumerate(shot.saved):
            games.mkdir(parents=True, exist_ok=True)
            path = games / f"{n}.ttt"
            path.write_text(str(Record.new(match_after(variant, moves, x, o))))
            when = time.time() - 7 * 3600 * (len(shot.saved) - 1 - n)
            os.utime(path, (when, when))
        with Session([COMMAND, *shot.arguments], environment(home), shot.size) as session:
            session.wait_for("Quit")
            for keys, words in shot.steps:
                session.send(keys)
                session.wait_for(words, timeout=60)
            session.settle(1)
            yield session


@contextmanager
def in_a_club():
    """Ada's lobby, after a game of hers, with a challenge to take and a game to watch."""
    options = ["UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "LogLevel=ERROR"]
    options += ["PubkeyAuthentication=no", "IdentityAgent=none", "SetEnv=COLORTERM=truecolor"]
    ssh = [shutil.which("ssh"), "-F", "/dev/null", *(f"-o{option}" for option in options)]
    with ExitStack() as stack:
        variables = environment(stack.enter_context(tempfile.TemporaryDirectory()))
        serve = [COMMAND, "serve", *ON_LOOPBACK[:4]]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        club = stack.enter_context(subprocess.Popen(serve, env=variables, **pipes))
        stack.callback(club.terminate)
        invite = club.stdout.readline().decode().split()[1:]

        def step(session, keys, words):
            session.send(keys)
            session.wait_for(words, timeout=60)

        def visit(name):
            session = stack.enter_context(Session([*ssh, *invite], variables, (80, 24)))
            step(session, "", "Your name")
            step(session, name + ENTER, "Password")
            step(session, "open sesame" + ENTER, "Challenges")
            return session

        def pair(poster, name, taker):
            step(poster, "n" + ENTER, "Yours:")
            step(taker, "", f"  {name}: Super untimed")
            step(taker, DOWN + ENTER, "You play")
            step(poster, "", "You play")

        ada, grace, alan, emmy = map(visit, ("Ada", "Grace", "Alan", "Emmy"))
        pair(ada, "Ada", grace)
        for session in (ada, grace):
            session.settle()
        x, o = (ada, grace) if "You play X" in ada.text else (grace, ada)
        for session, keys, words in (
            (x, "55", "55"),
            (o, "1", "51"),
            (x, "5", "15"),
            (o, "9", "59"),
        ):
            session.send(keys)
            for each in (x, o):
                each.wait_for(words)
        step(grace, "er", "resigned")
        for session in (ada, grace):
            step(session, "\x1b", "Challenges")
        pair(alan, "Alan", emmy)
        step(grace, f"n{RIGHT}{UP * 3}{RIGHT * 2}{ENTER}", "Yours:")
        step(ada, "", "Grace: Quantum")
        ada.settle(1)
        yield ada


def picture_of(session):
    session.wait_for("Quit")
    return paint(session.screen)


def side_by_side(shots, gap=24):
    pictures = []
    for shot in shots:
        with running(shot) as session:
            pictures.append(picture_of(session))
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + gap) * len(pictures) - gap, height))
    for n, picture in enumerate(pictures):
        sheet.paste(picture, (n * (width + gap), 0))
    return sheet


def film(shot, keys):
    """Pictures, each with its milliseconds. One key may draw several, as a collapse does."""
    with running(shot) as session:
        frames = [[picture_of(session), 1200]]
        for key in keys:
            if key == HOLD:
                frames[-1][1] += 900
                continue
            session.send(key)
            while session.read(0.6):
                session.settle(0.06)
                frames.append([picture_of(session), 250])
            frames[-1][1] = 450
    return frames


def save_animation(frames, path):
    """With one palette, so that a frame stores only what changed."""
    pictures, durations = zip(*frames, strict=True)
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width, height * len(pictures)))
    for n, picture in enumerate(pictures):
        sheet.paste(picture, (0, n * height))
    palette = sheet.quantize(255)
    first, *rest = (palette.crop((0, y, width, y + height)) for y in range(0, sheet.height, height))
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    assert path.stat().st_size < 1_000_000


if __name__ == "__main__":
    scenes = {name: running(shot) for name, shot in SHOTS.items()} | {"lobby": in_a_club()}
    wanted = sys.argv[1:] or [*scenes, "phone", "play"]
    for name in filter(scenes.__contains__, wanted):
        with scenes[name] as session:
            picture = picture_of(session).quantize(255)
        picture.save(FOLDER / f"{name}.png", optimize=True)
        print(name)
    if "phone" in wanted:
        side_by_side(PHONES).quantize(255).save(FOLDER / "phone.png", optimize=True)
    if "play" in wanted:
        save_animation([frame for scene in FILM for frame in film(*scene)], FOLDER / "play.gif")
