"""A teaching game, where the coach has a card beside the board and draws on it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tictactoe_tui.tables.table import Table
from tictactoe_tui.tables.teaching import TeachingTable
from tictactoe_tui.words.status import match_status
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..drawing.scene import NO_SKETCH, Sketch
from ..prose import NOTHING, inked, key_hint, prose
from ..widgets.card import Card
from .screen import PlayScreen

_QUESTION = "u takes it back, and Enter keeps it."
_WATCHING = "I will stop you if you make a real mistake."
_GHOSTS_OF_A_WARNING = 3


class TeachingScreen(PlayScreen):
    CSS_PATH = "teaching.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_game", "Next game", key_display="enter"),
        Binding("enter", "let_stand", "Keep", key_display="enter"),
    ]

    table: TeachingTable

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context, table)
        self._card, self._is_sketched = Card(id="coach"), False

    def panels(self) -> Iterator[Widget]:
        players, *others = super().panels()
        yield from (players, self._card, *others)

    @property
    def _is_held(self) -> bool:
        return self.table.is_held and bool(self.match.mover)

    def show_board(self) -> None:
        comment, game = self.table.comment, self.match.game
        if comment and self._is_held:
            self.board.show(game, self.advice_on(game), _QUESTION, finished=True)
            played = game.moves[self.table.comment_ply :]
            rest = comment.line[len(played) :] if comment.line[: len(played)] == played else ()
            self.board.sketch(Sketch(rest[:_GHOSTS_OF_A_WARNING], comment.squares))
        else:
            super().show_board()
            if self._is_sketched:
                self.board.sketch(NO_SKETCH)
        self._is_sketched = self._is_held
        self._show_the_comment()

    def _show_the_comment(self) -> None:
        comment = self.table.comment
        is_warning = bool(comment and comment.is_warning)
        self._card.set_classes("-warning" if is_warning else "-praise" if comment else "")
        has_words = bool(self.match.mover and (comment or self.match.game.ply < 2))
        self.update_classes({"-coaching": has_words, "-held": self._is_held})
        if not comment:
            self._card.retitle("Coach")
            self._card.show([inked(_WATCHING, "muted")])
            return
        keys = key_hint("u", "Take back") if self._is_held else NOTHING
        self._card.retitle(f"{'!' if is_warning else '✓'} {comment.heading}", keys)
        self._card.show([*map(prose, comment.sentences)])

    def show_status(self) -> None:
        comment, status = self.table.comment, match_status(self.match)
        if comment and self._is_held:
            self.status.show(
                status, Remark(_QUESTION), inked(f"Wait: {comment.heading}.", "accent")
            )
        else:
            super().show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._is_held if action == "let_stand" else super().check_action(action, parameters)

    @property
    def key_labels(self) -> dict[str, str]:
        # The narrowest bar has room only for the two answers and the reason.
        held = dict.fromkeys(("hint", "new", "end", "rules", "leave"), "") | {"swap": "Why"}
        return super().key_labels | (held if self._is_held else {})

    def action_hint(self) -> None:
        if self._is_held:
            self.warn(_QUESTION)
        else:
            super().action_hint()

    def action_let_stand(self) -> None:
        self.table.let_stand()
