"""The lobby's list of players: by their points in the arena, or by their rating in a variant."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import Standing
from tictactoe_tui.words.registry import WORDINGS

from ..prose import key_hint
from ..terminal.glyphs import padded, told_apart
from ..widgets.pick_list import Entry, PickList

ARENA = "arena"
_NAME_WIDTH = 14


class Standings(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose", "Challenge", key_display="enter")
    ]

    def __init__(self, link: Link, challenge: Callable[[str], object]) -> None:
        super().__init__("players")
        self._link, self._challenge = link, challenge
        has_entered = link.lobby.arena and link.lobby.arena.rank
        #: The arena, or a variant.
        self.ranking = ARENA if has_entered else next(iter(WORDINGS))
        self._made: dict[str, tuple[object, Entry]] = {}

    def turn(self, step: int) -> None:
        rankings = [*[ARENA] * bool(self._link.lobby.arena), *WORDINGS]
        self.ranking = rankings[(rankings.index(self.ranking) + step) % len(rankings)]
        self.update()

    def update(self) -> None:
        lobby = self._link.lobby
        if self.ranking == ARENA and not lobby.arena:
            self.ranking = next(iter(WORDINGS))
        players = [*lobby.players.values()]
        if self.ranking == ARENA:
            title, figure = "Arena", "points"
            rows = [(player, player.arena) for player in players if player.arena]
            rows.sort(key=lambda row: row[1][:2], reverse=True)
        else:
            title, figure = f"{WORDINGS[self.ranking].name} ratings", "rating"
            place = [*WORDINGS].index(self.ranking)
            rows = [
                (player, [player.ratings[place] or 0, *player.results[place]]) for player in players
            ]
            rows.sort(key=lambda row: (row[1][0], row[0].is_here), reverse=True)
        self.retitle(title, key_hint("←→", "More"))
        heading = Entry("", f"{figure:>{_NAME_WIDTH + 8}}  W  D  L", "muted")
        long_names = tuple(
            player.name for player in players if len(player.name) >= _NAME_WIDTH // 2
        )
        self.show([heading, *(self._entry(*row, long_names) for row in rows)])

    def _entry(self, player: Standing, figures: list[int], long_names: tuple[str, ...]) -> Entry:
        """Most rows are as they were, so each is made only when something in it has changed."""
        name = (
            player.name if len(player.name) < _NAME_WIDTH // 2 else _short(player.name, long_names)
        )
        looks = name, player, self.ranking
        if (made := self._made.get(player.id)) and made[0] == looks:
            return made[1]
        first = figures[0] if figures[0] or self.ranking == ARENA else "–"
        results = "".join(f" {count:>2}" for count in figures[1:])
        text = f"{'●' if player.is_here else ' '} {padded(name, _NAME_WIDTH)}{first:>4}{results}"
        is_you = player.id == self._link.welcome.id
        ink = "accent" if is_you else "text" if player.is_here else "muted"
        help = f"{player.name} is {'here' if player.is_here else 'away'}. Enter challenges them."
        choose = (lambda: None) if is_you else partial(self._challenge, player.name)
        entry = Entry(player.id, text, ink, choose, "This is you." if is_you else help)
        self._made[player.id] = looks, entry
        return entry


def _short(name: str, others: tuple[str, ...]) -> str:
    return name if name.isascii() and len(name) <= _NAME_WIDTH else _told_apart(name, others)


@lru_cache(maxsize=256)
def _told_apart(name: str, others: tuple[str, ...]) -> str:
    return told_apart(name, others, _NAME_WIDTH)
