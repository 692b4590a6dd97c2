"""What a screen can ask of the app. So no screen imports another."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from tictactoe_tui.games import Move, State
from tictactoe_tui.records.record import Record

if TYPE_CHECKING:
    from tictactoe_tui.remote.hosting import HostOptions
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
    #: Why there are no hints or analysis, if there are none.
    no_advice: str = ""
    #: One of the player's saved games, and not a record from elsewhere.
    is_own: bool = False


@dataclass
class OpenReview(Open):
    record: Record
    #: Only then does it count towards the player's progress.
    is_own: bool = True


@dataclass
class OpenRules(Open):
    state: State


class OpenPasted(OpenReplay):
    pass


@dataclass
class OpenHosting(Open):
    """The set-up of a game with a friend. It starts from `options`."""

    options: HostOptions | None = None


@dataclass
class OpenInvite(Open):
    table: Table


class OpenNaming(Open):
    """Ask a visitor what to call them."""


class OpenLobby(Open):
    pass


class OpenChallenge(Open):
    pass


class OpenLessonList(Open):
    pass


@dataclass
class OpenLesson(Open):
    variant: str
    #: The ideas that come after the rules.
    strategy: bool = False


@dataclass
class OpenStudy(Open):
    """The analysis board, after `moves` or else where the record's game stands."""

    record: Record
    moves: tuple[Move, ...] | None = None


class OpenProgress(Open):
    pass


class WriteFile:
    """Writing a record to the working folder, which is on offer or not as a screen is."""


class OpenPuzzleList(Open):
    pass


@dataclass
class OpenPuzzle(Open):
    variant: str
    daily: bool = False
    #: Only puzzles of this theme.
    theme: str = ""


class OpenSavedGames(Open):
    pass


class OpenSettings(Open):
    pass


class GoBack(Message):
    """To the screen beneath, or else to the menu."""


class SettingsChanged(Message):
    pass


class Suspend:
    """Ctrl+Z, which is on offer or not as a screen is."""


#: All that an SSH visitor can reach. Anything new stays out of their app until it is listed here,
#: and must then touch no path of theirs or ours, and give no engine's view of a game under way.
OPEN_TO_VISITORS: frozenset[type] = frozenset(
    {
        *(OpenNaming, OpenLobby, OpenChallenge, OpenMenu, OpenSetup, OpenTable, OpenRules),
        *(OpenReplay, OpenReview, OpenSavedGames, OpenSettings),
        *(OpenLessonList, OpenLesson, OpenPuzzleList, OpenPuzzle, OpenStudy, OpenProgress),
    }
)
