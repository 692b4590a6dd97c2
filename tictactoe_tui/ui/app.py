"""The app: the stack of screens, the theme, and the ways out."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual._styles_cache import StylesCache
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from tictactoe_tui.coach.study import Study
from tictactoe_tui.match.actions import PauseClock, ResumeClock
from tictactoe_tui.tables.table import Table

from .context import Context
from .dialogs import UnsavedDialog, YesNoDialog
from .gate import InputGate
from .navigation import Open, Suspend
from .play.cards import Clocks
from .routes import screen_for
from .screen import BaseScreen, uppermost
from .terminal.detect import Terminal
from .terminal.filter import FitToTerminal
from .terminal.input import ascii_key, is_non_latin_letter
from .terminal.output import FrameDiff
from .themes import theme_for

if sys.platform != "win32":
    from .terminal import job

# A moving mouse sends a flood of events, and a window that loses focus still shows its keys.
_IGNORED = (events.MouseMove, events.AppFocus, events.AppBlur)
# Enter typed before the first frame, while the terminal is still cooked, arrives as ctrl+j.
_SAME_KEYS = {"ctrl+j": "enter", "ctrl+h": "backspace"}
_NOT_LATIN = "Your keyboard layout is not Latin. Switch it to use letters."
_KEYS_AT_ANY_SIZE = ("q", "ctrl+c", "ctrl+z")


class TicTacToeApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "leave", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, context: Context, first: Open) -> None:
        self._theme = theme_for(context.settings.theme, context.terminal.colours)
        super().__init__(ansi_color=True)
        # Neither is used, and their widgets would be built for every screen.
        self._disable_tooltips = self._disable_notifications = True
        self.animation_level = "none"
        self.context, self._first = context, first
        self.gate, self.frame_diff = InputGate(self, self._admit, self._answered), FrameDiff()
        #: The games and studies that were still not on disk when the app ended.
        self.unsaved: list[Table | Study] = []
        #: Whether it ended in the middle of a game or a series that `resume` brings back.
        self.left_a_game = False
        self._quit_dialog: Screen[bool] | None = None
        terminal = context.terminal
        self._fitting = [] if terminal == Terminal() else [FitToTerminal(terminal)]
        self.register_theme(self._theme)
        # Assigning it would have the stylesheet parsed a second time.
        self.set_reactive(App.theme, self._theme.name)

    @property
    def current_theme(self) -> Theme:
        """Ours from the very start, so that Textual never works out its own theme's colours."""
        return self._theme

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._fitting

    def on_settings_changed(self) -> None:
        self._theme = theme_for(self.context.settings.theme, self.context.terminal.colours)
        self.register_theme(self._theme)
        self.theme = self._theme.name

    async def on_mount(self) -> None:
        self._first.notice = self.context.profile.settings_notice or self._first.notice
        await self._open(self._first)
        self.run_worker(self.gate.run(), "input")
        self.screen_change_signal.subscribe(self, self._screen_changed)
        self.call_after_refresh(self.context.grader.carry_on)

    def on_resize(self, event: events.Resize) -> None:
        # Even if it is back at its old size, the terminal may have lost some of the picture.
        had_picture = not self.frame_diff.is_blank
        self.frame_diff.forget(event.size)
        if had_picture:
            self.screen.refresh()

    async def on_unmount(self) -> None:
        await self.context.close()

    # Input

    async def _answered(self) -> bool:
        """Wait for what a screen or a server has yet to answer, so that the next key meets it."""
        screen = self.screen if isinstance(self.screen, BaseScreen) else None
        askers = [self.context.link, screen, *self._tables]
        return any([await asker.answered() for asker in askers if asker])

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, _IGNORED) or self.gate.holds(event)):
            await super().on_event(event)

    def _admit(self, event: events.Event) -> events.Event | None:
        if self.return_code is not None:
            return None
        if isinstance(event, events.Key):
            if event.key in _SAME_KEYS:
                event = events.Key(_SAME_KEYS[event.key], None)
            elif (character := event.character) and not self._is_typing(event):
                if is_non_latin_letter(character):
                    # The key goes no further, or the screen would take it as a cue to clear this.
                    uppermost(self).warn(_NOT_LATIN)
                    return None
                if key := ascii_key(character):
                    event = events.Key(key, key)
                elif event.key.isupper():
                    event = events.Key(event.key.lower(), event.key.lower())  # Caps Lock
        if isinstance(self.screen, BaseScreen) and self.screen.is_too_small:
            is_allowed = isinstance(event, events.Key) and event.key in _KEYS_AT_ANY_SIZE
            return event if is_allowed else None
        return event

    def _is_typing(self, event: events.Key) -> bool:
        return bool(self.focused and self.focused.check_consume_key(event.key, event.character))

    # Screens

    def _screen_changed(self, _: object) -> None:
        # This cache would keep the drawn lines of the last 1,024 widgets alive, some 20 MB.
        StylesCache.get_inner_outer.cache_clear()
        # Some fonts spill into the next cell, and only a whole new picture wipes that away.
        self.frame_diff.forget()
        self._keep_a_clock_in_sight()

    def _keep_a_clock_in_sight(self) -> None:
        """A game's clock runs on behind whatever is opened over it."""
        screen, timed = self.screen, [table for table in self._tables if table.match.clock]
        if timed and not screen.query("Clocks"):
            screen.mount(Clocks(timed[-1]))

    @on(Open)
    async def _open(self, request: Open) -> None:
        if not self.context.offers(type(request)):
            return
        screen = screen_for(request, self.context, self.screen)
        screen.opening_notice = request.notice
        if request.alone and len(self.screen_stack) > 1:
            # Before the next screen reads the saved games, which may be before these unmount.
            for table in self._tables:
                table.close()
            while len(self.screen_stack) > 2:
                await self.pop_screen()
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)

    async def on_go_back(self) -> None:
        if len(self.screen_stack) > 2:
            if isinstance(self.screen, BaseScreen) and self.screen.table:
                self.screen.table.close()
            await self.pop_screen()
        else:
            await self._open(self.context.home())

    # Ways out

    @property
    def _tables(self) -> list[Table]:
        return [s.table for s in self.screen_stack if isinstance(s, BaseScreen) and s.table]

    def _save_everything(self) -> list[Table | Study]:
        """Try again whatever has failed to save, and return what still has."""
        works = [s.work for s in self.screen_stack if isinstance(s, BaseScreen) and s.work]
        for work in works:
            work.retry()
        return [work for work in works if work.save_error]

    async def action_quit(self) -> None:
        is_unsaved = self._save_everything()
        why_not = "".join(table.why_not_leave for table in self._tables)
        if not (is_unsaved or why_not):
            self.action_leave()
            return

        if self._quit_dialog not in self.screen_stack:
            self._quit_dialog = (
                UnsavedDialog("Quit?") if is_unsaved else YesNoDialog("Stop hosting?", why_not)
            )
            await self.push_screen(self._quit_dialog, self._leave_if)

    def _leave_if(self, agreed: bool | None) -> None:
        if agreed:
            self.action_leave()

    def action_leave(self, status: int = 0) -> None:
        if self.return_code is not None:
            return
        for table in self._tables:
            table.close(on_purpose=not status)
            goes_on = table.record.is_resumable or table.record.awaits_next_game
            self.left_a_game |= goes_on and bool(table.game_id) and not self.context.link
        self.unsaved = self._save_everything()
        self.exit(return_code=status)

    def action_suspend_process(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            if not (self.context.offers(Suspend) and job.can_be_resumed()):
                return
            running = [t for t in self._tables if t.match.clock and t.match.clock.running]
            for table in running:
                table.send(PauseClock())
            with self.suspend():
                job.stop()
            for table in running:
                table.send(ResumeClock())
