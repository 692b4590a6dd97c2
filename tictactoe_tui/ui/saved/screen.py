"""The list of saved games and studies."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path, PurePath
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content

from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.listing import GameSummary, tally
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.text import cause, counted
from tictactoe_tui.words.wording import Remark

from ..board.view import BoardView
from ..context import Context
from ..navigation import OpenAnalysis, OpenTable, Tool
from ..prose import inked
from ..screen import BaseScreen
from ..terminal.glyphs import fitted
from ..widgets.bars import KeyBar, TitleBar
from .filters import Filters
from .game_list import GameList


class SavedGamesScreen(BaseScreen):
    CSS_PATH: ClassVar[list[str | PurePath]] = ["../widgets/form.tcss", "saved.tcss"]
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "open", "Resume", key_display="enter"),
        Binding("s", "study", "Study"),
        Binding("v", "review", "Review"),
        Binding("d,delete", "delete", "Delete"),
        Binding("g", "filter_by_variant", show=False),
        Binding("o", "filter_by_status", show=False),
        Binding("slash", "filter_by_player", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._games, self._title = context.profile.games, TitleBar("Saved games")
        self._list, self._filters, self._preview = GameList(), Filters(), BoardView()
        self._studies = context.profile.studies
        self._entries: list[GameSummary] = []
        self._listed_at: tuple[int, int] | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._filters
        with Horizontal(id="shelf"):
            yield self._list
            yield self._preview
        yield self.status
        yield KeyBar()

    @property
    def _last_change(self) -> tuple[int, int]:
        return self._games.last_change(), self._studies.last_change()

    def on_screen_resume(self) -> None:
        # The list may be long, so it is read again only if something has been saved since.
        if (changed_at := self._last_change) != self._listed_at:
            try:
                games = self._games.entries()
            except Unreadable as error:
                self.warn(f"The saved games cannot be listed: {error}.")
            else:
                every = [*games, *self._studies.summaries(games)]
                self._entries = sorted(every, key=lambda entry: entry.modified, reverse=True)
                self._listed_at = changed_at
            self._show_list()

    def _show_list(self, keep_place: bool = True) -> None:
        shown, count = self._filters.value.applied_to(self._entries), len(self._entries)
        if_empty = "No game fits these filters." if count else "No games yet. Play one!"
        self._list.show(shown, if_empty, keep_place)
        part = "" if len(shown) == count else f"{len(shown):,} of "
        studies = sum(entry.is_study for entry in self._entries)
        also = f" and {studies:,} {'study' if studies == 1 else 'studies'}" if studies else ""
        self._title.show(inked(part + counted(count - studies, "game") + also, "muted"))

    def on_filters_changed(self) -> None:
        self._show_list(keep_place=False)

    def on_filters_finished(self) -> None:
        self.set_focus(self._list)

    def action_filter_by_variant(self) -> None:
        self._filters.next_variant()

    def action_filter_by_status(self) -> None:
        self._filters.next_status()

    def action_filter_by_player(self) -> None:
        self._filters.ask_for_a_name()

    def on_game_list_highlighted(self) -> None:
        self._preview.scene = None
        if (entry := self._list.chosen) and not entry.problem and (loaded := self._load()):
            match = loaded[0].match
            self._preview.scene = replace(self.context.scene_of(match.game), ended=not match.mover)
        self.status.show(None, self._about(self._list.chosen) if self._list.chosen else None)
        self.refresh_bindings()

    def _about(self, entry: GameSummary) -> Remark | Content:
        if entry.problem:
            name = fitted(os.path.basename(entry.path), 40)
            return Remark(f"{name} is left as it is: {entry.problem}.", "warning")
        if entry.is_study:
            return Remark("A study from the analysis board. It counts in no results.")
        if entry.members and entry.status == "unfinished":
            return Remark("It goes on where it is hosted. For yours, choose Play a friend.")
        score = tally(self._entries, entry.x, entry.o)
        has_study = self._studies.exists(game_id(entry.path))
        return Content.assemble(
            inked("All their games: ", "muted"),
            inked(fitted(entry.x, 20)),
            inked(f" {score.x} – {score.o} ", "accent"),
            inked(fitted(entry.o, 20)),
            inked(f" · {score.drawn} drawn", "muted"),
            inked("\nYour comments and variations open with it." if has_study else "", "accent"),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("back", "quit") or action.startswith("filter"):
            return True
        return self._list.chosen is not None

    @property
    def key_labels(self) -> dict[str, str]:
        entry = self._list.chosen
        return {} if entry and entry.resumable else {"open": "Open"}

    def on_game_list_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        entry = self._list.chosen
        if entry and not entry.is_study and (loaded := self._load()) and loaded[0].is_resumable:
            self.post_message(OpenTable(self.context.table_for(*loaded), alone=True))
        else:
            self._analyse(0, Tool.NONE)

    def action_study(self) -> None:
        self._analyse(None, Tool.ENGINE)

    def action_review(self) -> None:
        self._analyse(None, Tool.REVIEW)

    def _analyse(self, ply: int | None, tool: Tool) -> None:
        if not ((entry := self._list.chosen) and (loaded := self._load())):
            return
        if entry.is_study:
            file = self._studies.named(Path(entry.path).stem)
            self.post_message(OpenAnalysis(loaded[0], None, tool, file=file, is_a_game=False))
        else:
            self.post_message(OpenAnalysis(loaded[0], ply, tool, self.context.table_for(*loaded)))

    def action_delete(self) -> None:
        if not (entry := self._list.chosen):
            return
        what = f"{fitted(entry.x, 24)} against {fitted(entry.o, 24)}"
        if entry.problem:
            what = fitted(os.path.basename(entry.path), 60)
        elif entry.is_study:
            what = f"A study of {entry.variant.capitalize()}"
        question = f"Delete this {'study' if entry.is_study else 'game'}?"
        has_study = not entry.is_study and self._studies.exists(game_id(entry.path))
        also = " Your comments and variations go with it." if has_study else ""
        text = f"{what}, {entry.when}.{also} This cannot be undone."
        self.ask(question, text, lambda: self._delete(entry))

    def _delete(self, entry: GameSummary) -> None:
        was_current, path = self._listed_at == self._last_change, Path(entry.path)
        others = [other for other in self._entries if other.path != entry.path]
        try:
            if entry.is_study:
                path.unlink(missing_ok=True)
            else:
                self._games.delete(path)
                # What was added to a game goes with it, unless a copy of the game is left.
                if game_id(path) not in (game_id(other.path) for other in others):
                    self._studies.named(game_id(path)).delete()
        except OSError as error:
            self.warn(f"Not deleted: {cause(error)}.")
            return
        if was_current:
            self._listed_at = self._last_change
        self._entries = others
        self._show_list()

    def _load(self) -> tuple[Record, SaveFile] | None:
        if not (entry := self._list.chosen):
            return None
        try:
            return self._games.open(Path(entry.path))
        except Unreadable as error:
            entry.problem, entry.result = str(error), ""
            self._show_list()
            return None
