"""Gathers all that one user keeps: saved games, studies, settings and progress."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs

from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.text import cause

from . import json_file
from .files import write_atomically
from .progress import Progress
from .results import Owner
from .saved_games import SavedGames
from .settings import load_settings, save_settings
from .studies import Studies


class KeptReviews:
    """This cache holds the latest `most` reviews."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most

    def load(self, name: str) -> Any:
        """Return the review that was stored as `name`, or None."""
        try:
            return json_file.load(self._folder / f"{name}.json").get("moves")
        except Unreadable:
            return None

    def store(self, name: str, moves: object) -> None:
        """Store a review if possible. One that cannot be kept is simply made again."""
        with suppress(OSError):
            data = json_file.encoded({"moves": moves}, indent=None)
            write_atomically(self._folder / f"{name}.json", data, durable=False)
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                path.unlink()


_APP = "tictactoe-tui"


def users_data_folder() -> Path:
    return _unless_kept_elsewhere(platformdirs.user_data_path(_APP, appauthor=False))


def _unless_kept_elsewhere(folder: Path) -> Path:
    """On macOS an earlier install may have ignored the XDG variables, and its files stay in use."""
    earlier = Path(os.path.expanduser("~/Library/Application Support"), _APP)
    is_in_use = sys.platform == "darwin" and os.path.isdir(earlier)
    return earlier if is_in_use and not os.path.exists(folder) else folder


class Profile:
    def __init__(
        self, data_folder: Path, config_folder: Path, most_bytes: int | None = None
    ) -> None:
        self.data_folder, self.settings_path = data_folder, config_folder / "settings.json"
        #: A folder with a limit is a visitor's, who cannot copy games into it.
        self.is_a_visitors = most_bytes is not None
        #: The notice says which settings fell back to their defaults, if any did.
        self.settings, self.settings_notice = load_settings(self.settings_path)
        owner = Owner(None if most_bytes else data_folder, lambda: self.settings.own_name)
        self.games = SavedGames(data_folder, most_bytes, owner)

    @staticmethod
    def of_user() -> Profile:
        config_folder = platformdirs.user_config_path(_APP, appauthor=False)
        return Profile(users_data_folder(), _unless_kept_elsewhere(config_folder))

    @property
    def has_history(self) -> bool:
        """Tell whether a game was ever saved here, or a lesson or puzzle tried."""
        return bool(self.games.last_change()) or os.path.exists(self.data_folder / "progress.json")

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.data_folder / "progress.json")

    @cached_property
    def reviews(self) -> KeptReviews:
        return KeptReviews(self.data_folder / "reviews", 10 if self.is_a_visitors else 1000)

    @cached_property
    def studies(self) -> Studies:
        return Studies(self.data_folder, self.games.most_bytes)

    def change_settings(self, **changes: str) -> str:
        """Apply and store `changes`, and return a notice if there was trouble.

        Only those that differ from `settings` are written, so another window's changes stay.
        """
        changes = {k: value for k, value in changes.items() if getattr(self.settings, k) != value}
        self.settings = replace(self.settings, **changes)
        if not changes:
            return ""
        try:
            return save_settings(self.settings_path, changes)
        except OSError as error:
            return f"Settings hold for this run only: {cause(error)}."
