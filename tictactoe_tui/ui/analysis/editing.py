"""Changes to a study: a comment that is typed, and edits that may have to be asked about."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, Static

from tictactoe_tui.coach.study import Study
from tictactoe_tui.games.history import Game
from tictactoe_tui.text import counted, printable
from tictactoe_tui.words.wording import Remark

from ..prose import prose, remark_line
from ..widgets.form import TextField

COMMENT_LIMIT = 500


class Edit(NamedTuple):
    make: Callable[[], None]
    #: Whether it would change the moves that were played.
    is_of_the_game: bool
    question: str
    loss: str = ""

    @property
    def warning(self) -> str:
        """Why to ask first, if there is a reason to."""
        copy = "The game stays as it was played, and this becomes a study of its own."
        return f"{self.loss} {copy if self.is_of_the_game else ''}".strip()


def promotion(study: Study, game: Game) -> Edit:
    forks = game.forks_taken
    is_of_the_game = not forks or (len(forks) == 1 and forks[0] < len(study.played))
    return Edit(study.promote, is_of_the_game, "Make this the main line?")


def deletion(study: Study, game: Game) -> Edit:
    node, is_of_the_game = game.node, game.moves == study.played[: game.ply]
    rest = f"{counted(node.size - 1, 'move')} after it" if node.children else "its comment"
    loss = f"This deletes {node.move} and {rest}." if node.children or node.comment else ""
    return Edit(partial(study.delete, game.ply), is_of_the_game, "Delete?", loss)


class CommentInput(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Done", key_display="enter")
    ]


class CommentBar(Vertical):
    """Two rows that stand in place of the status while a comment is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Cancel")]

    class Closed(Message):
        pass

    def __init__(self, study: Study) -> None:
        super().__init__(id="commenting")
        self._study, self._prompt = study, Static()
        self._input = CommentInput("", "Type a comment", COMMENT_LIMIT)
        self.is_open, self._ply, self._before = False, 0, ""

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._input)

    def open(self, game: Game) -> None:
        """Begin a comment on the last move of `game`."""
        self._prompt.update(prose(f"Comment on {game.last_move or 'the start'}", "accent"))
        self._before = self._input.value = printable(game.node.comment)
        self._input.cursor_position, self._ply, self.is_open = len(self._before), game.ply, True
        self.screen.add_class("-commenting")
        self.screen.set_focus(self._input)

    def save(self) -> None:
        if self.is_open and self._input.value != self._before:
            self._study.comment(self._ply, self._input.value)

    @on(Input.Submitted)
    @on(Input.Blurred)
    def keep(self) -> None:
        if self.is_open:
            self.save()
            self.action_close()

    def action_close(self) -> None:
        self.is_open = False
        self.screen.remove_class("-commenting")
        self.screen.query_one("Board").focus()
        self.post_message(self.Closed())

    def on_text_field_cut(self, cut: TextField.Cut) -> None:
        self._prompt.update(remark_line(Remark(cut.notice, "warning")))

    def on_unmount(self) -> None:
        # A hang-up or Ctrl+C may come in the middle of a comment.
        self.save()
