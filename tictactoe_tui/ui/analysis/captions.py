"""What the bars around the analysis board say."""

from __future__ import annotations

from textual.content import Content

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.study import Study
from tictactoe_tui.games import Player
from tictactoe_tui.match import Seat
from tictactoe_tui.text import ordinal
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, inked, key_hint
from ..terminal.glyphs import fitted
from .opponent import Opponent
from .review_panel import WhyLine


def title(study: Study, ply: int, opponent: Opponent | None) -> list[Content]:
    """The title counts the move that the card describes, which leads to `ply`."""
    game, is_variation = study.game, study.left_the_game_at is not None
    last = len(game.line) if is_variation or not study.played else len(study.played)
    parts = [
        f"{ordinal(game.numbers[ply - 1])} move of {game.numbers[last - 1]}" if ply else "start"
    ]
    if opponent:
        parts = [f"against {Seat.computer(opponent.level).name}"]
    elif is_variation:
        parts.insert(0, "variation")
    elif study.is_a_game:
        parts.insert(0, " – ".join(fitted(study.source.name(player), 19) for player in Player))
    trouble = inked("not saved", "orange") if study.save_error else NOTHING
    return [*(inked(part, "muted") for part in parts), trouble]


def keys_under_the_moves(study: Study) -> Content:
    if study.left_the_game_at is None:
        return key_hint("t", "Comment  ") + key_hint("c", "Copy")
    return key_hint("m", "Main line  ") + key_hint("d", "Delete")


def about_the_line(why: WhyLine) -> Content:
    kind = "Best" if why.error.proven else "Likely"
    line = inked(f"{kind} play after {why.line[0]} is drawn on the board.", "accent")
    return line + inked(" ←→ step through it.", "muted")


def guidance(study: Study, advice: Advice, is_looking_back: bool) -> Remark | None:
    """What the player can do here."""
    if advice is Advice.COSTS_THE_RATING:
        return Remark("This game is rated and not over. A move or the engine here unrates it.")
    if study.left_the_game_at is not None:
        keep = "" if study.file.is_saved else " Another move or a comment keeps it."
        return Remark(f"Esc goes back to before this variation.{keep}")
    if is_looking_back:
        return Remark("Looking back. Esc returns to the game.")
    if study.game.state.outcome or advice.is_refused:
        return None
    return Remark("Type a move to try it. Or press Enter to choose one.")


class SaveNotices:
    """Tells the player once where a study is kept, and once that it cannot be."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._path, self._error = study.file.is_saved and study.file.path, ""

    def take(self) -> Remark | None:
        study, old_path, old_error = self._study, self._path, self._error
        self._path, self._error = study.file.is_saved and study.file.path, study.save_error
        if self._error and not old_error:
            return Remark(f"Not saved: {self._error}. Every change tries again.", "warning")
        if self._path in (False, old_path):
            return None
        is_with_the_game = study.is_a_game and not study.file.has_moved
        where = "for when you open this game again" if is_with_the_game else "under Saved games"
        return Remark(f"What you add is kept, {where}.", "good")
