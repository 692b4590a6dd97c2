"""What a screen can ask of the app, so that it need not import the screens that it opens.

Without these requests the features would import each other, and visitors would have no allow-list.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from textual.message import Message

if TYPE_CHECKING:
    from tictactoe_tui.coach.puzzles.collection import Puzzle
    from tictactoe_tui.games import State
    from tictactoe_tui.records.record import Record
    from tictactoe_tui.remote.hosting import HostOptions
    from tictactoe_tui.storage.studies import StudyFile
    from tictactoe_tui.tables.table import Table


@dataclass(eq=False, repr=False)
class Open(Message):
    """Show a screen over the present one."""

    _: KW_ONLY
    #: Whether it replaces all that are open, so that Back leads to the menu.
    alone: bool = False
    #: A warning for the new screen to show.
    notice: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()


class OpenMenu(Open):
    pass


@dataclass(eq=False, repr=False)
class OpenSetup(Open):
    """The set-up of a game at this keyboard."""

    variant: str


@dataclass(eq=False, repr=False)
class OpenTable(Open):
    """A game to play."""

    table: Table


class Tool(Enum):
    """What the analysis board has turned on when it opens."""

    NONE = auto()
    ENGINE = auto()
    #: The summary of a finished game, and otherwise the engine.
    SUMMARY = auto()


@dataclass(eq=False, repr=False)
class OpenAnalysis(Open):
    """The analysis board, at `ply` or else where the record's game stands."""

    record: Record
    ply: int | None = None
    tool: Tool = Tool.NONE
    #: The table of the game, if it is the player's own. It need not be open.
    table: Table | None = None
    #: Where what is added is kept, if that does not follow from the table or the record.
    file: StudyFile | None = None
    #: False for a study that began from nothing, whose main line may change.
    is_a_game: bool = True


class OpenPasted(OpenAnalysis):
    """The analysis board, with a record from elsewhere."""


@dataclass(eq=False, repr=False)
class OpenRules(Open):
    """The rules of a position's variant, and below them the keys of the screen that asks."""

    state: State
    at_the_keys: bool = False


@dataclass(eq=False, repr=False)
class OpenHosting(Open):
    """The set-up of a game with a friend. It starts from `options`."""

    options: HostOptions | None = None


@dataclass(eq=False, repr=False)
class OpenInvite(Open):
    """The invite to a hosted game."""

    table: Table


class OpenNaming(Open):
    """Ask a visitor what to call them."""


class OpenLobby(Open):
    pass


@dataclass(eq=False, repr=False)
class OpenChallenge(Open):
    """The terms of a challenge, to the member called `opponent` if one is given."""

    opponent: str = ""


class OpenPrivateInvite(Open):
    """A private invite to copy, and a few words `about` it."""

    def __init__(self, invite: str, about: str) -> None:
        super().__init__()
        self.invite, self.about = invite, about


@dataclass(eq=False, repr=False)
class OpenLearning(Open):
    """The menu of courses and practice."""

    at_todays: bool = False


@dataclass(eq=False, repr=False)
class OpenLesson(Open):
    """A course, at its first unfinished step."""

    variant: str


class OpenProgress(Open):
    pass


class WriteFile:
    """Stands for writing a record to the working folder, in `Context.offers`."""


@dataclass(eq=False, repr=False)
class OpenPuzzle(Open):
    """The puzzle that suits the player, or else the `daily` one."""

    variant: str
    daily: bool = False
    #: If given, only puzzles of this theme are offered.
    theme: str = ""
    #: If given, it is a second try at just these moves of a game.
    errors: tuple[Puzzle, ...] = ()


class OpenSavedGames(Open):
    pass


class OpenSettings(Open):
    pass


class GoBack(Message):
    """Go to the screen beneath, or else to the menu."""


class SettingsChanged(Message):
    pass


class Suspend:
    """Stands for Ctrl+Z, in `Context.offers`."""


#: All that an SSH visitor can reach. Anything new stays out of their app until it is listed here,
#: and must then touch no path of theirs or ours, and give no engine's view of a game under way.
OPEN_TO_VISITORS: frozenset[type] = frozenset(
    {
        *(OpenNaming, OpenLobby, OpenChallenge, OpenPrivateInvite),
        *(OpenMenu, OpenSetup, OpenTable, OpenRules),
        *(OpenAnalysis, OpenSavedGames, OpenSettings),
        *(OpenLearning, OpenLesson, OpenPuzzle, OpenProgress),
    }
)
