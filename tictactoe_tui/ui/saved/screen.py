"""The list of saved games and studies."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path, PurePath
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, Label

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.listing import STATUSES, Filter, GameSummary, by_series, tally
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.text import cause, counted
from tictactoe_tui.words.wording import Remark

from ..board.view import BoardView
from ..context import Context
from ..navigation import OpenAnalysis, OpenTable, Tool
from ..prose import inked, key_hint, score_line
from ..screen import BaseScreen
from ..terminal.glyphs import fitted
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import NameInput
from .game_list import GameList


class Filters(HorizontalGroup):
    """The row of filters. Its screen passes on the keys that its labels show."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,down,tab", "finish", "Done", key_display="enter"),
        Binding("escape", "clear", "Clear"),
    ]

    class Changed(Message):
        pass

    class Finished(Message):
        """The player has finished typing a name."""

    def __init__(self) -> None:
        super().__init__()
        self.value = Filter()
        self._variant, self._status = Button(compact=True), Button(compact=True)
        self._variant.can_focus = self._status.can_focus = False
        self._player = NameInput("", "name")

    def compose(self) -> ComposeResult:
        yield self._variant
        yield self._status
        yield Label(inked("/ ", "accent"))
        yield self._player

    def on_mount(self) -> None:
        self._label()

    def next_variant(self) -> None:
        self._set(self.value._replace(variant=_after(self.value.variant, ("", *VARIANTS))))

    def next_status(self) -> None:
        self._set(self.value._replace(status=_after(self.value.status, ("", *STATUSES))))

    def ask_for_a_name(self) -> None:
        self.screen.set_focus(self._player)

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        if pressed.button is self._variant:
            self.next_variant()
        else:
            self.next_status()

    def on_input_changed(self) -> None:
        self._set(self.value._replace(player=self._player.value))

    def action_finish(self) -> None:
        self.post_message(self.Finished())

    def action_clear(self) -> None:
        self._player.value = ""
        self.action_finish()

    def _set(self, value: Filter) -> None:
        if value != self.value:
            self.value = value
            self._label()
            self.post_message(self.Changed())

    def _label(self) -> None:
        variant, status, _ = self.value
        self._variant.label = key_hint("g", variant.capitalize() or "Any game")
        self._status.label = key_hint("o", status[:1].upper() + status[1:] or "Any outcome")


def _after(value: str, values: tuple[str, ...]) -> str:
    return values[(values.index(value) + 1) % len(values)]


