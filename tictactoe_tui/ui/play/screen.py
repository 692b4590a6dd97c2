"""A game being played. It sends actions to the table, and shows what the table announces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.match import Aids, Match, Offer, OfferKind
from tictactoe_tui.match import actions as do
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.table import Acted, Event, LowTimeAlarm, Notice, Table
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import (
    COMPUTER_IS_THINKING,
    OFFERS,
    does,
    game_label,
    giving_up,
    match_status,
    name_of,
    news_of,
    series_result,
    ways_to_end,
)
from tictactoe_tui.words.wording import Remark

from ..board.board import Board
from ..board.game_screen import COPY_KEY, ENGINE_KEY, HINT_KEY, GameScreen
from ..board.move_list import MoveList
from ..board.panels import SidePanel
from ..board.screen import RULES_KEY
from ..context import Context
from ..dialogs import EndDialog, Ending, YesNoDialog
from ..navigation import OpenAnalysis, Tool
from ..prose import NOTHING, inked, key_hint, prose, score_line
from .cards import Clocks, Players, ResultCard


class PlayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_game", "Next game", key_display="enter"),
        Binding("v,s", "analyse", "Analyse", tooltip="go over a finished game"),
        Binding("u", "undo", "Undo", tooltip="undo, or ask the opponent for a takeback"),
        Binding("r", "redo", "Redo", tooltip="redo"),
        HINT_KEY,
        ENGINE_KEY,
        COPY_KEY,
        Binding(
            "left_square_bracket",
            "scroll_moves(-1)",
            show=False,
            key_display="[ ]",
            tooltip="scroll the list of moves",
        ),
        Binding("right_square_bracket", "scroll_moves(1)", show=False),
        Binding("n", "new", "New", tooltip="start a new game, on the same sides"),
        Binding("e", "end", "End", tooltip="end this game: stop, resign or draw"),
        Binding("escape", "leave", "Menu", tooltip="go to the menu; Resume brings the game back"),
        RULES_KEY,
    ]

    table: Table
    #: Why a move is refused while it is the opponent's turn.
    not_your_turn = COMPUTER_IS_THINKING

    def __init__(self, context: Context, table: Table) -> None:
        game = table.match.game
        title = WORDINGS[game.state.variant].title
        super().__init__(context, game, title, table, key_hint("a", "Off"))
        self.table = self.work = table
        self.moves = MoveList()
        self._alarm = LowTimeAlarm(table, lambda _: self.ring())
        self._result: Widget | None = None
        self._last_offer = OfferKind.DRAW
        #: Whether the notice on show is out of date as soon as anyone acts.
        self._notice_lapses = False
        if table.match.clock:
            self.status.compose_add_child(Clocks(table))

    def panels(self) -> Iterator[Widget]:
        yield Players(self.table)
        yield from (panel() for panel in self.view.panels)
        yield self.moves
        yield self.adviser
        yield from (legend() for legend in self.view.legends)

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def record(self) -> Record:
        return self.table.record

    def on_mount(self) -> None:
        self.table.subscribe(self.hear)
        self.table.open()
        self._alarm.start()
        self.show_match()

    def on_unmount(self) -> None:
        self._alarm.stop()
        self.table.unsubscribe(self.hear)
        self.table.close()

    def ring(self) -> None:
        if self.context.settings.bell == "on":
            self.app.bell()

    # From the table to the widgets

    def hear(self, event: Event) -> None:
        if self._notice_lapses:
            self.status.announce(None)
        self._notice_lapses = False
        match event:
            case Notice(text):
                self.warn(text)
            case Acted(player, do.Decline()) if not self.table.is_ours(player):
                self.warn(f"{name_of(self.match, player)} declines the {self._last_offer}.")
            case Acted(player, do.OfferTakeback()) if not self.table.is_remote:
                self._ask_for_a_takeback(name_of(self.match, player))
            case Acted(player, do.Play()):
                # A quick reply must not take the news of one's own move away.
                if news := news_of(self.match, 1 if self.table.is_ours(player) else 2):
                    self.status.announce(Remark(news, "news"))
                    self._notice_lapses = True
        self.show_match()

    def _ask_for_a_takeback(self, name: str) -> None:

        def answered(agreed: bool | None) -> None:
            if self.table.offer_to_us:
                self.table.send(do.Accept() if agreed else do.Decline())

        game = self.match.game
        asked = name_of(self.match, game.states[game.ply - 1].turn.opponent)
        text = f"{does(name, OFFERS[OfferKind.TAKEBACK])} {asked}, do you agree?"
        self.app.push_screen(YesNoDialog(f"Take back {game.last_move}?", text), answered)

    def show_match(self) -> None:
        match, mover, advice = self.match, self.match.mover, self.advice_on(self.match.game)
        self._last_offer = match.offer.kind if match.offer else self._last_offer
        is_theirs = mover is not None and not self.table.is_ours(mover)
        self.show_board()
        self._show_the_result()
        self._show_the_title()
        self.moves.show(match.game)
        engine = "" if advice.is_refused else key_hint("  a", "Engine")
        self.moves.retitle("Moves", key_hint("c", "Copy") + engine)
        why_not = "Waiting for your turn." if is_theirs else "" if mover else "The game is over."
        self.adviser.follow(match.game.state, advice.value if advice.is_refused else why_not)
        self.set_class(not mover, "-over")
        self.refresh_bindings()
        self.show_status()
        self.mark_the_cursors_line()
        # The engine may still be on from the game before.
        if self.adviser.is_engine_on and advice is Advice.COSTS_THE_RATING:
            self.call_later(self.take_advice, match.game)

    def show_board(self) -> None:
        mover, game = self.match.mover, self.match.game
        waiting = self.not_your_turn if mover and not self.table.is_ours(mover) else ""
        self.board.show(game, self.advice_on(game), waiting, finished=not mover)
        self.board.show_ending(not mover)

    def _show_the_result(self) -> None:
        """A finished game gets a card, until it is reopened or replaced."""
        is_due, is_a_series = bool(self.match.result), bool(self.match.series.best_of)
        self.update_classes({"-result": is_due, "-series": is_due and is_a_series})
        if is_due and not self._result:
            self._result = ResultCard(self.table, self.context.profile.games)
            self.query_one(SidePanel).mount(self._result, before=self.moves)
            self.call_after_refresh(self.context.grader.add, self.record, self.table.game_id)
        elif self._result and not is_due:
            self._result.remove()
            self._result = None

    def on_board_aimed(self) -> None:
        self.show_status()

    def show_status(self) -> None:
        self.status.show(match_status(self.match, self.board.picked), self.detail())

    def _show_the_title(self) -> None:
        match, state = self.match, self.match.game.state
        tiebreak = WORDINGS[state.variant].unusual(state.tiebreak)
        self.title_bar.show(
            inked(tiebreak and f"tiebreak: {tiebreak}", "muted"),
            inked(game_label(match.series), "muted"),
            score_line(match.x.name, match.o.name, match.score) if any(match.score) else NOTHING,
            inked(self.table.save_error and "not saved", "orange"),
        )

    def detail(self) -> Remark | Content | None:
        """The second line of the status."""
        match = self.match
        if won := series_result(match):
            return inked(f"★ {won} ", "accent") + prose("Enter starts another.", "muted")
        if match.result:
            verb = "offers" if self.table.is_remote else "starts"
            if best_of := match.series.best_of:
                game = "the next game" if sum(match.score) < best_of else "a deciding game"
                return Remark(f"Enter {verb} {game}. You swap sides. v analyses this one.")
            return Remark(f"Enter {verb} a rematch. You swap sides, or n keeps them. v analyses.")
        if match.offer and not self.table.offer_to_us:
            return self.waiting_for_an_answer(match.offer)
        if match.mover and not self.table.is_ours(match.mover):
            return inked(f"● {name_of(match, match.mover)} is thinking…", "accent")
        return self.board.remark()

    def waiting_for_an_answer(self, offer: Offer) -> Content:
        asked = name_of(self.match, offer.by.opponent)
        return inked(f"● Waiting for {asked} to answer about the {offer.kind}…", "accent")

    # From the keys to the table

    def on_key(self) -> None:
        self.table.retry()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        advice = self.advice_on(self.match.game)
        # The computer's replies to the same moves would be advice too.
        if advice is Advice.OFF_DURING_A_TIMED_GAME and (self.match.x.level or self.match.o.level):
            self.warn(advice.value)
            return
        self.status.announce(None)
        self.table.send(do.Play(chosen.move))
        self.call_after_refresh(self._note_practice)

    def _note_practice(self) -> None:
        progress = self.context.profile.progress
        progress.note_practice()
        # On a full disk, what matters is that the game is not saved.
        if not self.table.save_error:
            self.warn(progress.take_notice())

    def on_board_move_refused(self, refused: Board.MoveRefused) -> None:
        self._notice_lapses = self.match.mover is not None and not self.board.shown.live

    def on_move_list_picked(self, picked: MoveList.Picked) -> None:
        if picked.moves == self.match.game.moves[: len(picked.moves)]:
            self.post_message(OpenAnalysis(self.record, len(picked.moves), table=self.table))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_game" or bool(self.match.result)

    @property
    def key_labels(self) -> dict[str, str]:
        """A key that is left out still says why it does nothing."""
        match, is_over = self.match, bool(self.match.result)
        is_shown = {
            "analyse": is_over,
            "undo": self.table.allows(do.Undo()),
            "redo": self.table.allows(do.Redo()),
            "hint": not (is_over or self.advice_on(match.game).is_refused),
            "engine": False,
            "end": not is_over,
            "new": not is_over,
        }
        leads_to_the_menu = self in self.app.screen_stack[:2] and not self.context.link
        return {
            "next_game": "Next game" if match.series_goes_on else "Rematch",
            "undo": "Takeback" if self.table.is_remote or match.aids is Aids.OFF else "Undo",
            "leave": "Menu" if leads_to_the_menu else "Back",
        } | {action: "" for action, shown in is_shown.items() if not shown}

    def action_undo(self) -> None:
        self.table.send(do.Undo())

    def action_redo(self) -> None:
        self.table.send(do.Redo())

    def action_scroll_moves(self, pages: int) -> None:
        self.moves.scroll_relative(y=pages * max(self.moves.size.height - 1, 1), animate=False)

    def action_analyse(self) -> None:
        if self.match.result:
            self.post_message(OpenAnalysis(self.record, tool=Tool.SUMMARY, table=self.table))
        else:
            has_engine = not self.advice_on(self.match.game).is_refused
            instead = " Until then, a turns the engine on." if has_engine else ""
            self.warn(f"Analysis comes when the game is over.{instead}")

    # Leaving a game

    def action_leave(self) -> None:
        self.action_back()

    def action_next_game(self) -> None:
        self.once_saved("Start a new game?", lambda: self.table.send(do.NextGame()))

    def action_new(self) -> None:
        def start_again() -> None:
            # A game that ended while the question stood has a result to show first.
            if self.match.mover:
                # A remote table has yet to answer, so its match does not show this.
                score = self.match.score.plus(table.our_side.opponent)
                decides = self.match.why_it_needs_a_result() and self.match.series.winner_at(score)
                self.table.give_up()
                if not decides:
                    go_on()

        table = self.table
        action = do.NextGame() if self.match.series.best_of else do.NextGameSameSides()
        go_on = partial(self.once_saved, "Start a new game?", lambda: table.send(action))
        if self.match.is_under_way:
            text = giving_up(self.match, table.our_side, table.why_it_needs_a_result)
            self.ask("Start a new game?", text, start_again)
        elif self.match.mover:
            start_again()
        else:
            go_on()

    def action_end(self) -> None:
        table, reason = self.table, self.table.why_it_needs_a_result
        if self.match.is_under_way or (table.is_remote and self.match.mover):
            choices = ways_to_end(self.match, table.our_side, reason, table.is_remote)
            self.app.push_screen(EndDialog(not reason, *choices), self._end)
        else:
            table.give_up()
            self.action_leave()

    def _end(self, how: Ending | None) -> None:
        if how and self.match.mover:
            self.table.send({"stop": do.Stop, "resign": do.Resign, "draw": do.OfferDraw}[how]())
            if how == "stop":
                self.action_leave()
