"""What the player has chosen, kept between runs."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tictactoe_tui.levels import LEVELS
from tictactoe_tui.text import listed

from . import json_file
from .files import Unreadable, config_folder

NAME_LIMIT = 24
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("dark", "light", "colour-blind"),
    "digits": ("reading", "keypad"),
    "animation": ("on", "off"),
    "opponent": ("person", "computer"),
    "level": LEVELS,
    "side": ("x", "o"),
}


@dataclass(frozen=True)
class Settings:
    first_name: str = ""
    second_name: str = ""
    theme: str = "dark"
    digits: str = "reading"
    animation: str = "on"
    opponent: str = "person"
    level: str = "casual"
    side: str = "x"


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, and a notice if any of them fell back to the default."""
    try:
        stored = json_file.load(settings_path())
    except Unreadable as error:
        return Settings(), f"Using default settings. settings.json: {error}."
    values = {name: _valid(name, stored[name]) for name in asdict(Settings()) if name in stored}
    wrong = [name for name, value in values.items() if value is None]
    notice = f"Using the default {listed(wrong)}: settings.json has a wrong value." if wrong else ""
    return Settings(**{name: value for name, value in values.items() if value is not None}), notice


def _valid(name: str, value: Any) -> str | None:
    if isinstance(value, bool) and name == "animation":
        return "on" if value else "off"
    if not isinstance(value, str):
        return None
    if name not in CHOICES:
        return value[:NAME_LIMIT]
    choice = value.strip().lower()
    return choice if choice in CHOICES[name] else None


def save_settings(changes: dict[str, str]) -> None:
    """Raises `OSError`."""
    json_file.update(settings_path(), lambda _: changes)
