"""The card that says what matters about one move."""

from __future__ import annotations

from textual.content import Content

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.grades import Grade, chances
from tictactoe_tui.coach.review import Graded
from tictactoe_tui.coach.study import Study
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import Collapse, Pair
from tictactoe_tui.match import Match
from tictactoe_tui.words.registry import effect_of
from tictactoe_tui.words.status import clock_text, name_of

from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..prose import NOTHING, inked, key_hint, prose
from ..widgets.card import Card
from .review_panel import WhyLine

#: In a low window, the moves give way to a reason with more characters than this.
_LONG_REASON, _LONG_PROOF = 140, 110


_PLACES: dict[type, str] = {Pair: "pair", Collapse: "box"}


class MoveCard(Card):
    @property
    def words(self) -> Content:
        """All that it says, for a window too narrow to show it."""
        return Content(" ").join(self._lines)

    def follow(
        self, study: Study, advice: Advice, graded: tuple[Game, Graded] | None, side: Player | None
    ) -> None:
        """Describe `graded`, a move with the position before it, or else the last move."""
        game, reason = study.game, graded and graded[1].reason
        is_long = bool(reason) and len(str(reason)) > _LONG_REASON
        self.screen.update_classes({"-explaining": bool(reason), "-at-length": is_long})
        if graded and graded[0] is game:
            self._show_grade(game, graded[1], side)
        elif graded:
            self._show_retry(graded[1])
        else:
            self._show_last_move(study.match, study.is_a_game, advice)

    def _show_last_move(self, match: Match, is_a_game: bool, advice: Advice) -> None:
        """Say what the move on the board did, or at the start who plays."""
        game, node = match.game, match.game.node
        if not node.move:
            names = [inked(f"{p} ", ink_of(p)) + inked(name_of(match, p)) for p in Player]
            self.retitle("Start", _clocks(match))
            self.show(names if is_a_game else [inked("You move both sides.")])
            return
        before = game.states[game.ply - 1]
        words = prose(f"{before.turn} played ") + inked(str(node.move), "strong")
        if node.sign:
            words += inked(", ") + _graded(Grade.of_sign(node.sign).phrase, node.sign)
        self.retitle("Last move", _clocks(match))
        # Its effect tells what the next move could win.
        effect = "" if advice.is_refused else f" It {effect_of(before, node.move)}."
        self.show([words + prose(f".{effect}")])

    def _show_grade(self, game: Game, graded: Graded, side: Player | None) -> None:
        """Judge the move that was played where `game` stands, and name a better one."""
        move, whose = graded.played.move, "Your" if graded.player is side else f"{graded.player}'s"
        played = inked(f"»{move}«", "on_chip", "played")
        lines = [played + inked(" is ") + _graded(graded.verdict, graded.sign) + inked(".")]
        star = inked("The ") + inked("★", "on_chip", "hint")
        star += inked(f" {_PLACES.get(type(graded.best.move), 'cell')} ")
        if reason := graded.reason:
            fault, merit = map(_in_brief, (reason.fault, reason.merit))
            lines += [prose(f"{whose} move {fault}"), star + prose(merit)]
        else:
            lines.append(prose(f"It {effect_of(game.state, move)}."))
            lines += [star + prose("was a little better.")] if graded.loss else []
        better = f" · ★ {graded.best.move}" if graded.loss else ""
        self.retitle(f"{whose} move{better}", _why_key(graded))
        self.show(lines)

    def _show_retry(self, graded: Graded) -> None:
        """Judge a move that was tried. The better one is left for the player to find."""
        verdict = _graded(graded.verdict, graded.sign)
        lines = [inked(str(graded.played.move), "strong") + inked(" is ") + verdict + inked(".")]
        if graded.reason:
            lines += [prose(f"It {graded.reason.fault}"), key_hint("u", "takes it back.")]
        self.retitle("Your try", _why_key(graded))
        self.show(lines)

    def show_why(self, why: WhyLine) -> None:
        error, is_better = why.error, why.is_the_better
        verdict, words = (
            (error.best, why.reason.merit) if is_better else (error.played, why.reason.fault)
        )
        onward = "Back" if is_better else f"Now {error.best.move}"
        self.retitle(f"Why {'' if is_better else 'not '}{verdict.move}", key_hint("w", onward))
        self.show(
            [prose(f"It {words}"), prose(f"After it: {chances(verdict, error.player)}.", "muted")]
        )


def _in_brief(text: str) -> str:
    """The rest of a long proof waits to be asked for."""
    while len(text) > _LONG_PROOF and ". " in text:
        text = f"{text.rpartition('. ')[0]}."
    return text


def _why_key(graded: Graded) -> Content:
    return key_hint("w", "Show me") if graded.is_error else NOTHING


def _graded(phrase: str, sign: str) -> Content:
    return inked(phrase, *SIGN_COLOURS.get(sign, ("good",)))


def _clocks(match: Match) -> Content:
    if not (clock := match.clock):
        return NOTHING
    return prose("  ".join(f"{p} {clock_text(clock.left.of(p))}" for p in Player), "muted")
