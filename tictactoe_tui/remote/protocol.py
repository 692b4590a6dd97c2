"""The messages between an app and the server: one JSON object a line.

Each end treats all that it reads as untrusted. A message has exactly the fields and types of its
class, and every text but a record is made printable.
"""

import json
import math
from enum import Enum, EnumMeta
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from tictactoe_tui.games import Player
from tictactoe_tui.match import Offer, Terms, actions
from tictactoe_tui.match.clock import Times
from tictactoe_tui.text import printable

VERSION = 4
#: These are the longest lines, in bytes, to the server and from it.
MOST_TO_SERVER, MOST_FROM_SERVER = 1024, 1024 * 1024
#: This fits the two rows of an 80-column status.
LONGEST_SAYING = 120
_LONGEST_TEXT, _LARGEST_NUMBER = 300, 10**10

#: A remote player may play a move or take one of these actions, which cross the wire by name.
SHARED_ACTIONS: dict[str, type[actions.Action]] = {
    kind.__name__: kind
    for kind in (
        actions.Resign,
        actions.OfferDraw,
        actions.OfferTakeback,
        actions.OfferRematch,
        actions.OfferSameSides,
        actions.Accept,
        actions.Decline,
        actions.Withdraw,
        actions.Claim,
        actions.Stop,
    )
}


class BadMessage(ValueError):
    pass


class Role(str, Enum):
    """A hosted game has a host, a guest and watchers. A club has only members."""

    HOST = "host"
    GUEST = "guest"
    WATCHER = "watcher"
    MEMBER = "member"


class Way(str, Enum):
    """How a visitor was known. Only a key may be shared, as by the computers of a lab."""

    KEY = "key"
    INVITE = "invite"
    PASSWORD = "password"


# From an app


class Hello(NamedTuple):
    version: int
    #: The player's name comes from their own settings, and may be empty.
    name: str = ""


class Rename(NamedTuple):
    name: str


class Act(NamedTuple):
    #: These two repeat the latest `TableView`, so that the server can refuse a stale action.
    game: str
    position: str
    action: str
    #: This is the move, or the kind of offer that is answered.
    detail: str = ""


class Sit(NamedTuple):
    """Join a club's table, to play or to watch."""

    table: str


class Leave(NamedTuple):
    """Return to the lobby, if the sender is still at `table`."""

    table: str


class Propose(NamedTuple):
    """Post a challenge: to anyone, to the member called `opponent`, or under a private invite."""

    terms: Terms
    opponent: str = ""
    is_private: bool = False


class Withdraw(NamedTuple):
    """Withdraw the sender's own challenge, or decline one that is made to them."""

    challenge: str


class EnterArena(NamedTuple):
    is_in: bool


class TakeUp(NamedTuple):
    challenge: str


class NotMe(NamedTuple):
    """The sender is not the member whose key they came with. The server then asks who they are."""


class SetPassword(NamedTuple):
    """The server asks for the password itself, so that no app ever has one."""


class FreeSeat(NamedTuple):
    """The host lets someone else have the guest's seat."""


class Goodbye(NamedTuple):
    """The host leaves on purpose."""


# From the server


class Welcome(NamedTuple):
    version: int
    role: Role
    name: str
    #: This is set until a host's guest has chosen a name.
    needs_name: bool
    way: Way = Way.INVITE
    #: The id of their row among the players.
    id: str = ""
    #: The private challenge that their invite is for, or else a table that they are due at.
    challenge: str = ""
    table: str = ""

    @property
    def is_club(self) -> bool:
        return self.role is Role.MEMBER


class Invitation(NamedTuple):
    invite: str
    #: These are empty for a guest from this machine.
    to_watch: str = ""
    fingerprint: str = ""
    #: The seat is locked once only the guest's SSH key can take it.
    is_locked: bool = False


class TableView(NamedTuple):
    table: str
    game: str
    position: str
    record: str
    #: The reader's seat, which a watcher lacks.
    side: Player | None
    #: Whose clock runs, and X's seconds and O's at the moment of sending.
    running: Player | None
    times: Times | None
    offer: Offer | None
    #: Who has just done what, if that is why this is sent.
    actor: Player | None
    action: str
    #: The sides whose players are at the table, and the side that nobody has taken yet.
    present: list[Player]
    vacant: Player | None
    #: The seconds until the reader may claim the game from an absent opponent, if they ever may.
    claim_in: float | None
    is_in_an_arena: bool
    watchers: list[str]


class Standing(NamedTuple):
    id: str
    name: str
    is_here: bool
    #: Their wins, draws and losses in each variant.
    results: list[list[int]]
    #: One for each variant, once they have a rated game of it.
    ratings: list[int | None]
    #: Their points, wins, draws and losses in the arena, if they have entered it.
    arena: list[int]


class Challenge(NamedTuple):
    id: str
    name: str
    terms: Terms
    is_yours: bool
    #: The only member who may take it, or its private invite. Only those concerned are sent these.
    opponent: str
    invite: str


class ListedGame(NamedTuple):
    #: This is the table's.
    id: str
    terms: Terms
    x: str
    o: str
    #: The reader's seat, the side to move and the moves are given only for the reader's own games.
    side: Player | None
    mover: Player | None
    moves: list[str]

    @property
    def opponent(self) -> str:
        return self.o if self.side is Player.X else self.x


