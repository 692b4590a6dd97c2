"""Hints and live analysis beside a board. Both are off until asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.content import Content
from textual.message import Message

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.text import sentence

from ..boards.scene import keypad_swap
from ..context import Context
from ..prose import NOTHING, inked, key_hint, prose
from .panels import Card

if TYPE_CHECKING:
    from tictactoe_tui.engines.base import Verdict

#: Seconds for a first look at a position, and for the one that stands.
_QUICK, _THOROUGH = 0.15, 0.8
_BEST_SHOWN = 3
NO_ADVICE_YET = "Hints and analysis are off until the game ends."
#: For a screen that has an adviser.
ADVICE_KEYS = (
    Binding("i", "hint", "Hint", tooltip="a hint, with its reason"),
    Binding("a", "analysis", show=False, tooltip="live analysis, on or off"),
)


class Adviser(Card):
    @dataclass
    class Hinted(Message):
        """With no move, the hint is withdrawn."""

        move: Move | None
        reason: str = ""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._thinker, self._is_off_limits = context.thinker, context.is_in_a_club_game
        self._is_keypad = context.settings.digits == "keypad"
        self._state: State | None = None
        self._excuse = ""
        self._aimed: Sequence[Move] = ()
        self._verdicts: list[Verdict] = []
        self._reason = ""
        self.analysing = self._hint_wanted = False

    def follow(self, state: State, excuse: str = "") -> None:
        """With an `excuse`, it says that and does not look at the position."""
        if not excuse and self._is_off_limits(state):
            excuse = NO_ADVICE_YET
        if (state, excuse) != (self._state, self._excuse):
            self._state, self._excuse, self._verdicts, self._reason = state, excuse, [], ""
            self._hint_wanted = False
            self._update()

    def aim_at(self, moves: Sequence[Move]) -> None:
        self._aimed = moves
        self._draw()

    def toggle_hint(self) -> str:
        """Returns why it cannot, if it cannot."""
        if not self._excuse:
            self._hint_wanted = not self._hint_wanted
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
        self._hint_wanted = self._hint_wanted and self.screen.has_class("-tall")
        self._update()
        return ""

    def on_resize(self) -> None:
        self._draw()

    def _update(self) -> None:
        self.display = self.analysing or self._hint_wanted
        if self.parent:
            self.parent.set_class(self.display, "-advising")
        self.workers.cancel_node(self)
        if self.display and self._state and not (self._excuse or self._reason):
            self.run_worker(partial(self._analyse, self._state))  # type: ignore[arg-type]
        self._announce()

    async def _analyse(self, state: State) -> None:
        # Imported here, so that a game without advice starts quickly.
        from tictactoe_tui.coach.hints import explain
        from tictactoe_tui.engines.table import analyse
        from tictactoe_tui.engines.thinker import WorkerFailed

        try:
            for seconds in (_QUICK, _THOROUGH) if self.analysing else (_THOROUGH,):
                self._verdicts = await self._thinker().run(partial(analyse, state, seconds))
                self._draw()
                if all(verdict.proven for verdict in self._verdicts):
                    break
        except WorkerFailed as failure:
            self.show([prose(sentence(str(failure)), "orange")])
            return
        self._reason = explain(state, self._verdicts)
        if self._is_keypad:
            digits = (
                keypad_swap(int(sign)) for sign in str(self._verdicts[0].move) if sign.isdigit()
            )
            self._reason += f" On the keypad: {' '.join(map(str, digits))}."
        self._announce()

    def _announce(self) -> None:
        has_hint = self._hint_wanted and self._reason
        self.post_message(self.Hinted(self._verdicts[0].move if has_hint else None, self._reason))
        self._draw()

    def _draw(self) -> None:
        if not self.display:
            return
        thinking = prose(self._excuse or "Thinking…", "muted")
        analysis = self._analysis() if self._verdicts else [thinking]
        analysis += [NOTHING] * (_BEST_SHOWN + 2 - len(analysis))
        if not self._hint_wanted:
            self.retitle("Analysis", key_hint("a", "Off"))
            self.show(analysis)
            return
        hint = inked("★ ", "accent") + prose(self._reason) if self._reason else thinking
        has_room_for_both = self.analysing and self.screen.has_class("-tall")
        self.retitle("Hint", key_hint("i", "Hide"))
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

    def _row(self, label: str, what: str, verdict: Verdict, mover: Player) -> Content:
        from tictactoe_tui.coach.hints import evaluation_text

        return Content.assemble(
            inked(f"{label:<5}", "muted"),
            inked(what.ljust(self.size.width - 16), "strong"),
            prose(f"{evaluation_text(verdict, mover):>11}"),
        )
