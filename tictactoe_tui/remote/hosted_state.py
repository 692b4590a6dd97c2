"""What is stored about the hosted game, and the one place that decides whether it carries on."""

from __future__ import annotations

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.match import Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile

from .address import PORTS, Listening
from .hosting import HostOptions, Start, hosting_folder
from .protocol import Role

#: A hosted game's record names its two members by their roles.
HOST, GUEST = Role.HOST.value, Role.GUEST.value
#: For each plain field, its key in `state.json` and its type.
_STORED = {
    "game": ("game", str),
    "is_open": ("open", bool),
    "guest_user": ("for", str),
    "code": ("code", str),
    "watch_code": ("watch", str),
    "table_id": ("table", str),
    "guest_key": ("key", str),
    "is_seat_taken": ("taken", bool),
}


@dataclass
class HostedState:
    listening: Listening = field(default_factory=Listening)
    #: The terms of the first game, as `_comparable` gives them.
    terms: Terms | None = None
    #: The name of the current game's file among the host's saved games.
    game: str = ""
    #: It is cleared when the host leaves on purpose, and stays set after a crash or a hang-up.
    is_open: bool = False
    guest_user: str | None = None
    code: str = ""
    watch_code: str = ""
    #: A guest who reconnects can tell by this whether the host has started another game.
    table_id: str = field(default_factory=lambda: secrets.token_hex(4))
    #: The fingerprint of the only SSH key that may take the guest's seat.
    guest_key: str | None = None
    is_seat_taken: bool = False

    @staticmethod
    def from_values(values: json_file.Values) -> HostedState:
        """A value that is missing or of the wrong type falls back to its default."""

        def typed(key: str, kind: type) -> Any:
            return values[key] if isinstance(values.get(key), kind) else None

        plain = {name: value for name, spec in _STORED.items() if (value := typed(*spec))}
        port = port if (port := typed("port", int)) in PORTS else None
        listening = Listening(port, typed("bind", str), typed("advertise", str))
        state = HostedState(listening, **plain)
        with suppress(KeyError, TypeError, ValueError):
            state.terms = Terms.from_stored(values["terms"])
        return state

    @staticmethod
    def load(path: Path, games: SavedGames) -> tuple[HostedState, str]:
        """Returns the state, and what was wrong with its file. Raises `TooNew`.

        If the file is broken or lost, the latest hosted game carries on under a new invite.
        """
        trouble = ""
        try:
            if path.exists() or not path.with_name("lock").exists():
                return HostedState.from_values(json_file.load(path)), ""
        except json_file.TooNew:
            raise
        except Unreadable as error:
            trouble = str(error)
        with suppress(Unreadable):
            for entry in games.entries():
                if {*(entry.members or ())} == {HOST, GUEST}:
                    return HostedState(game=Path(entry.path).name), trouble
        return HostedState(), trouble

    def values(self) -> json_file.Values:
        plain = {key: getattr(self, name) for name, (key, _) in _STORED.items()}
        terms = self.terms and self.terms.stored()
        return {**self.listening._asdict(), "terms": terms, **plain}

    def for_new_game(self, terms: Terms) -> HostedState:
        """Only the address is kept, so that the last friend's invite no longer works."""
        return HostedState(self.listening, _comparable(terms))

    def open_game(self, games: SavedGames) -> tuple[Record, SaveFile] | None:
        with suppress(Unreadable):
            record, file = games.open(games.folder / self.game)
            if {*(record.members or ())} == {HOST, GUEST}:
                return record, file
        return None

    def unfinished_game(self, games: SavedGames) -> Record | None:
        opened = self.open_game(games)
        return opened[0] if opened and opened[0].match.goes_on else None

    def resolve(self, options: HostOptions, games: SavedGames) -> HostOptions:
        """Settle on `NEW` or `CARRY_ON`. To carry on, fill in what `options` leaves out."""
        if options.start is Start.NEW_UNLESS_INTERRUPTED:
            is_same = self.terms == _comparable(options.terms)
            is_same = is_same and self.guest_user == options.guest_user
            was_interrupted = is_same and self.is_open and self.unfinished_game(games)
            options = options._replace(start=Start.CARRY_ON if was_interrupted else Start.NEW)
        if options.start is Start.NEW:
            return options
        (port, bind, advertise), old = options.listening, self.listening
        user = options.guest_user
        if port is None:  # Asking for a port moves the game from the local socket to SSH.
            port, user = old.port, user or self.guest_user
        listening = Listening(port, bind or old.bind, advertise or old.advertise)
        return options._replace(listening=listening, guest_user=user)


def unfinished_hosted_game(profile: Profile) -> tuple[Record, HostedState] | None:
    with suppress(Unreadable):
        state, _ = HostedState.load(hosting_folder(profile) / "state.json", profile.games)
        if record := state.unfinished_game(profile.games):
            return record, state
    return None


def _comparable(terms: Terms) -> Terms:
    return terms.checked()._replace(side=terms.side or Player.X)
