"""What a variant must supply to be talked about, and the phrases that the variants share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tictactoe_tui.games import Outcome, Player

Tone = Literal["plain", "good", "warning"]


class Remark(NamedTuple):
    text: str
    tone: Tone = "plain"


class Prompt(NamedTuple):
    #: As in "X to move".
    verb: str
    #: What follows the player's name.
    request: str


@dataclass(frozen=True)
class Wording:
    name: str
    pitch: str
    #: What each house rule means.
    tiebreaks: Mapping[str, str]
    #: Each heading with its text.
    rules: Mapping[str, str]
    #: (state, the square of half a move or None) → what the mover is asked.
    prompt: Callable[[Any, int | None], Prompt]
    #: (state, move, the state after it) → what to know before playing it. The game goes on.
    preview: Callable[[Any, Any, Any], Remark]
    #: The same arguments → a clause that follows the move's name. The game goes on.
    effect: Callable[[Any, Any, Any], str]
    #: (state) → how the players stand, where there is something to count.
    standing: Callable[[Any], str] = lambda state: ""
    #: (state) → what ties squares together, for where that cannot be drawn.
    links: Callable[[Any], list[str]] = lambda state: []
    #: (player, number) → what stands before a move in a list.
    label: Callable[[Player, int], str] = lambda player, number: f"{number:>2} {player}"

    @property
    def title(self) -> str:
        return f"{self.name} Tic Tac Toe"


def would(outcome: Outcome) -> str:
    return f"{outcome.winner} would win" if outcome.winner else "it would be a draw"
