"""A board to play on: a cursor, half a move, and the keys that steer them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.hints import Hint
from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.text import sentence
from tictactoe_tui.words.registry import preview_of
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..drawing.scene import (
    NO_SKETCH,
    WINNING_FRAMES,
    Cursor,
    S,
    Scene,
    Sketch,
    Spot,
    keypad_swap,
    step,
)
from ..sizes import is_small
from .view import BoardView

_FRAME_SECONDS = 0.13
#: More of the line would crowd a board that is being played on.
_GHOSTS_OF_A_HINT = 3


class Board(BoardView, Generic[S], can_focus=True):
    """A variant supplies the methods that raise `NotImplementedError`, and holds no rules.

    Many people press Enter after a move that they type, by when it is the opponent's turn. So the
    board is then guarded: the cursor hides, and the first Enter or Space only brings it back.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "up,k",
            "move(0, -1)",
            "Move",
            key_display="←↑↓→",
            tooltip="move the cursor (or hjkl)",
        ),
        Binding("down,j", "move(0, 1)", show=False),
        Binding("left,h", "move(-1, 0)", show=False),
        Binding("right,l", "move(1, 0)", show=False),
        # What the corners of a keypad send when Num Lock is off.
        Binding("home", "move(-1, -1)", show=False),
        Binding("pageup", "move(1, -1)", show=False),
        Binding("end", "move(-1, 1)", show=False),
        Binding("pagedown", "move(1, 1)", show=False),
        Binding("enter,space", "choose", "Play", key_display="enter", tooltip="play at the cursor"),
        Binding("1", "digit(1)", show=False, key_display="1-9", tooltip="type a move"),
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(2, 10)),
        Binding("escape,u", "take_back", "Cancel", tooltip="take back half a move"),
    ]

    @dataclass(eq=False, repr=False)
    class MoveChosen(Message):
        """A legal move was entered."""

        move: Move

    @dataclass(eq=False, repr=False)
    class MoveRefused(Message):
        """What was entered cannot be played."""

        reason: str

    @dataclass(eq=False, repr=False)
    class Aimed(Message):
        """The cursor has moved, or half a move was made or taken back."""

        #: False if it was only tidied away, so that there is nothing to see.
        is_news: bool

    @dataclass(eq=False, repr=False)
    class AskedAgain(Message):
        """A key or a tap may have been a slip, and acts only if it is repeated."""

        how: str

    def __init__(self, game: Game, context: Context) -> None:
        super().__init__(context.scene_of(game))
        self.game, self._animates = game, context.settings.animation == "on"
        #: If this is false, the cursor is shown only while a move is being chosen.
        self.keeps_cursor = True
        self._waiting, self._is_finished = "", True
        self._timer: Timer | None = None
        #: Where a hint put the cursor, until the player steers it.
        self._hint_cursor: Cursor | None = None
        self._hint: Hint | None = None
        #: Where a tap put the cursor, until it moves or the position changes.
        self._tapped: Cursor | None = None
        self._was_tapped = self._is_guarded = False
        #: Where the cursor waits while the guard hides it.
        self._parked: Cursor | None = None

    # What a variant supplies

    def spots(self, state: S, cursor: Cursor) -> list[Spot]:
        """Where the cursor may rest."""
        raise NotImplementedError

    def home(self, state: S, previous: Cursor | None) -> Cursor:
        """Where the cursor goes when `state` comes up."""
        raise NotImplementedError

    def enter(self, state: S, cursor: Cursor) -> Cursor | Move:
        """A move, not yet checked, or the cursor with half of one. May raise `IllegalMove`."""
        raise NotImplementedError

    def type_digit(self, state: S, cursor: Cursor, square: int) -> Cursor | Move:
        raise NotImplementedError

    def point_at(self, move: Move) -> Cursor:
        """The cursor from which Enter plays `move`."""
        raise NotImplementedError

    def about(self, state: S, cursor: Cursor) -> Remark:
        """What to say where Enter would play no move."""
        return Remark("This cell is taken.")

    def moved(self, state: S, cursor: Cursor, dx: int, dy: int) -> Cursor:
        return cursor._replace(spot=step(cursor.spot, dx, dy, self.spots(state, cursor)))

    def invitation(self, state: S) -> Remark:
        """What to say while the cursor hides."""
        return Remark("Type a move, or choose one with the arrows.")

    def interrupts(self, state: S) -> bool:
        """Whether `state` asks for something other than a move, which nobody may have expected."""
        return False

    def frames(self, before: S, move: Move) -> int:
        """How many steps `move` takes to play out."""
        return WINNING_FRAMES if before.play(move).outcome else 0

    # What a screen sets and asks

    @property
    def shown(self) -> Scene[Any]:
        assert self.scene is not None
        return self.scene

    @property
    def picked(self) -> int | None:
        return self.shown.cursor.picked if self.shown.cursor else None

    def show(self, game: Game, advice: Advice, waiting: str = "", finished: bool = False) -> None:
        """Show `game`. Moves are refused with the sentence `waiting`, or if it is `finished`."""
        old, scene = self.game, self.shown
        self.game, self._waiting = game, waiting
        cursor, is_new = scene.cursor or self._parked, game.state != old.state
        if is_new:
            self._stop_animation()
            self._hint_cursor = self._hint = self._tapped = None
            new = Scene.of(game)
            scene = replace(self.shown, state=new.state, before=new.before, last_move=new.last_move)
            scene = replace(scene, hint=None, played=None, sketch=NO_SKETCH)
            if game.last_move and new.before == old.state:
                if not (cursor and self.aimed_move(old.state, cursor) == game.last_move):
                    cursor = self.point_at(game.last_move)
                scene = replace(scene, frame=self._start_animation(old.state, game.last_move))
            elif abs(game.ply - old.ply) > 3:
                cursor = None
            if old.state in game.states[: game.ply] and self.interrupts(scene.state):
                self._is_guarded = self.keeps_cursor
        self._is_finished = finished or game.state.outcome is not None
        if self._is_finished or (is_new and not self.keeps_cursor):
            cursor = None
        elif is_new or (self.keeps_cursor and not cursor):
            cursor = self.home(scene.state, cursor)
        self._place(replace(scene, verdicts=not advice.is_refused), cursor)

    def lower_the_guard(self) -> None:
        self._is_guarded = False
        if self._parked:
            self._aim(self._parked)

    def show_cursor(self) -> None:
        """Start choosing a move, at the one marked ★ if there is one."""
        if self._refuses_moves():
            return
        hint = self.shown.hint
        self._aim(self.point_at(hint) if hint else self.home(self.shown.state, None))
        self._hint_cursor = self.shown.cursor

    def hide_cursor(self) -> None:
        self.keeps_cursor = False
        self._aim(None)

    def drop_half_a_move(self, is_news: bool = False) -> None:
        if cursor := self.shown.cursor:
            self._aim(Cursor(cursor.spot) if self.keeps_cursor else None, is_news)

    def mark(self, best: Move | None, played: Move | None) -> None:
        """Mark two moves. Unlike a hint, this never moves the cursor from a move being entered."""
        self.scene = replace(self.shown, hint=best, played=played)

    def sketch(self, sketch: Sketch) -> None:
        """Draw the coach's flags, and a line that lasts until the cursor is steered."""
        self.scene = replace(self.shown, sketch=sketch)

    def show_forecast(self, is_shown: bool) -> None:
        self.scene = replace(self.shown, forecast=is_shown)

    def show_ending(self, ended: bool) -> None:
        self.scene = replace(self.shown, ended=ended)

    def show_hint(self, hint: Hint | None) -> None:
        """Draw a new hint's line. The cursor goes to its move, so that Enter plays it."""
        old, hint = (
            self.shown,
            hint if hint and hint.move in self.shown.state.legal_moves() else None,
        )
        if hint == self._hint:
            return
        self._hint, self.scene = hint, replace(old, hint=hint and hint.move)
        if hint and (old.cursor or self._parked):
            self._aim(self.point_at(hint.move))
            self._hint_cursor = self.shown.cursor
        elif old.cursor and old.cursor == self._hint_cursor:
            self.drop_half_a_move()
        self.sketch(Sketch(hint.line[:_GHOSTS_OF_A_HINT], hint.squares) if hint else NO_SKETCH)

    def remark(self) -> Remark | None:
        """What there is to say about the move under the cursor."""
        scene = self.shown
        if self._parked and not self._waiting:
            return self.invitation(scene.state)
        if not (scene.live and scene.cursor):
            return None
        if move := self.aimed_move(scene.state, scene.cursor):
            return preview_of(scene.state, move, scene.verdicts)
        return self.about(scene.state, scene.cursor)

    def aimed_move(self, state: Any, cursor: Cursor) -> Move | None:
        """The legal move that Enter would play."""
        try:
            move = self.enter(state, cursor)
        except IllegalMove:
            return None
        return move if isinstance(move, Move) and move in state.legal_moves() else None

    def moves_under_cursor(self) -> list[Move]:
        """The move that Enter would play, or all those that it would begin."""
        state, cursor = self.shown.state, self.shown.cursor
        if not cursor:
            return []
        cursors = [cursor]
        with suppress(IllegalMove):
            if isinstance(half := self.enter(state, cursor), Cursor):
                cursors = [half._replace(spot=spot) for spot in self.spots(state, half)]
        return [move for aim in cursors if (move := self.aimed_move(state, aim))]

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "take_back":
            return bool(self.picked if self.keeps_cursor else self.shown.cursor)
        return action == "digit" or bool(self.shown.cursor or self._parked)

    def on_key(self, event: events.Key) -> None:
        self._stop_animation()
        # The key stops here, because the screen has meanings for it too, such as a rematch.
        if self._is_guarded and event.key in ("enter", "space"):
            event.stop()
            if self._is_finished:
                self.post_message(self.AskedAgain("Press Enter again to go on."))
            self.lower_the_guard()
        elif self._is_finished and event.key in ("up", "down", "left", "right"):
            self.lower_the_guard()

    def action_move(self, dx: int, dy: int) -> None:
        cursor = self._own_cursor
        for direction in ((dx, 0), (0, dy)):
            if cursor and any(direction):
                cursor = self.moved(self.shown.state, cursor, *direction)
        self._aim(cursor)

    def action_choose(self) -> None:
        self._attempt(self.shown.cursor)

    def action_digit(self, digit: int) -> None:
        self._attempt(self._own_cursor, keypad_swap(digit) if self.shown.keypad else digit)

    def action_take_back(self) -> None:
        self.drop_half_a_move(is_news=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cursor, canvas, (x, y) = self._own_cursor, self.canvas, event.offset - self.corner
        if cursor and event.button == 1 and 0 <= x < canvas.width and 0 <= y < canvas.height:
            self._stop_animation()
            if spot := self.drawing.spot_at(x, y, (canvas.width, canvas.height)):
                self._click(cursor._replace(spot=spot))

    def _click(self, cursor: Cursor) -> None:
        """A finger may miss on a small board, so there the first tap only takes the cursor."""
        if (
            is_small(self.screen)
            and self._tapped != cursor
            and cursor.spot in self.spots(self.shown.state, cursor)
        ):
            self._aim(cursor)
            if self.shown.live and not self._was_tapped:
                self._was_tapped = self.post_message(self.AskedAgain("Tap it again to choose it."))
            self._tapped = cursor
        else:
            self._attempt(cursor)

    @property
    def _own_cursor(self) -> Cursor | None:
        """The cursor without the half move that a hint made, which only Enter should finish."""
        cursor = self.shown.cursor or self._parked
        if not (cursor or self._is_finished):
            return self.home(self.shown.state, None)
        return Cursor(cursor.spot) if cursor and cursor == self._hint_cursor else cursor

    def _place(self, scene: Scene[Any], cursor: Cursor | None) -> None:
        self._parked = cursor if self._is_guarded and cursor and not cursor.picked else None
        cursor = None if self._parked else cursor
        self.scene = replace(scene, cursor=cursor, live=bool(cursor) and not self._waiting)

    def _aim(self, cursor: Cursor | None, is_news: bool = True) -> None:
        could_take_back = self.check_action("take_back", ())
        self._is_guarded &= not is_news
        self._place(replace(self.shown, sketch=Sketch((), self.shown.sketch.squares)), cursor)
        self._hint_cursor = self._tapped = None
        if self.check_action("take_back", ()) != could_take_back:
            self.refresh_bindings()
        self.post_message(self.Aimed(is_news))

    def _refuses_moves(self) -> bool:
        """Return whether moves are refused now, and if so post the reason."""
        if self._waiting or self._is_finished:
            self.post_message(self.MoveRefused(self._waiting or "The game is over."))
        return bool(self._waiting) or self._is_finished

    def _attempt(self, cursor: Cursor | None, square: int | None = None) -> None:
        """Enter at `cursor`, or the digit for `square`. A refusal changes nothing."""
        state, self._is_guarded = self.shown.state, self.keeps_cursor and bool(square)
        self._place(self.shown, self.shown.cursor or self._parked)
        if self._refuses_moves() or not cursor:
            return
        try:
            chosen = self.type_digit(state, cursor, square) if square else self.enter(state, cursor)
            if isinstance(chosen, Move):
                state.play(chosen)
        except IllegalMove as error:
            self.post_message(self.MoveRefused(sentence(str(error))))
            return
        if isinstance(chosen, Move):
            self.post_message(self.MoveChosen(chosen))
        else:
            self._aim(chosen)

    # A move plays out only for show: it is already made, and a key ends it.

    def _start_animation(self, before: Any, move: Move) -> int | None:
        if not self._animates or (steps := self.frames(before, move)) < 2:
            return None
        self._timer = self.set_interval(_FRAME_SECONDS, lambda: self._advance(steps))
        return 1

    def _advance(self, steps: int) -> None:
        if self.shown.frame is None or self.shown.frame + 1 >= steps:
            self._stop_animation()
        else:
            self.scene = replace(self.shown, frame=self.shown.frame + 1)

    def _stop_animation(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer, self.scene = None, replace(self.shown, frame=None)
