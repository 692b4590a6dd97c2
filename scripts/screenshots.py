"""Remake `screenshots/` from the installed command. Needs the `test` and `screenshots` extras."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from scripts.picture import paint
from tests.support.terminal import COMMAND, DOWN, LEFT, RIGHT, UP, Session, environment

FOLDER = Path(__file__).parent.parent / "screenshots"
SUPER_GAME = (
    "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 86 62 23 35 51 "
    "16 66 68 83 33 32 25 56 65 59 92 26 81 11 13 31 19 95 93 37 91"
)
SUPER_MIDDLE = " ".join(SUPER_GAME.split()[:32])
QUANTUM_LOOP = "1-2 1-2 @2 4-5 5-9 6-9 3-7 4-9"
DOUBLE_WIN = "3-7 2-5 2-7 4-7 4-8 7-8 @8 1-6 1-9 1-9 @1"


class Shot(NamedTuple):
    arguments: list[str]
    #: Keys to send, each with the words to wait for afterwards.
    steps: tuple[tuple[str, str], ...] = ()
    size: tuple[int, int] = (80, 24)
    theme: str = "dark"


SHOTS = {
    "menu": Shot([]),
    "super": Shot(["super", "--moves", SUPER_MIDDLE], ((DOWN + DOWN, "bottom-middle"),)),
    "super-ending": Shot(["super", "--moves", SUPER_GAME]),
    "super-large-light": Shot(
        ["super", "--moves", SUPER_MIDDLE], (("a", "Here"),), (150, 48), "light"
    ),
    "quantum": Shot(
        ["quantum", "--moves", "1-2 1-2 @2 4-5 5-9 6-9 3-7"], ((f"4{RIGHT}", "pending"),)
    ),
    "quantum-loop": Shot(["quantum", "--moves", QUANTUM_LOOP]),
    "quantum-ending": Shot(["quantum", "--moves", DOUBLE_WIN]),
    "classic": Shot(["classic", "--moves", "1 5 9 3"], ((f"{LEFT}{DOWN}i", "★ 7"),)),
    "lesson": Shot(["learn", "quantum"], (("nnnn", "The chain"),)),
    "puzzle": Shot(["puzzle", "super"], (("n" * 40 + UP, "41 of"),)),
    "review": Shot(["super", "--moves", SUPER_GAME], (("v", "Accuracy"), ("t", "Played"))),
}


def take(shot):
    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, "config", "tictactoe-tui", "settings.json")
        settings.parent.mkdir(parents=True)
        settings.write_text(json.dumps({"theme": shot.theme}))
        with Session([COMMAND, *shot.arguments], environment(home), shot.size) as session:
            session.wait_for("Quit")
            for keys, words in shot.steps:
                session.send(keys)
                session.wait_for(words, timeout=60)
            session.settle(1)
            session.wait_for("Quit")
            return paint(session.screen)


if __name__ == "__main__":
    for name, shot in SHOTS.items():
        take(shot).quantize(255).save(FOLDER / f"{name}.png", optimize=True)
        print(name)