class ArenaRow(NamedTuple):
    id: str
    terms: Terms
    #: This is by the calendar, since a club's apps run on its own machine.
    ends_at: float
    #: Once it is over, a sentence that names the winner.
    result: str
    #: Whether its time is up. The games under way still count.
    is_closed: bool
    #: These three are the reader's. Their rank is 0 until they have entered.
    is_in: bool
    rank: int
    points: int


Row = Standing | Challenge | ListedGame | ArenaRow


class LobbyNews(NamedTuple):
    """The rows of the lobby that are new or have changed, and the ids of those that are gone."""

    players: list[Standing]
    challenges: list[Challenge]
    games: list[ListedGame]
    arenas: list[ArenaRow]
    gone: list[str]

    @staticmethod
    def between(old: dict[str, Row], new: dict[str, Row]) -> "LobbyNews":
        changed = [row for id, row in new.items() if old.get(id) != row]
        kinds: list[Any] = [[row for row in changed if type(row) is kind] for kind in get_args(Row)]
        players, challenges, games, arenas = kinds
        return LobbyNews(players, challenges, games, arenas, [*old.keys() - new.keys()])


class Paired(NamedTuple):
    """A challenge has become a game, or the arena has found an opponent."""

    table: str
    opponent: str
    is_in_the_arena: bool = False


class Said(NamedTuple):
    """A sentence for the member to see, wherever they are in the app."""

    text: str


class Answer(NamedTuple):
    """The server answers every `Act`, `Rename` and `Propose`, and whatever else it refuses."""

    refusal: str = ""


class Farewell(NamedTuple):
    """The server's last message says why it closes the link."""

    text: str
    #: This is set if reconnecting later may work.
    may_return: bool = False


_ToAClub = Sit | Leave | Propose | Withdraw | TakeUp | EnterArena | NotMe | SetPassword
ToServer = Hello | Rename | Act | FreeSeat | Goodbye | _ToAClub
FromServer = Welcome | Invitation | TableView | LobbyNews | Paired | Said | Answer | Farewell


def encode(message: ToServer | FromServer) -> bytes:
    # Escaped, a lobby full of emoji names would take three times the room.
    fields = {name: _plain(value) for name, value in message._asdict().items()}
    text = json.dumps({"type": type(message).__name__, **fields}, ensure_ascii=False)
    return text.encode(errors="replace") + b"\n"


def _plain(value: object) -> object:
    if isinstance(value, Terms):
        return value.stored()
    if isinstance(value, (list, tuple)):
        return [*map(_plain, value)]
    return value.value if isinstance(value, Enum) else value


class MessageReader:
    """Turns a stream of bytes into messages of the kinds in the union `expected`."""

    def __init__(self, expected: Any, longest: int) -> None:
        self._kinds = {kind.__name__: kind for kind in get_args(expected)}
        self._longest, self._unfinished = longest, b""

    def feed(self, data: bytes) -> list[Any]:
        """Raises `BadMessage`, after which the stream is of no more use."""
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        if max(map(len, [*lines, self._unfinished])) > self._longest:
            raise BadMessage(f"a message is longer than {self._longest:,} bytes")
        return [self._decode(line) for line in lines]

    def _decode(self, line: bytes) -> Any:
        try:
            fields = json.loads(line.decode())
        except (ValueError, RecursionError) as error:
            raise BadMessage("a message is not JSON") from error
        name = fields.pop("type", None) if isinstance(fields, dict) else None
        if not (isinstance(name, str) and name in self._kinds):
            raise BadMessage("a message is of no known type")
        if name in ("Hello", "Welcome") and fields.get("version") != VERSION:
            raise BadMessage("the other end runs another version of tictactoe-tui")
        kind = self._kinds[name]
        if fields.keys() != {*kind._fields}:
            raise BadMessage(f"{name} has the wrong fields")
        return _checked([fields[field] for field in kind._fields], kind, name)


@cache
def _fields_of(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _checked(value: Any, kind: Any, name: str) -> Any:
    if kind is str and isinstance(value, str):
        return value if name == "record" else printable(value[:_LONGEST_TEXT])
    if get_origin(kind) is UnionType:
        return None if value is None else _checked(value, get_args(kind)[0], name)
    if kind is Terms or isinstance(kind, EnumMeta):
        try:
            return Terms.from_stored(value) if kind is Terms else kind(value)
        except ValueError as error:
            raise BadMessage(f"a message has a wrong value for {name}") from error
    if kind is bool and isinstance(value, bool):
        return value
    is_number = kind in (int, float) and type(value) in (int, kind)
    if is_number and abs(value) < _LARGEST_NUMBER and math.isfinite(value):
        return value
    if get_origin(kind) is list and isinstance(value, list):
        return [_checked(item, get_args(kind)[0], name) for item in value]
    if hasattr(kind, "_fields") and isinstance(value, list) and len(value) == len(kind._fields):
        fields = _fields_of(kind).items()
        return kind(*(_checked(v, k, n) for v, (n, k) in zip(value, fields, strict=True)))
    raise BadMessage(f"a message has a wrong value for {name}")
