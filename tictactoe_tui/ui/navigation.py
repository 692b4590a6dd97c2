"""What a screen can ask of the app. So no screen imports another."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from tictactoe_tui.games import State
from tictactoe_tui.storage.record import Record

if TYPE_CHECKING:
    from tictactoe_tui.tables.table import Table


@dataclass
class Open(Message):
    """Show a screen over the present one."""

    _: KW_ONLY
    #: In place of all that are open, so that Back leads to the menu.
    alone: bool = False
    #: A warning for the new screen to show.
    notice: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()


class OpenMenu(Open):
    pass


@dataclass
class OpenSetup(Open):
    variant: str


@dataclass
class OpenTable(Open):
    table: Table


@dataclass
class OpenReplay(Open):
    record: Record
    ply: int = 0
    #: From a game that is still open beneath, which it must not lead away from.
    looking_back: bool = False


@dataclass
class OpenReview(Open):
    record: Record


@dataclass
class OpenRules(Open):
    state: State


class OpenLessons(Open):
    pass


@dataclass
class OpenLesson(Open):
    variant: str


class OpenPuzzles(Open):
    pass


@dataclass
class OpenPuzzle(Open):
    variant: str
    daily: bool = False


class OpenSavedGames(Open):
    pass


class OpenSettings(Open):
    pass


class GoBack(Message):
    """To the screen beneath, or else to the menu."""


class SettingsChanged(Message):
    pass
