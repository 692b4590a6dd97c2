"""The menu."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from tictactoe_tui.games import Player
from tictactoe_tui.storage.files import Unreadable
from tictactoe_tui.storage.reader import parse_record
from tictactoe_tui.storage.saved_games import latest_unfinished
from tictactoe_tui.text import counted, sentence

from ..canvas import fitted
from ..variants import VARIANTS
from ..widgets.key_bar import Key
from .chooser import Chooser, Entry, picture_of


class MenuScreen(Chooser):
    heading = "Tic Tac Toe, but deeper"

    def entries(self) -> list[Entry]:
        entries = self._resume_entry()
        for n, (name, variant) in enumerate(VARIANTS.items()):
            set_up = self._opener("setup", "SetupScreen", name)
            picture = picture_of(name, variant.sample)
            entries.append(Entry(variant.title, variant.pitch, set_up, picture, apart=n == 0))
        return [
            *entries,
            Entry(
                "Learn",
                "New here? Each game has a five-minute lesson, played on the real board.",
                self._opener("practice", "LessonsScreen"),
                picture_of("super", "53"),
                apart=True,
            ),
            Entry(
                "Puzzles",
                "Find the one move that forces a win. There is a new puzzle of the day, too.",
                self._opener("practice", "PuzzlesScreen"),
                picture_of("quantum", "1-9 2-5 3-5 2-3 @3 4-7 1-7"),
            ),
            Entry(
                "Saved games",
                "Resume, replay or review any game that you have played. "
                "To open someone else's, paste its record or moves here.",
                self._opener("games", "GamesScreen"),
                picture_of("quantum", "3-7 2-5 2-7 4-7 4-8 7-8 @8 1-6 1-9 1-9 @1"),
                apart=True,
            ),
            Entry(
                "Settings",
                "Names, theme, digit layout and animation.",
                self._opener("settings", "SettingsScreen"),
                picture_of("super", VARIANTS["super"].sample),
            ),
        ]

    def _resume_entry(self) -> list[Entry]:
        problems: list[str] = []
        unfinished = latest_unfinished(False, problems)
        if problems:
            self.warn(f"{problems[0]}.")
        if not unfinished:
            return []
        record = unfinished[0]
        names = " against ".join(fitted(record.name(player), 24) for player in Player)
        title = VARIANTS[record.game.state.variant].short_title
        pitch = f"Carry on with {title}: {names}, {counted(record.game.ply, 'move')} in."
        resume = self._opener("play", "PlayScreen", *unfinished)
        return [Entry("Resume", pitch, resume, lambda: record.game)]

    def _opener(self, module: str, screen: str, *arguments: object) -> Callable[[], None]:
        """Each screen is imported when it is opened, so that the menu starts quickly."""

        def open_screen() -> None:
            page = getattr(import_module(f"{__package__}.{module}"), screen)
            self.shell.open(page(self.shell, *arguments))

        return open_screen

    def leave_keys(self) -> list[Key]:
        return [self.quit_key]

    def paste(self, text: str) -> None:
        try:
            record = parse_record(text)
        except Unreadable as error:
            self.warn(sentence(f"cannot open what was pasted: {error}"))
        else:
            self._opener("replay", "ReplayScreen", record, False)()
