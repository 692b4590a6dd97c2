"""Hints and live analysis beside a board. Both are off until asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.content import Content
from textual.message import Message

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.text import sentence

from ..context import Context
from ..drawing.scene import keypad_swap
from ..prose import NOTHING, inked, key_hint, prose
from ..widgets.card import Card

if TYPE_CHECKING:
    from tictactoe_tui.engines.base import Verdict

#: Seconds for a first look at a position, and for the one that stands.
_QUICK, _THOROUGH = 0.15, 0.8
_BEST_SHOWN = 3
NO_ADVICE_YET = "Hints and analysis are off until the game ends."
#: For a screen that has an adviser.
ADVICE_KEYS = (
    Binding("i", "hint", "Hint", tooltip="a hint: the idea, then the move"),
    Binding("a", "analysis", show=False, tooltip="live analysis, on or off"),
)


class _Hint(IntEnum):
    """How much of a hint was asked for."""

    NONE = 0
    IDEA = 1
    MOVE = 2


class Adviser(Card):
    @dataclass
    class Hinted(Message):
        """With no move, `reason` is the idea. With neither, the hint is withdrawn."""

        move: Move | None
        reason: str = ""

        @property
        def text(self) -> str:
            """For the status line, in a window too narrow for the adviser."""
            return f"★ {self.reason}" if self.move else self.reason

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._engine, self._is_off_limits = context.engine, context.is_in_a_club_game
        self._is_keypad = context.settings.digits == "keypad"
        self._state: State | None = None
        self._excuse = ""
        self._aimed: Sequence[Move] = ()
        self._verdicts: list[Verdict] = []
        self._idea = self._reason = ""
        self.analysing, self._hint = False, _Hint.NONE

    def follow(self, state: State, excuse: str = "") -> None:
        """With an `excuse`, it says that and does not look at the position."""
        if not excuse and self._is_off_limits(state):
            excuse = NO_ADVICE_YET
        if (state, excuse) != (self._state, self._excuse):
            self._state, self._excuse, self._verdicts, self._reason = state, excuse, [], ""
            self._hint = _Hint.NONE
            self._update()

    def aim_at(self, moves: Sequence[Move]) -> None:
        self._aimed = moves
        self._draw()

    def toggle_hint(self) -> str:
        """The idea, then the move, then neither. Returns why it cannot, if it cannot."""
        if not self._excuse:
            self._hint = _Hint((self._hint + 1) % len(_Hint))
            self._update()
        return self._excuse

    def toggle_analysis(self) -> str:
        """Returns why it cannot, if it cannot."""
        if self.screen.has_class("-narrow") and not self.analysing:
            return "The analysis needs a wider window."
        if self._excuse == NO_ADVICE_YET and not self.analysing:
            return NO_ADVICE_YET
        self.analysing = not self.analysing
        # Where there is room for only one, the one that was asked for last shows.
        if not self.screen.has_class("-tall"):
            self._hint = _Hint.NONE
        self._update()
        return ""

    def on_resize(self) -> None:
        self._draw()

    def _update(self) -> None:
        self.display = self.analysing or bool(self._hint)
        if self.parent:
            self.parent.set_class(self.display, "-advising")
        self.workers.cancel_node(self)
        if self.display and self._state and not (self._excuse or self._reason):
            self.run_worker(partial(self._analyse, self._state))  # type: ignore[arg-type]
        self._announce()

    async def _analyse(self, state: State) -> None:
        # Imported here, so that a game without advice starts quickly.
        from tictactoe_tui.coach.hints import explain, idea
        from tictactoe_tui.engines.process import WorkerFailed
        from tictactoe_tui.engines.registry import analyse

        try:
            for seconds in (_QUICK, _THOROUGH) if self.analysing else (_THOROUGH,):
                self._verdicts = await self._engine().run(partial(analyse, state, seconds))
                self._draw()
                if all(verdict.proven for verdict in self._verdicts):
                    break
        except WorkerFailed as failure:
            self.show([prose(sentence(str(failure)), "orange")])
            return
        self._idea, self._reason = idea(state, self._verdicts), explain(state, self._verdicts)
        if self._is_keypad:
            digits = (
                keypad_swap(int(sign)) for sign in str(self._verdicts[0].move) if sign.isdigit()
            )
            self._reason += f" On the keypad: {' '.join(map(str, digits))}."
        self._announce()

    def _announce(self) -> None:
        if self._hint is _Hint.MOVE and self._reason:
            self.post_message(self.Hinted(self._verdicts[0].move, self._reason))
        else:
            self.post_message(self.Hinted(None, self._idea if self._hint and self._reason else ""))
        self._draw()

    def _draw(self) -> None:
        if not self.display:
            return
        thinking = prose(self._excuse or "Thinking…", "muted")
        analysis = self._analysis() if self._verdicts else [thinking]
        analysis += [NOTHING] * (_BEST_SHOWN + 2 - len(analysis))
        # Last, so that it is the first to go where the card is cut short.
        analysis.append(self._best_line())
        if not self._hint:
            self.retitle("Analysis", key_hint("a", "Off"))
            self.show(analysis)
            return
        if self._hint is _Hint.IDEA:
            hint, then = prose(self._idea), "Show the move"
        else:
            hint, then = inked("★ ", "accent") + prose(self._reason), "Hide"
        hint = hint if self._reason else thinking
        has_room_for_both = self.analysing and self.screen.has_class("-tall")
        self.retitle("Hint", key_hint("i", then))
        self.show([hint, NOTHING, *analysis] if has_room_for_both else [hint])

    def _analysis(self) -> list[Content]:
        assert self._state is not None
        verdicts, mover = self._verdicts, self._state.turn
        for_x = verdicts[0].score if mover is Player.X else -verdicts[0].score
        room = max(self.size.width - 4, 0)
        share = round((for_x + 1) / 2 * room)
        lines = [inked(f"X {'█' * share}", "x") + inked(f"{'░' * (room - share)} O", "o")]
        for place, verdict in enumerate(verdicts[:_BEST_SHOWN], 1):
            lines.append(self._row(f"{place}.", str(verdict.move), verdict, mover))
        if best := next((verdict for verdict in verdicts if verdict.move in self._aimed), None):
            lines += [NOTHING] * (_BEST_SHOWN + 1 - len(lines))
            what = str(best.move) if len(self._aimed) == 1 else "at best"
            lines.append(self._row("Here", what, best, mover))
        return lines

    def _best_line(self) -> Content:
        """As many whole moves as fit on one row."""
        moves = [*map(str, self._verdicts[0].line)] if self._verdicts else []
        while moves and len(" ".join(moves)) > self.size.width - 5:
            moves.pop()
        return inked("Line ", "muted") + prose(" ".join(moves)) if len(moves) > 1 else NOTHING

    def _row(self, label: str, what: str, verdict: Verdict, mover: Player) -> Content:
        from tictactoe_tui.coach.hints import evaluation_text

        return Content.assemble(
            inked(f"{label:<5}", "muted"),
            inked(what.ljust(self.size.width - 16), "strong"),
            prose(f"{evaluation_text(verdict, mover):>11}"),
        )
