"""The menu."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.worker import Worker, WorkerError

from tictactoe_tui.coach.next_step import favourite, next_step, streak
from tictactoe_tui.coach.puzzles.collection import DAILY
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.records.reader import read_text
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.listing import GameSummary
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.text import counted, sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import game_label, name_of

from .. import navigation as go
from ..context import Context
from ..drawing.registry import sample_game
from .chooser import ChooserScreen, MenuEntry
from .next_step import request_for


def _picture(variant: str, moves: str) -> partial[Game]:
    return partial(Game.start, variant, None, moves.split())


def _game(variant: str) -> MenuEntry:
    """A digit opens it too, so that a game is one key away wherever the pointer is."""
    wording, digit = WORDINGS[variant], [*WORDINGS].index(variant) + 1
    label, opens = (
        wording.title if variant in DAILY else wording.name,
        partial(go.OpenSetup, variant),
    )
    return MenuEntry(
        label, wording.description, opens, partial(sample_game, variant), digit == 1, str(digit)
    )


_START_HERE = MenuEntry(
    "Start here",
    "Learn Super in five minutes, on the real board. Quantum is under Learn.",
    partial(go.OpenLesson, "super"),
    _picture("super", "53"),
)
_ENTRIES = (
    *map(_game, WORDINGS),
    MenuEntry(
        "Play a friend",
        "At another terminal. They paste one ssh line, and need no install and no account.",
        go.OpenHosting,
        _picture("quantum", "1-5 2-6 5-9"),
    ),
    MenuEntry(
        "Learn",
        "A course for each game, practice that suits you, and today's puzzle.",
        go.OpenLearning,
        _picture("quantum", "1-9 2-5 3-5 2-3 @3 4-7 1-7"),
        apart=True,
    ),
    MenuEntry(
        "Progress",
        "Your results, ratings and accuracy, and what to do next.",
        go.OpenProgress,
        _picture("classic", "1 5 9 3 7 4 8"),
    ),
    MenuEntry(
        "Saved games",
        "Resume or analyse any game that you have played.",
        go.OpenSavedGames,
        _picture("quantum", "3-7 2-5 2-7 4-7 4-8 7-8 @8 1-6 1-9 1-9 @1"),
        apart=True,
    ),
    MenuEntry(
        "Settings",
        "Names, theme, digit layout, animation and the bell.",
        go.OpenSettings,
        partial(sample_game, "super"),
    ),
)
_PASTING = " To open someone else's, paste its record or moves here."


class MenuScreen(ChooserScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(digit), f"play('{variant}')", "Play", show=digit == 1, key_display="1 2 3")
        for digit, variant in enumerate(WORDINGS, 1)
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Tic Tac Toe, but deeper")
        self._top = [] if context.profile.has_history else [_START_HERE]
        self._search: Worker[None] | None = None

    def on_screen_resume(self) -> None:
        self._search = self._find_what_is_next()

    @work(name="resume", exclusive=True)
    async def _find_what_is_next(self) -> None:
        """With thousands of saved games this takes a while, so the menu is drawn first."""
        profile, problems = self.context.profile, list[str]()
        found = await asyncio.to_thread(profile.games.latest_unfinished, problems)
        if problems:
            self.warn(f"{problems[0]}.")
        if found:
            self._top = [self._entry_to_resume(*found)]
        elif profile.has_history:
            self._top = [
                self._entry_for_the_next_step(await asyncio.to_thread(profile.games.latest))
            ]
        self.show_entries()

    def _entry_for_the_next_step(self, latest: GameSummary | None) -> MenuEntry:
        progress = self.context.profile.progress
        step = next_step(favourite(latest, progress), latest, progress)
        days = streak(progress.days | {latest.date} if latest else progress.days, date.today())
        return MenuEntry(
            step.label,
            f"Next: {step.text}" + f" Your streak is {counted(days, 'day')}." * bool(days),
            partial(request_for, step, self.context),
            partial(sample_game, step.variant),
            note=f"★ {counted(days, 'day')}" if days else "",
        )

    def action_play(self, variant: str) -> None:
        self.post_message(go.OpenSetup(variant))

    async def answered(self) -> bool:
        search, self._search = self._search, None
        if search:
            with suppress(WorkerError):
                await search.wait()
        return bool(search)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" or self not in self.app.screen_stack[:2]

    @property
    def key_labels(self) -> dict[str, str]:
        return {"back": "Lobby"} if self.context.link else {}

    def entries(self) -> list[MenuEntry]:
        return [*self._top, *self._offered_entries()]

    def _offered_entries(self) -> Iterator[MenuEntry]:
        for entry in _ENTRIES:
            if entry.opens is go.OpenSavedGames and self.context.offers(go.OpenPasted):
                yield entry._replace(description=entry.description + _PASTING)
            elif entry.opens is go.OpenHosting and sys.platform == "win32":
                why = "Hosting needs Linux or macOS. From here you can join a friend with ssh."
                yield entry._replace(
                    description=why, opens=partial(go.OpenMenu, alone=True, notice=why)
                )
            elif entry.opens is go.OpenProgress and not self.context.profile.has_history:
                continue
            elif self.context.offers(type(entry.opens())):
                yield entry

    def on_paste(self, paste: events.Paste) -> None:
        if not self.context.offers(go.OpenPasted):
            return

        try:
            reading = read_text(paste.text)
        except Unreadable as error:
            self.warn(sentence(f"cannot open what was pasted: {error}"))
        else:
            self.post_message(go.OpenPasted(reading.record, notice=reading.notice))

    def _entry_to_resume(self, record: Record, file: SaveFile) -> MenuEntry:
        game, names = record.game, " against ".join(name_of(record.match, p) for p in Player)
        title, stage = WORDINGS[game.state.variant].name, f"{counted(game.ply, 'move')} in"
        if label := game_label(record.match.series):
            stage = f"{label}, at {record.match.score.x}–{record.match.score.o}"
        return MenuEntry(
            "Resume",
            f"Carry on with {title}: {names}, {stage}.",
            lambda: go.OpenTable(self.context.table_for(record, file), alone=True),
            lambda: game,
        )
