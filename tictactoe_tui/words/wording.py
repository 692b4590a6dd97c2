"""A variant supplies a `Wording` to be described. The phrases that variants share are here too."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from tictactoe_tui.games import Outcome, Player
from tictactoe_tui.text import listed

Tone = Literal["plain", "good", "warning", "news"]
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class Remark(NamedTuple):
    text: str
    tone: Tone = "plain"
    #: For a window with one short row for it, if it matters more there than whose move it is.
    brief: str = ""


class Prompt(NamedTuple):
    #: This is the "move" of "X to move".
    verb: str
    #: What the player is told to do.
    request: str


class Fact(NamedTuple):
    """A fact is something that the rules show to be true of a move."""

    #: This follows the move's name.
    clause: str
    #: Beside a "win", the rest does not matter.
    weight: Literal["win", "gain", "cost"] = "gain"


class Rule(NamedTuple):
    """In a section of the rules, `{house_rule}` stands for the tiebreak in force."""

    heading: str
    text: str
    #: Plain play says this instead, where the text speaks of the screen.
    spoken: str = ""


class Narration(NamedTuple):
    """A narration tells moves and positions in full, for a player who cannot see the board."""

    #: How to type a move.
    notation: str
    #: (state, move, the state after it) → what follows "X plays 53".
    move: Callable[[Any, Any, Any], str]
    #: (state) → the whole position.
    position: Callable[[Any], list[str]]
    #: (state, square) → one cell, small board or box.
    square: Callable[[Any, int], str]
    #: (state, whether to tell which move ends the game) → what the mover has to choose from.
    choices: Callable[[Any, bool], list[str]] = lambda state, verdicts: []


class Wording(NamedTuple):
    name: str
    description: str
    #: What each house rule means.
    tiebreaks: Mapping[str, str]
    #: The sections of the rules, by a key that is never shown. Their diagrams have the same keys.
    rules: Mapping[str, Rule]
    narration: Narration
    #: (state, the square of half a move or None) → what the mover is asked.
    prompt: Callable[[Any, int | None], Prompt]
    #: (state, move, the state after it) → what to know before playing it. The game goes on.
    preview: Callable[[Any, Any, Any], Remark]
    #: The same arguments → what is true of the move, the weightiest first. The game goes on.
    facts: Callable[[Any, Any, Any], list[Fact]]
    #: The same arguments → a clause for a move that gains and costs nothing.
    neutral_effect: Callable[[Any, Any, Any], str]
    #: (state, move) → a preview with no verdict in it, if `preview` may have one.
    bare_preview: Callable[[Any, Any], Remark] | None = None
    #: (state, move, the state after it) → what is worth announcing, as it would follow "You".
    news: Callable[[Any, Any, Any], str] = lambda state, move, after: ""
    #: (state) → how the players stand, where there is something to count.
    standing: Callable[[Any], str] = lambda state: ""
    #: (state) → what ties squares together, in words.
    links: Callable[[Any], list[str]] = lambda state: []
    #: (player, number) → what stands before a move in a list.
    label: Callable[[Player, int], str] = lambda player, number: f"{number:>2}. {player}"

    @property
    def title(self) -> str:
        return f"{self.name} Tic Tac Toe"

    def unusual(self, tiebreak: str | None) -> str:
        """Returns `tiebreak`, unless it is the default."""
        return tiebreak if tiebreak and tiebreak != next(iter(self.tiebreaks)) else ""


def would(outcome: Outcome) -> str:
    return f"{outcome.winner} would win" if outcome.winner else "it would be a draw"


def boxes_named(boxes: Iterable[int]) -> str:
    numbers = [str(box) for box in sorted(boxes)]
    return f"{'boxes' if len(numbers) > 1 else 'box'} {listed(numbers)}"


def without_subscripts(text: str) -> str:
    """Spells X₁ as X1 for a screen reader. The text must be our own, with no name in it."""
    return text.translate(_SUBSCRIPTS)
