"""The rules of a variant, and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.dom import DOMNode
from textual.widgets import Static

from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import DRAWINGS
from ..navigation import OpenRules
from ..prose import inked, prose
from ..screen import BaseScreen
from ..themes import style_of
from ..widgets.bars import KeyBar, TitleBar


class Page(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "scroll_up", show=False),
        Binding("down,j", "scroll_down", "Scroll", key_display="↑↓"),
        Binding("left,h", "page_up", show=False),
        Binding("space,right,l", "page_down", "More", key_display="space"),
        Binding("tab", "keys", "Keys"),
    ]

    def action_keys(self) -> None:
        self.call_after_refresh(self.scroll_to_widget, self.query_one("#keys"), top=True)


class RulesScreen(BaseScreen):
    """The help for the keys is read off the tooltips of bindings. `key_owners` is by heading."""

    CSS_PATH = "rules.tcss"
    AUTO_FOCUS = "Page"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,enter", "back", "Back")
    ]

    def __init__(
        self,
        context: Context,
        request: OpenRules,
        key_owners: Mapping[str, type[DOMNode]],
    ) -> None:
        super().__init__(context)
        variant, tiebreak = request.state.variant, request.state.tiebreak
        self._opens_at_the_keys = request.at_the_keys
        self._wording, self._diagrams = WORDINGS[variant], DRAWINGS[variant].diagrams
        self._house_rule = self._wording.tiebreaks.get(tiebreak or "", "")
        self._key_owners = key_owners

    def compose(self) -> ComposeResult:
        yield TitleBar(f"How to play {self._wording.title}")
        with Page():
            yield VerticalGroup(*self._sections(), id="sections")
            yield VerticalGroup(*self._key_tables(), id="keys")
        if self.context.link:
            yield self.status  # A visitor hears from the server here too.
        yield KeyBar()

    def on_mount(self) -> None:
        if self._opens_at_the_keys:
            self.query_one(Page).action_keys()

    def _sections(self) -> Iterable[HorizontalGroup]:
        for key, rule in self._wording.rules.items():
            words = inked(f"{rule.heading}\n", "accent") + prose(
                rule.text.format(house_rule=self._house_rule)
            )
            parts = [Static(words, classes="words")]
            if diagram := self._diagrams.get(key):
                parts.append(Static(prose("\n".join(diagram), "muted"), classes="diagram"))
            yield HorizontalGroup(*parts, classes="section")

    def _key_tables(self) -> Iterable[Static]:
        for heading, owner in self._key_owners.items():
            table = Table.grid(Column(width=10, style=style_of(self.app, "strong")), Column())
            for binding in explained_bindings(owner):
                first_key = binding.with_key(binding.key.split(",")[0], binding.key_display)
                table.add_row(Text(self.app.get_key_display(first_key)), Text(binding.tooltip))
            yield from (Static(inked(heading, "accent")), Static(table, classes="table"))


def explained_bindings(owner: type[DOMNode]) -> list[Binding]:
    """The bindings that have a tooltip. Its own come first, and replace those it inherits."""
    found: dict[str, Binding] = {}
    for base in owner.__mro__:
        for binding in vars(base).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.tooltip:
                found.setdefault(binding.key, binding)
    return list(found.values())
