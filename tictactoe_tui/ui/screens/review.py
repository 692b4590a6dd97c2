"""A game with every move graded. Each position is shown with the move that was played in it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tictactoe_tui.coach.effects import effect_of
from tictactoe_tui.coach.hints import score_text
from tictactoe_tui.coach.review import (
    Graded,
    describe_accuracy,
    describe_turning_point,
    grade,
    seconds_per_position,
    turning_point,
)
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.games import Player, State
from tictactoe_tui.storage.record import Record

from ..boards.base import Scene, ink_of
from ..canvas import Span, Text, padded, prose
from ..seats import level_of, retried
from ..widgets.charts import evaluation_graph, progress_bar
from ..widgets.game_panels import moves_panel
from ..widgets.key_bar import ENTER, Key, arrows
from ..widgets.panel import Panel, key_hint
from .play import PlayScreen
from .replay import ReplayScreen

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_GRADE_WORDS = {
    "best": "the best move",
    "good": "a good move",
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}


class ReviewScreen(ReplayScreen):
    needs_side = True

    def __init__(self, shell: TicTacToeApp, record: Record) -> None:
        super().__init__(shell, record, from_start=False)
        self._graded: list[Graded] = []
        self._cancelled = False

    @property
    def _complete(self) -> bool:
        return len(self._graded) == len(self.game.line)

    @property
    def _current(self) -> Graded | None:
        return self._graded[self.game.ply] if self.game.ply < len(self._graded) else None

    # Grading

    def consider(self) -> None:
        if not (self._complete or self._cancelled):
            state = self.game.states[len(self._graded)]
            self.think(partial(analyse, state, seconds_per_position(self.game)), self._take)

    def _take(self, verdicts: list[Verdict]) -> None:
        self._graded.append(grade(self.game, len(self._graded), verdicts))
        self.consider()

    def _set_cancelled(self, cancelled: bool) -> None:
        self._cancelled = cancelled
        self.shell.stop_thinking()
        self.consider()

    # Keys

    def keys(self) -> list[Key]:
        working = not (self._complete or self._cancelled)
        return [
            *arrows(lambda dx, dy: self.wheel(dx) if dx else self._seek_error(dy), "←→ Step", 1),
            Key("tab", lambda: self._seek_error(1), "↑↓ Mistakes"),
            *self.step_keys(),
            Key("t", self._seek_turning_point, "t Turning point", spare=3),
            Key(ENTER, self._retry, "enter Retry"),
            *([Key("v", lambda: self._set_cancelled(False))] if self._cancelled else []),
            *([Key("escape", lambda: self._set_cancelled(True), "esc Cancel")] if working else []),
            self.back_key._replace(label="") if working else self.back_key,
            self.copy_key,
            self.rules_key._replace(spare=4),
            self.quit_key,
        ]

    def wheel(self, step: int) -> None:
        # Not `set_game`: the grading goes on whichever position is shown.
        self.game = self.game.at(self.game.ply + step)

    def _seek_error(self, step: int) -> None:
        errors = [index for index, move in enumerate(self._graded) if move.is_error][::step]
        if errors:
            onward = (index for index in errors if (index - self.game.ply) * step > 0)
            self.wheel(next(onward, errors[0]) - self.game.ply)
        else:
            self.say("Nobody made a mistake." if self._complete else "No mistake found so far.")

    def _seek_turning_point(self) -> None:
        if not self._complete:
            self.warn("The turning point is known once every move is graded.")
        elif (index := turning_point(self._graded, self.game)) is None:
            self.say(describe_turning_point(self._graded, self.game))
        else:
            self.wheel(index - self.game.ply)

    def _retry(self) -> None:
        if self.game.state.outcome:
            self.warn("The game is over here. Step back to the move that you want to retry.")
        else:
            record = retried(self.record.with_game(self.game), self.shell.settings)
            self.shell.open(PlayScreen(self.shell, record))

    # Drawing

    def scene(self) -> Scene[State]:
        played, graded = self.game.undone[:1], self._current
        return replace(
            super().scene(),
            cursor=self.board.point_at(played[0]) if played else None,
            played=True,
            hint=graded.best.move if graded and graded.loss else None,
        )

    def heading(self) -> tuple[str, Text]:
        return f"{self.variant.title} · Review", super().heading()[1]

    def headline(self, scene: Scene[State]) -> Text:
        line, graded = super().headline(scene), self._current
        if not self.game.undone:
            return line
        played = f" Played {self.game.undone[0]}"
        if not graded:
            return [line[0], Span(f"{played}, not graded yet.")]
        words = _GRADE_WORDS[graded.grade] if graded.mattered else "as good as any"
        return [
            line[0],
            Span(f"{played}, "),
            Span(f"{words}. ", "orange" if graded.is_error else "good"),
            *([Span(f"★ {graded.best.move}", "accent")] if graded.loss else [Span("It")]),
            *prose(f" {effect_of(scene.state, graded.best.move)}."),
        ]

    def detail(self, scene: Scene[State]) -> Text:
        if self.game.undone or not self._complete:
            return ()
        return prose(describe_turning_point(self._graded, self.game), "accent")

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        game, graded = self.game, self._current
        graph = evaluation_graph(self._graded, len(game.line), width, game.ply)
        change = ""
        if graded:
            scores = dict.fromkeys(map(score_text, (graded.best, graded.played)))
            change = f"{' → '.join(scores)} for {graded.player}"
        signs = [move.sign for move in self._graded]
        return [
            Panel("Evaluation", graph, prose(change, "muted")),
            self._accuracy_panel(width) if self._complete else self._progress_panel(width),
            moves_panel(game.at(game.ply + 1), self.board, (), signs),
        ]

    def _progress_panel(self, width: int) -> Panel:
        bar = progress_bar(len(self._graded), len(self.game.line), width)
        if self._cancelled:
            return Panel("Grading stopped", [bar, key_hint("v", "carries on")])
        return Panel("Grading", [bar, prose("You can browse meanwhile", "muted")])

    def _accuracy_panel(self, width: int) -> Panel:
        lines: list[Text] = []
        for player in Player:
            name = self.record.name(player)
            if level_of(self.record, player) and len(name) > width - 7:
                name = "Computer"
            lines.append(
                [
                    Span(f"{player} ", ink_of(player)),
                    Span(padded(name, width - 7)),
                    Span(describe_accuracy(self._graded, player).rjust(5), "strong"),
                ]
            )
        return Panel("Accuracy", lines)
