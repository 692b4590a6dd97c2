"""What the player has chosen, kept between runs."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tictactoe_tui.levels import EVEN, LEVELS
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.text import listed, printable

from . import json_file

NAME_LIMIT = 24
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("dark", "light", "colour-blind", "terminal"),
    "digits": ("reading", "keypad"),
    "animation": ("on", "off"),
    "bell": ("on", "off"),
    "opponent": ("computer", "person"),
    "level": (EVEN, *LEVELS),
    "side": ("x", "o"),
    "clock": ("off", "1+0", "3+2", "5+3", "10+5", "30+0"),
    "best_of": ("off", "3", "5", "7"),
}
CHOICES |= {"own_clock": CHOICES["clock"], "own_best_of": CHOICES["best_of"]}


@dataclass(frozen=True)
class Settings:
    """What the player has chosen, in the settings and in the set-up."""

    #: The pair who share the keyboard.
    first_name: str = ""
    second_name: str = ""
    theme: str = "dark"
    digits: str = "reading"
    animation: str = "on"
    #: Until they choose, so that someone alone who only presses Enter has an opponent.
    opponent: str = "computer"
    level: str = EVEN
    side: str = "x"
    #: Whoever plays alone.
    own_name: str = ""
    #: The pair's terms, and those against the computer.
    clock: str = "off"
    best_of: str = "off"
    own_clock: str = "off"
    own_best_of: str = "off"
    bell: str = "on"
    #: The dial's last place, such as "super 1350". In any other variant only the level counts.
    rating: str = ""


def load_settings(path: Path) -> tuple[Settings, str]:
    """The settings, and a notice if any of them fell back to the default."""
    try:
        stored = json_file.load(path)
    except Unreadable as error:
        return Settings(), f"Using default settings. settings.json: {error}."
    stored = _upgraded(stored)
    values = {name: _valid(name, stored[name]) for name in asdict(Settings()) if name in stored}
    wrong = [name for name, value in values.items() if value is None]
    notice = f"Using the default {listed(wrong)}: settings.json has a wrong value." if wrong else ""
    return Settings(**{name: value for name, value in values.items() if value is not None}), notice


def save_settings(path: Path, changes: dict[str, str]) -> str:
    """Return a notice if a damaged file had to be set aside. Raises `OSError`."""
    return json_file.update(path, lambda stored: _upgraded(stored) | changes)


def _upgraded(stored: json_file.Values) -> json_file.Values:
    """An older file has one name, one clock and one series for both kinds of opponent."""
    first = stored.get("first_name")
    values = {"own_name": first if isinstance(first, str) else ""} | stored
    if stored and "own_clock" not in stored:
        is_alone = values.get("opponent") == "computer"
        for key in ("clock", "best_of"):
            values[f"own_{key}"] = values.get(key, "off") if is_alone else "off"
            values[key] = "off" if is_alone else values.get(key, "off")
    return {"own_clock": "off"} | values


def _valid(name: str, value: Any) -> str | None:
    if isinstance(value, bool) and CHOICES.get(name) == ("on", "off"):
        return "on" if value else "off"
    if not isinstance(value, str):
        return None
    if name not in CHOICES:
        return printable(value[:NAME_LIMIT])
    choice = value.strip().lower()
    return choice if choice in CHOICES[name] else None