class SavedGamesScreen(BaseScreen):
    CSS_PATH: ClassVar[list[str | PurePath]] = ["../widgets/form.tcss", "saved.tcss"]
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "open", "Resume", key_display="enter"),
        Binding("v,s", "analyse", "Analyse"),
        Binding("d,delete", "delete", "Delete"),
        Binding("g", "filter_by_variant", show=False),
        Binding("o", "filter_by_status", show=False),
        Binding("slash", "filter_by_player", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._games, self._title = context.profile.games, TitleBar("Saved games")
        self._list, self._filters = GameList(self._games.owner), Filters()
        self._preview = BoardView()
        #: The games of each series, by the path of its latest, and the one that is open.
        self._series: dict[str, list[GameSummary]] = {}
        self._open_series = ""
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
        fitting, count = self._filters.value.applied_to(self._entries), len(self._entries)
        # A filter on the outcome asks about single games.
        groups = [] if self._filters.value.status else by_series(fitting)
        self._series = {games[-1].path: games for games in groups if len(games) > 1}
        earlier = {game.path for games in self._series.values() for game in games[:-1]}
        inside = self._series.get(self._open_series)
        self._list.series = () if inside else self._series
        if_empty = "No game fits these filters." if count else "No games yet. Play one!"
        shown = inside or [entry for entry in fitting if entry.path not in earlier]
        self._list.show(shown, if_empty, keep_place)
        part = "" if len(fitting) == count else f"{len(fitting):,} of "
        studies = sum(entry.is_study for entry in self._entries)
        also = f" and {studies:,} {'study' if studies == 1 else 'studies'}" if studies else ""
        tallied = part + counted(count - studies, "game") + also
        self._title.show(inked("the games of one series" if inside else tallied, "muted"))

    @property
    def _chosen_games(self) -> list[GameSummary]:
        """The games that the chosen row stands for."""
        if not (entry := self._list.chosen):
            return []
        return self._series[entry.path] if entry.path in self._list.series else [entry]

    def action_back(self) -> None:
        if self._open_series not in self._series:
            super().action_back()
            return
        self._list.action_to_end(1)
        self._open_series = ""
        self._show_list()

    def on_filters_changed(self) -> None:
        self._open_series = ""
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
            score_line(entry.x, entry.o, score),
            inked("\nYour comments and variations open with it." if has_study else "", "accent"),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("back", "quit") or action.startswith("filter"):
            return True
        return self._list.chosen is not None

    @property
    def key_labels(self) -> dict[str, str]:
        entry = self._list.chosen
        if len(self._chosen_games) > 1:
            return {"open": "Its games"}
        return {} if entry and entry.resumable else {"open": "Analyse", "analyse": ""}

    def on_game_list_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        entry = self._list.chosen
        if entry and len(self._chosen_games) > 1:
            self._open_series = entry.path
            self._show_list()
        elif entry and not entry.is_study and (loaded := self._load()) and loaded[0].is_resumable:
            self.post_message(OpenTable(self.context.table_for(*loaded), alone=True))
        else:
            self.action_analyse()

    def action_analyse(self) -> None:
        if not ((entry := self._list.chosen) and (loaded := self._load())):
            return
        if entry.is_study:
            file = self._studies.named(Path(entry.path).stem)
            self.post_message(
                OpenAnalysis(loaded[0], None, Tool.ENGINE, None, file, is_a_game=False)
            )
        else:
            table = self.context.table_for(*loaded)
            self.post_message(OpenAnalysis(loaded[0], None, Tool.SUMMARY, table))

    def action_delete(self) -> None:
        if not (entry := self._list.chosen):
            return
        what = f"{fitted(entry.x, 24)} against {fitted(entry.o, 24)}"
        if entry.problem:
            what = fitted(os.path.basename(entry.path), 60)
        elif entry.is_study:
            what = f"A study of {entry.variant.capitalize()}"
        games = self._chosen_games
        question = f"Delete this {'study' if entry.is_study else 'game'}?"
        if len(games) > 1:
            question = f"Delete all {len(games)} games of this series?"
        has_study = any(self._studies.exists(game_id(g.path)) for g in games if not g.is_study)
        also = " Your comments and variations go with it." if has_study else ""
        text = f"{what}, {entry.when}.{also} This cannot be undone."
        self.ask(question, text, lambda: self._delete(games))

    def _delete(self, entries: list[GameSummary]) -> None:
        was_current = self._listed_at == self._last_change
        try:
            for entry in entries:
                self._delete_one(entry)
        except OSError as error:
            self.warn(f"Not deleted: {cause(error)}.")
        if was_current:
            self._listed_at = self._last_change
        self._show_list()

    def _delete_one(self, entry: GameSummary) -> None:
        path = Path(entry.path)
        others = [other for other in self._entries if other.path != entry.path]
        if entry.is_study:
            path.unlink(missing_ok=True)
        else:
            self._games.delete(path)
            # What was added to a game goes with it, unless a copy of the game is left.
            if game_id(path) not in (game_id(other.path) for other in others):
                self._studies.named(game_id(path)).delete()
        self._entries = others

    def _load(self) -> tuple[Record, SaveFile] | None:
        if not (entry := self._list.chosen):
            return None
        try:
            return self._games.open(Path(entry.path))
        except Unreadable as error:
            entry.problem, entry.result = str(error), ""
            self._show_list()
            return None
