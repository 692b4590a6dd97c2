"""A game being played. It sends actions to the table, and shows what the table announces."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, OfferKind, Termination
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Acted, Event, Notice, Table
from tictactoe_tui.words import ending
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import (
    COMPUTER_IS_THINKING,
    match_status,
    name_of,
    series_label,
    series_result,
)
from tictactoe_tui.words.wording import Remark

from ..board.adviser import ADVICE_KEYS, NO_ADVICE_YET, Adviser
from ..board.board import Board
from ..board.panels import SidePanel
from ..board.registry import VIEWS
from ..context import Context
from ..navigation import OpenInvite, OpenReplay, OpenReview, OpenRules, OpenStudy
from ..prose import inked, prose
from ..screen import COPY_KEY, RULES_KEY, STUDY_KEY, BaseScreen
from ..terminal.glyphs import fitted
from ..widgets.bars import KeyBar, TitleBar
from .move_list import MoveList
from .players import Clocks, Players

if TYPE_CHECKING:
    from ..dialogs import Ending
    from .presence import RemoteStage

_FOR_PLAYERS = ("next_game", "undo", "redo", "new", "end")


class PlayScreen(BaseScreen):
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_game", "Next game", key_display="enter"),
        Binding("v", "review", "Review", tooltip="review a finished game, move by move"),
        STUDY_KEY,
        Binding("u", "undo", "Undo", tooltip="undo, or ask a remote opponent for a takeback"),
        Binding("r", "redo", "Redo", tooltip="redo"),
        *ADVICE_KEYS,
        COPY_KEY,
        Binding(
            "left_square_bracket",
            "scroll_moves(-1)",
            show=False,
            key_display="[ ]",
            tooltip="scroll the list of moves",
        ),
        Binding("right_square_bracket", "scroll_moves(1)", show=False),
        Binding("n", "new", "New", tooltip="start a new game between the same players"),
        Binding("e", "end", "End", tooltip="end this game: stop, resign or draw"),
        Binding("escape", "leave", "Menu", tooltip="go to the menu; Resume brings the game back"),
        RULES_KEY,
    ]
    table: Table

    def __init__(self, context: Context, table: Table) -> None:
        variant = table.match.game.state.variant
        self._view, self._title = VIEWS[variant], TitleBar(WORDINGS[variant].title)
        self.board = self._view.board(table.match.game, context)
        width, height = self.board.drawing.sizes[0]
        super().__init__(context, Size(width, height + 2))
        self.table, self._side = table, SidePanel(self.board)
        self._moves, self._adviser = MoveList(), Adviser(context)
        self._last_offer = OfferKind.DRAW
        #: Whether the notice on show is out of date as soon as anyone acts.
        self._notice_lapses = False
        self._remote: RemoteStage | None = None
        if table.presence:
            from . import presence

            self._remote = presence.RemoteStage(self, table)
        self.set_class(bool(table.match.clock), "-timed", update=False)

    def compose(self) -> ComposeResult:
        yield self._title
        with self._remote or Horizontal(id="stage"):
            yield self.board
            with self._side:
                yield Players(self.match)
                if self._remote:
                    yield self._remote.panel
                yield from (panel() for panel in self._view.panels)
                yield self._moves
                yield self._adviser
                yield self._view.legend()
        if self.match.clock:
            yield Clocks(self.match)
        yield self.status
        yield KeyBar()

    @property
    def match(self) -> Match:
        return self.table.match

    def on_mount(self) -> None:
        self.table.subscribe(self._hear)
        self.table.open()
        self._show_match()
        if (presence := self.table.presence) and presence.invite and presence.vacant:
            self.post_message(OpenInvite(self.table))

    def on_unmount(self) -> None:
        self.table.unsubscribe(self._hear)
        self.table.close()

    # From the table to the widgets

    def _hear(self, event: Event) -> None:
        # A notice must not hide what a remote opponent does next, such as make an offer.
        if self._notice_lapses or (self._remote and isinstance(event, Acted)):
            self.status.announce(None)
        self._notice_lapses = False
        match event:
            case Notice(text):
                self.warn(text)
            case Acted(player, do.Decline()) if not self.table.is_ours(player):
                self.warn(f"{name_of(self.match, player)} declines the {self._last_offer}.")
        self._show_match()

    def on_remote_stage_claimable(self) -> None:
        self._show_match()

    def _show_match(self) -> None:
        match, mover = self.match, self.match.mover
        self._last_offer = match.offer.kind if match.offer else self._last_offer
        is_theirs = mover is not None and not self.table.is_ours(mover)
        waiting = COMPUTER_IS_THINKING
        if self._remote:
            self._remote.follow()
            waiting = "You are only watching." if self._is_watching else "It is not your turn."
        self.board.show(match.game, waiting if is_theirs else "", finished=not mover)
        self.board.show_ending(not mover)
        self._title.show(self._aside())
        for players in self.query(Players):
            players.show_match(match)
        self._moves.show(match.game)
        self._moves.advertise(analysis=not self._remote)
        excuse = "Waiting for your turn." if is_theirs else "" if mover else "The game is over."
        self._adviser.follow(match.game.state, self._no_advice or excuse)
        self._side.set_class(not mover, "-over")
        self.refresh_bindings()
        self.on_board_aimed()

    @property
    def _no_advice(self) -> str:
        return NO_ADVICE_YET if self._remote and self.match.mover else ""

    @property
    def _is_watching(self) -> bool:
        return not any(map(self.table.is_ours, Player)) and self._remote is not None

    def on_board_aimed(self) -> None:
        status = match_status(self.match, self.board.picked)
        if self._remote and (trouble := self._remote.presence.trouble):
            # In place of the first line's sentence, since it may need both lines.
            self.status.show(status, None, inked(f"! {trouble}", "orange"))
        else:
            self.status.show(status, self._detail())
        if self._adviser.analysing:
            self._adviser.aim_at(self.board.moves_within_aim())
            self._own_up_to_advice()

    def _own_up_to_advice(self) -> None:
        if self.table.record.is_unaided and self.match.mover:
            self.table.send(do.TakeAdvice())

    def _aside(self) -> Content:
        match, score = self.match, self.match.score
        parts = [inked(label, "muted")] if (label := series_label(match)) else []
        if any(score):
            x, o = (inked(fitted(match.seat(player).name, 19)) for player in Player)
            drawn = inked(f" · {score.drawn} drawn" if score.drawn else "", "muted")
            parts.append(x + inked(f" {score.x} – {score.o} ", "accent") + o + drawn)
        elif tiebreak := match.game.state.tiebreak:
            parts.append(inked(f"tiebreak: {tiebreak}", "muted"))
        if self.table.save_error:
            parts.append(inked("not saved", "orange"))
        return inked(" · ", "muted").join(parts)

    def _detail(self) -> Remark | Content | None:
        match = self.match
        if self._remote and (about_presence := self._remote.detail()):
            return about_presence
        if won := series_result(match):
            return inked(f"★ {won} ", "accent") + prose("Enter starts another.", "muted")
        if match.result:
            onward = "the next game" if match.series.best_of else "a rematch"
            verb = "offers" if self._remote else "starts"
            return Remark(f"Enter {verb} {onward} with sides swapped; v reviews this game.")
        if match.offer:
            asked = name_of(match, match.offer.by.opponent)
            return inked(f"● {asked} is weighing your offer of a draw…", "accent")
        if match.mover and not self.table.is_ours(match.mover):
            return inked(f"● {name_of(match, match.mover)} is thinking…", "accent")
        return self.board.remark()

    def on_adviser_hinted(self, hint: Adviser.Hinted) -> None:
        self.board.show_hint(hint.move)
        if hint.text and self.has_class("-narrow"):
            self.say(hint.text)

    # From the keys to the table

    def on_key(self) -> None:
        self.table.retry()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.status.announce(None)
        self.table.send(do.Play(chosen.move))

    def on_board_refused(self, refused: Board.Refused) -> None:
        self.warn(refused.reason)
        self._notice_lapses = self.match.mover is not None and not self.board.shown.live

    def on_move_list_picked(self, picked: MoveList.Picked) -> None:
        if picked.ply <= self.match.game.ply:
            is_rated = self.table.record.is_unaided and self.match.mover
            no_advice = "There is no advice here in a rated game." if is_rated else self._no_advice
            self.post_message(OpenReplay(self.table.record, picked.ply, True, no_advice))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _FOR_PLAYERS and (self._is_watching or (self._remote and self.match.stopped)):
            return False
        return action not in ("next_game", "study") or bool(self.match.result)

    @property
    def key_labels(self) -> dict[str, str]:
        """A key that is left out still says why it does nothing."""
        match, is_remote, has_a_home = self.match, bool(self._remote), self.context.has_a_home
        is_over = bool(match.result)
        is_flagged = match.decided is not None and match.decided.termination is Termination.TIME
        is_shown = {
            "choose": not self._is_watching,
            "collapse": not self._is_watching,
            "review": is_over,
            "undo": not (is_flagged or (is_remote and is_over)),
            "redo": bool(match.game.undone) and not is_over,
            "hint": not (is_over or is_remote),
            "end": not is_over,
            "new": not is_over,
            "leave": has_a_home,
        }
        leads_to_the_menu = self in self.app.screen_stack[:2] and not self.context.link
        return {
            "next_game": "Next game" if match.series_goes_on else "Rematch",
            "undo": "Takeback" if is_remote else "Undo",
            "leave": "Menu" if leads_to_the_menu else "Back",
        } | {action: "" for action, shown in is_shown.items() if not shown}

    def action_undo(self) -> None:
        self.table.send(do.Undo())

    def action_redo(self) -> None:
        self.table.send(do.Redo())

    def action_hint(self) -> None:
        if excuse := self._adviser.toggle_hint():
            self.warn(excuse)
        else:
            self._own_up_to_advice()

    def action_study(self) -> None:
        self.post_message(OpenStudy(self.table.record))

    def action_analysis(self) -> None:
        self.warn(self._adviser.toggle_analysis())
        self.on_board_aimed()

    def action_copy(self) -> None:
        self.copy_record(self.table.record)

    def action_scroll_moves(self, pages: int) -> None:
        self._moves.scroll_relative(y=pages * max(self._moves.size.height - 1, 1), animate=False)

    def action_review(self) -> None:
        if self.match.result:
            self.post_message(OpenReview(self.table.record))
        else:
            instead = "" if self._remote else " Until then, a shows the analysis."
            self.warn(f"A review comes when the game is over.{instead}")

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.match.game.state))

    # Leaving a game

    def action_leave(self) -> None:
        from ..dialogs import YesNoDialog

        presence = self.table.presence
        if not self.context.has_a_home:
            self.say("q leaves. The game is kept, and the same ssh line brings you back.")
        elif presence and presence.invite and len(presence.present) == 2:
            text = "Your friend is disconnected too. Play a friend brings the game back."
            dialog = YesNoDialog("Stop hosting?", text)
            self.app.push_screen(dialog, lambda yes: self.action_back() if yes else None)
        else:
            self._once_saved("Leave this game?", self.action_back)

    def action_next_game(self) -> None:
        self._once_saved("Start a new game?", lambda: self.table.send(do.NextGame()))

    def action_new(self) -> None:
        from ..dialogs import YesNoDialog

        def answered(agreed: bool | None) -> None:
            # A game that ended while the question stood has a result to show first.
            if agreed and self.match.mover:
                self._give_up()
                if not self.match.series_winner:
                    self.action_next_game()

        if self._remote and self.match.mover and not self.match.game.line:
            self.warn("This game has yet to begin.")
        elif self.match.is_under_way:
            text = ending.giving_up(self.match, self.table.our_side, bool(self._remote))
            self.app.push_screen(YesNoDialog("Start a new game?", text), answered)
        elif self.match.mover:
            answered(True)
        else:
            self.action_next_game()

    def action_end(self) -> None:
        from ..dialogs import EndDialog

        if self.match.is_under_way or (self._remote and self.match.mover):
            choices = ending.choices(self.match, self.table.our_side, bool(self._remote))
            self.app.push_screen(EndDialog(self._needs_a_result, *choices), self._end)
        else:
            self._give_up()
            self.action_leave()

    def _end(self, how: Ending | None) -> None:
        if not self.match.mover:
            return
        if how == "stop":
            self._give_up()
            self.action_leave()
        elif how:
            self.table.send(do.Resign() if how == "resign" else do.OfferDraw())

    @property
    def _needs_a_result(self) -> bool:
        return bool(ending.needs_a_result(self.match, bool(self._remote)))

    def _give_up(self) -> None:
        if self.match.mover:
            self.table.send(do.Resign() if self._needs_a_result else do.Stop())

    def _once_saved(self, question: str, then: Callable[[], None]) -> None:
        """Saving is tried again, and only if that fails is the player asked."""
        from ..dialogs import UnsavedDialog

        self.table.retry()
        if self.table.save_error:
            self.app.push_screen(UnsavedDialog(question), lambda yes: then() if yes else None)
        else:
            then()
