"""The card that says what matters about one move."""

from __future__ import annotations

from textual.content import Content

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.explanations import why_wrong
from tictactoe_tui.coach.grades import Grade, chances
from tictactoe_tui.coach.review import Graded, Review
from tictactoe_tui.coach.study import Study
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Match
from tictactoe_tui.words.registry import effect_of
from tictactoe_tui.words.status import clock_text, name_of

from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..prose import NOTHING, inked, key_hint, prose
from ..widgets.card import Card
from .review_panel import WhyLine

#: In a low window, the graph gives way to a reason with more characters than this.
_LONG_REASON = 125


class MoveCard(Card):
    @property
    def words(self) -> Content:
        """All that it says, for a window too narrow to show it."""
        return Content(" ").join(self._lines)

    def follow(
        self,
        study: Study,
        advice: Advice,
        review: Review | None,
        graded: tuple[Game, Graded] | None,
    ) -> None:
        """Describe `graded`, a move with the position before it, or else the last move."""
        game = study.game
        length = (
            len(str(why_wrong(graded[0].state, graded[1]))) if graded and graded[1].is_error else 0
        )
        self.screen.update_classes({"-explaining": length > 0, "-at-length": length > _LONG_REASON})
        if graded and graded[0] is game:
            self._show_grade(game, graded[1])
        elif graded:
            self._show_retry(*graded)
        elif review and review.is_complete and game.moves == review.game.line:
            self._show_turning_point(review)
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
        self.retitle(f"Move {game.numbers[game.ply - 1]}", _clocks(match))
        # Its effect tells what the next move could win.
        effect = "" if advice.is_refused else f" It {effect_of(before, node.move)}."
        self.show([words + prose(f".{effect}")])

    def _show_grade(self, game: Game, graded: Graded) -> None:
        """Judge the move that was played where `game` stands, and name a better one."""
        played = inked(f"»{graded.played.move}«", "on_chip", "played")
        verdict = _graded(graded.verdict, graded.sign) + inked(
            ", proven." if graded.proven else "."
        )
        lines = [prose(f"{graded.player} played ") + played + inked(", ") + verdict]
        if graded.is_error:
            reason = why_wrong(game.state, graded)
            lines += [
                prose(reason.fault),
                inked("★", "on_chip", "hint") + prose(f" {reason.merit}"),
            ]
        elif graded.loss:
            better = inked(f"★ {graded.best.move}", "on_chip", "hint")
            lines.append(better + prose(" was a little better."))
        else:
            lines.append(prose(f"It {effect_of(game.state, graded.played.move)}."))
        self.retitle(f"Move {game.numbers[game.ply]}", _why_key(graded))
        self.show(lines)

    def _show_retry(self, before: Game, graded: Graded) -> None:
        """Judge a move that was tried. The better one is left for the player to find."""
        verdict = _graded(graded.grade.phrase, graded.sign)
        lines = [inked(str(graded.played.move), "strong") + inked(" is ") + verdict + inked(".")]
        if graded.is_error:
            fault = why_wrong(before.state, graded).fault
            lines += [prose(fault), key_hint("u", "takes it back.")]
        self.retitle("Your try", _why_key(graded))
        self.show(lines)

    def show_why(self, why: WhyLine) -> None:
        error, is_better = why.error, why.is_the_better
        verdict, words = (
            (error.best, why.reason.merit) if is_better else (error.played, why.reason.fault)
        )
        onward = "Back" if is_better else f"Now {error.best.move}"
        self.retitle(f"Why {'' if is_better else 'not '}{verdict.move}", key_hint("w", onward))
        self.show([prose(words), prose(f"After it: {chances(verdict, error.player)}.", "muted")])

    def _show_turning_point(self, review: Review) -> None:
        has_one = review.turning_point is not None
        self.retitle("The game", key_hint("v", "Go there") if has_one else NOTHING)
        self.show([prose(review.describe_turning_point())])


def _why_key(graded: Graded) -> Content:
    return key_hint("w", "Show me") if graded.is_error else NOTHING


def _graded(phrase: str, sign: str) -> Content:
    return inked(phrase, *SIGN_COLOURS.get(sign, ("good",)))


def _clocks(match: Match) -> Content:
    if not (clock := match.clock):
        return NOTHING
    return prose("  ".join(f"{p} {clock_text(clock.left.of(p))}" for p in Player), "muted")
