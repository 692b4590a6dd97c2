"""The card on which a game's analysis opens: how it went, and its costliest moves."""

from __future__ import annotations

from textual.content import Content

from tictactoe_tui.coach.review import Review
from tictactoe_tui.coach.summary import how_it_went
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.text import ordinal

from ..drawing.charts import SIGN_COLOURS
from ..prose import NOTHING, inked, key_hint, prose
from ..widgets.card import Card


class Summary(Card):
    """It lists the moves of `side`, or else of the people who played, and never the computer's."""

    def __init__(self, match: Match, side: Player | None) -> None:
        super().__init__()
        self._match, self._side = match, side
        people = [player for player in Player if not match.seat(player).level]
        self._sides = [side] if side else people
        self.is_open, self.row = False, 0
        #: A sentence about many games, in a variant where one says too little.
        self.count = ""
        self.plies: list[int] = []
        self.words = NOTHING

    @property
    def ply(self) -> int | None:
        return self.plies[self.row] if self.plies else None

    def take(self, review: Review) -> None:
        self.plies = review.costliest(self._sides) if review.is_complete else []
        self.row = min(self.row, max(len(self.plies) - 1, 0))

    def follow(self, review: Review | None) -> None:
        self.screen.set_class(self.is_open, "-summary")
        if not (review and self.is_open):
            return
        story = " ".join(filter(None, (how_it_went(review, self._match, self._side), self.count)))
        rows = [line for ply in self.plies for line in self._lines_for(ply, review)]
        heading = "Your costliest moves" if self._side else "The costliest moves"
        if not rows:
            heading = (
                "No move of yours was a mistake." if self._side else "No mistake to try again."
            )
            heading = heading if review.is_complete else "Looking for the costliest moves…"
        self.retitle("How it went", key_hint("enter", "Try again") if rows else NOTHING)
        self.show([*([prose(story), NOTHING] if story else ()), inked(heading, "muted"), *rows])
        self.words = Content(" ").join(rows[2 * self.row :][:2]) or inked(heading)

    def _lines_for(self, ply: int, review: Review) -> list[Content]:
        move, count = review.moves[ply], ordinal(review.game.numbers[ply])
        assert move.reason is not None
        name = f"{count} move{'' if self._side else f', by {move.player}'} "
        row = inked(f"▸ {name}", "on_chip", "cursor") if ply == self.ply else prose(f"  {name}")
        sign = inked(move.sign, *SIGN_COLOURS[move.sign])
        return [row + inked(" ") + sign, inked(f"  {move.reason.kind.label}", "muted")]
