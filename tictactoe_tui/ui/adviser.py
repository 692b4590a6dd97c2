"""Hints and live analysis beside a board. Both are off until asked for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tictactoe_tui.coach.hints import explain, score_text
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.games import Player, State
from tictactoe_tui.text import sentence

from .boards.base import Scene
from .canvas import Span, Text, prose, wrapped
from .widgets.charts import evaluation_bar
from .widgets.panel import Panel, key_hint

if TYPE_CHECKING:
    from .screens.board_page import BoardPage

#: Seconds for a first look at a position, and for the one that stands.
_QUICK, _THOROUGH = 0.15, 0.8
_BEST_SHOWN = 3


class Adviser:
    def __init__(self, page: BoardPage) -> None:
        self._page = page
        self._analysing = False
        self.forget()

    def forget(self) -> None:
        """The position has changed."""
        self._verdicts: list[Verdict] = []
        self._settled = self._hint_wanted = False
        self._reason = ""

    @property
    def is_showing(self) -> bool:
        return self._analysing or self._hint_wanted

    def consider(self) -> None:
        page = self._page
        if not self.is_showing or page.game.state.outcome:
            page.shell.stop_thinking()
        elif not self._settled:
            seconds = _QUICK if self._analysing and not self._verdicts else _THOROUGH
            page.think(partial(analyse, page.game.state, seconds), partial(self._take, seconds))
        page.hint = self._verdicts[0].move if self._hint_wanted and self._settled else None
        if page.hint and not page.has_side:
            page.say(f"★ {self._reason}")

    def _take(self, seconds: float, verdicts: list[Verdict]) -> None:
        self._verdicts, self._reason = verdicts, explain(self._page.game.state, verdicts)
        self._settled = seconds == _THOROUGH or all(verdict.proven for verdict in verdicts)
        self.consider()

    def toggle_hint(self) -> None:
        if reason := self._page.why_not_now():
            self._page.warn(sentence(reason))
        else:
            self._hint_wanted = not self._hint_wanted
            self.consider()

    def toggle_analysis(self) -> None:
        if not (self._analysing or self._page.has_side):
            self._page.warn("The analysis needs a wider window.")
            return
        self._analysing = not self._analysing
        if not self._page.why_not_now():
            self.consider()

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        panels = []
        if self._analysing:
            lines = self._analysis(scene, width)
            lines += [[]] * (_BEST_SHOWN + 2 - len(lines))
            panels.append(
                Panel("Analysis", lines, key_hint("a", "Off"), spare=int(self._hint_wanted))
            )
        if self._hint_wanted:
            text = [Span("★ ", "accent"), *prose(self._reason)] if self._settled else _THINKING
            panels.append(Panel("Hint", wrapped(text, width), key_hint("i", "Hide"), "accent"))
        return panels

    def _analysis(self, scene: Scene[State], width: int) -> list[Text]:
        state, verdicts = scene.state, self._verdicts
        if state.outcome:
            return [prose("The game is over.", "muted")]
        if not verdicts:
            return [
                prose("Waiting for your turn.", "muted") if self._page.why_not_now() else _THINKING
            ]
        sign = 1 if state.turn is Player.X else -1
        lines: list[Text] = [evaluation_bar(sign * verdicts[0].score, width)]
        for place, verdict in enumerate(verdicts[:_BEST_SHOWN], 1):
            lines.append(_row(f"{place}.", str(verdict.move), verdict, state.turn, width))
        aimed = self._page.board.moves_within_aim(state, scene.cursor) if scene.cursor else []
        if best := next((verdict for verdict in verdicts if verdict.move in aimed), None):
            what = str(best.move) if len(aimed) == 1 else "at best"
            lines += [[]] * (_BEST_SHOWN + 1 - len(lines))
            lines.append(_row("Here", what, best, state.turn, width))
        return lines


_THINKING = [Span("Thinking…", "muted")]


def _row(label: str, what: str, verdict: Verdict, mover: Player, width: int) -> Text:
    score = score_text(verdict)
    ink = "good" if verdict.score > 0 else "orange" if verdict.score < 0 else "text"
    return [
        Span(f"{label:<5}", "muted"),
        Span(what.ljust(width - 16), "strong"),
        Span(f"{score:>5}", ink),
        *prose(f" for {mover}" * (score != "draw"), "muted"),
    ]
