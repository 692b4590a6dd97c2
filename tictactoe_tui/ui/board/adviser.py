"""Hints and the engine's lines beside a board. Both are off until asked for."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from textwrap import wrap

from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message

from tictactoe_tui.coach import analysis
from tictactoe_tui.coach.analysis import EngineLine, is_all_book, lines_of
from tictactoe_tui.coach.grades import Grade
from tictactoe_tui.coach.hints import Hint
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.text import sentence

from ..context import Context
from ..drawing.scene import keypad_swap
from ..prose import key_hint, prose
from ..widgets.card import Card
from ..widgets.rows import Piece, Rows, width_of


class EngineLines(Rows):
    """The best lines stay in sight. If the marked one is further down, it takes the last row."""

    class Clicked(Message):
        def __init__(self, line: EngineLine) -> None:
            super().__init__()
            self.line = line

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[EngineLine] = ()
        self._marked: int | None = None
        self._score_for_x, self._note = 0.0, ""

    def show(self, lines: Sequence[EngineLine], marked: int | None, score_for_x: float) -> None:
        self._lines, self._marked, self._score_for_x, self._note = lines, marked, score_for_x, ""
        self.refresh()

    def show_note(self, note: str) -> None:
        """Say why there are no lines."""
        self._note = note
        self.refresh()

    def pieces(self, row: int) -> Sequence[Piece]:
        width, height = self.size
        if self._note:
            return [Piece(f" {line}", "muted") for line in wrap(self._note, 24)[row : row + 1]]
        if not row:
            room = max(width - 6, 0)
            share = round((self._score_for_x + 1) / 2 * room)
            return [Piece(f" X {'█' * share}", "x"), Piece(f"{'░' * (room - share)} O", "o")]
        place = max(row - 1, self._marked or 0) if row == height - 1 else row - 1
        return self._line(place) if place < len(self._lines) else ()

    def _line(self, place: int) -> list[Piece]:
        line, is_marked = self._lines[place], place == self._marked
        value = line.value or "…"
        pieces = [
            Piece("▸" if is_marked else " ", "accent"),
            Piece(f"{value:>6}", {"X": "x", "O": "o"}.get(value[0], "text")),
            Piece(" book" if line.is_book else "", "accent"),
        ]
        pieces += [Piece(f" {m}", "muted" if n else "strong") for n, m in enumerate(line.moves)]
        # Half a move would read as another move.
        while pieces and width_of(pieces) > self.size.width:
            pieces.pop()
        return [piece._replace(target=line) for piece in pieces]

    def choose(self, target: EngineLine) -> None:
        self.post_message(self.Clicked(target))


_THINKING = "Thinking…"
#: In a low window, other panels give way to a hint with more characters than this.
_LONG_HINT = 100


class _HintStep(IntEnum):
    """How much of a hint was asked for."""

    NONE = 0
    IDEA = 1
    MOVE = 2


class Adviser(VerticalGroup):
    """Shows a hint and the engine's lines, with `keys` at the foot of the lines."""

    class Changed(Message):
        """The hint or the engine's lines have changed."""

    def __init__(self, context: Context, keys: Content) -> None:
        super().__init__()
        self._engine, self._is_keypad = context.engine, context.settings.digits == "keypad"
        self._hint_card, self._lines_view, self._keys = Card(id="hint"), EngineLines(), keys
        self.is_engine_on, self._step = False, _HintStep.NONE
        self._state: State | None = None
        #: Why there is no advice on this position, if there is none.
        self.why_not = self._failure = ""
        self._verdicts: dict[State, list[Verdict]] = {}
        #: The positions that the engine has finished with.
        self._hints: dict[State, Hint] = {}
        self._lines: list[EngineLine] = []
        self._aimed: Sequence[Move] = ()
        self._picked: Move | None = None
        #: The rest of the line being stepped through, which a longer look leaves as it is.
        self._followed: tuple[Move, ...] = ()

    def follow(self, state: State, why_not: str = "", line: tuple[Move, ...] = ()) -> None:
        """Turn to `state`. `line` is the rest of an engine line that led here."""
        if (state, why_not) != (self._state, self.why_not):
            self._state, self.why_not, self._followed = state, why_not, line
            self._step, self._picked = _HintStep.NONE, None
            self._restart()

    def toggle_hint(self) -> None:
        """Show the idea, then the move, then neither."""
        self._step = _HintStep((self._step + 1) % len(_HintStep))
        self._restart()

    def toggle_engine(self) -> None:
        # There may be room for only one, so the one that was asked for last shows.
        self.is_engine_on, self._step = not self.is_engine_on, _HintStep.NONE
        self._restart()

    def aim_at(self, moves: Sequence[Move]) -> None:
        """Mark the best of `moves`, which are those under the cursor."""
        self._aimed = moves
        self._show_lines()

    def pick(self, step: int) -> None:
        if self._lines:
            self._picked = self._lines[(self._place_picked + step) % len(self._lines)].moves[0]
            self._show()

    @property
    def picked(self) -> EngineLine | None:
        return self._lines[self._place_picked] if self._lines else None

    @property
    def _place_picked(self) -> int:
        """The pick keeps to its move when a longer look changes the order."""
        return next((n for n, line in enumerate(self._lines) if line.moves[0] == self._picked), 0)

    @property
    def _hint(self) -> Hint | None:
        return self._hints.get(self._state) if self._state and self._step else None

    @property
    def whole_hint(self) -> Hint | None:
        """The hint, once its move has been asked for."""
        return self._hint if self._step is _HintStep.MOVE else None

    @property
    def shows_the_engine(self) -> bool:
        return self.is_engine_on and not self.why_not

    def compared_with(self, move: Move) -> str:
        """How the engine's first line stands to a review's better `move`, where they differ."""
        verdicts = self._verdicts.get(self._state, ()) if self._state and self._lines else ()
        scores = {verdict.move: verdict.score for verdict in verdicts}
        if move not in scores or (first := self._lines[0].moves[0]) == move:
            return ""
        if scores[first] - scores[move] <= Grade.GOOD.most_lost:
            return f"The engine's {first} and ★ {move} are about equal."
        return f"Looking longer, the engine prefers {first} to ★ {move}."

    @property
    def hint_sentences(self) -> list[str]:
        """Return as much of the hint as was asked for, once it is known."""
        if not (hint := self._hint):
            return []
        if self._step is _HintStep.IDEA:
            return [hint.idea]
        digits = [str(keypad_swap(int(sign))) for sign in str(hint.move) if sign.isdigit()]
        keypad = f" On the keypad: {' '.join(digits)}." if self._is_keypad else ""
        return [*filter(None, (f"★ {hint.merit}{keypad}", hint.otherwise))]

    def _restart(self) -> None:
        is_wanted, state = self.is_engine_on or bool(self._step), self._state
        if not (is_wanted or self.display):
            return
        if not self.children:
            self.mount(self._hint_card, self._lines_view)
        self.display, self._failure = is_wanted, ""
        self.screen.update_classes({"-hint": bool(self._step), "-engine": self.is_engine_on})
        self.workers.cancel_node(self)
        if is_wanted and state and not (self.why_not or state in self._hints):
            self.run_worker(partial(self._analyse, state))  # type: ignore[arg-type]
        self._show()

    async def _analyse(self, state: State) -> None:
        seconds = analysis.ANALYSIS_SECONDS if self.is_engine_on else analysis.HINT_SECONDS
        try:
            async for verdicts in analysis.analyse_in_stages(self._engine(), state, seconds):
                self._verdicts[state] = verdicts
                self._show()
            self._hints[state] = await analysis.hint_on(
                self._engine(), state, self._verdicts[state]
            )
        except WorkerFailed as failure:
            self._failure = sentence(str(failure))
        self._show()

    def _show(self) -> None:
        self._lines = []
        if self.is_engine_on and self._state and not self.why_not:
            self._lines = lines_of(self._state, self._verdicts.get(self._state, ()), self._followed)
        then = "Show the move" if self._step is _HintStep.IDEA else "Hide"
        self._hint_card.retitle("Hint", key_hint("i", then))
        said = [*map(prose, self.hint_sentences, ("text", "muted"))]
        self._hint_card.show(said or [prose(self._failure or _THINKING, "muted")])
        self.screen.set_class(sum(map(len, self.hint_sentences)) > _LONG_HINT, "-long-hint")
        self._show_lines()
        self.post_message(self.Changed())

    def _show_lines(self) -> None:
        view, lines, state = self._lines_view, self._lines, self._state
        if not (self.is_engine_on and state):
            return
        if not lines:
            view.retitle("Engine", key_hint("a", "Off"))
            view.show_note(self.why_not or self._failure or _THINKING)
            return

        aimed = (n for n, line in enumerate(lines) if line.moves[0] in self._aimed)
        marked = next(aimed, self._place_picked)
        score = verdicts[0].score if (verdicts := self._verdicts.get(state)) else 0
        source = "Book" if is_all_book(state) else "Engine"
        view.retitle(f"{source} · {marked + 1} of {len(lines)}", self._keys)
        view.show(lines, marked, score if state.turn is Player.X else -score)
