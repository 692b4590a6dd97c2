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


class Fact(NamedTuple):
    """Something that the rules show to be true of a move."""

    #: Two moves with a fact of one kind do the same thing, if in different places.
    kind: str
    #: Follows the move's name.
    clause: str
    #: What to look for, without the move. For a cost, what to beware of, after "a move that".
    idea: str
    #: A "win" is always worth saying, and a "quiet" fact only if it leaves no move alike.
    weight: Literal["win", "gain", "cost", "quiet"] = "gain"


@dataclass(frozen=True)
class Wording:
    name: str
    description: str
    #: What each house rule means.
    tiebreaks: Mapping[str, str]
    #: Each heading with its text.
    rules: Mapping[str, str]
    #: (state, the square of half a move or None) → what the mover is asked.
    prompt: Callable[[Any, int | None], Prompt]
    #: (state, move, the state after it) → what to know before playing it. The game goes on.
    preview: Callable[[Any, Any, Any], Remark]
    #: The same arguments → what is true of the move, the weightiest first. The game goes on.
    facts: Callable[[Any, Any, Any], list[Fact]]
    #: The same arguments → a clause for a move that gains and costs nothing.
    plainly: Callable[[Any, Any, Any], str]
    #: (state, move) → a sentence that narrows the search for the move without naming it.
    pointer: Callable[[Any, Any], str]
    #: (every state along a line, player) → what the player has won by its end. The game goes on.
    gain: Callable[[Any, Player], str] = lambda states, player: ""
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
