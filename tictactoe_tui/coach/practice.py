"""Picks the next exercise for a player, from their own errors, the drills and the puzzles."""

from collections.abc import Sequence

from tictactoe_tui.storage.progress import Progress

from .habits import commonest, errors_by_game
from .puzzles.collection import OWN_GAMES, Puzzle, drills, puzzles, puzzles_about
from .puzzles.ratings import Scorecard
from .registry import COACHING

#: Asked for like a theme, this is whatever the player needs most.
PRACTICE = "practice"


def next_exercise(variant: str, progress: Progress, shown: Sequence[Puzzle] = ()) -> Puzzle:
    """Four queues take turns: what was missed, own errors, the commonest errors, and puzzles."""
    cards = {source: Scorecard(variant, progress, source) for source in Scorecard.SOURCES}
    tried = {source: card.tried for source, card in cards.items()}
    due = {source: card.missed_before_today - card.solved for source, card in cards.items()}
    taught, seen = progress.done("lessons", variant), {puzzle.name for puzzle in shown}
    own, every = puzzles_about(OWN_GAMES, variant, progress), (*drills(variant), *puzzles(variant))
    unseen = [puzzle for puzzle in (*own, *every) if puzzle.name not in seen]
    fresh = [p for p in unseen if p.name not in tried[p.source] and p.name not in taught]
    new, old = ([p for p in some if p.source == "puzzles"] for some in (fresh, unseen))
    last = shown[-1] if shown else None
    queues = [
        [p for p in unseen if p.name in due[p.source] and not cards[p.source].was_missed_today(p)],
        [puzzle for puzzle in fresh if puzzle.error],
        _for_their_errors(fresh, variant, progress, shown),
        [cards["puzzles"].next_of(new or old or puzzles(variant), last)],
    ]
    start = 0
    if last:
        was_due = last.name in cards[last.source].missed_before_today
        start = 1 if was_due else {"own puzzles": 2, "drills": 3}.get(last.source, 0)
    return next(queue[0] for queue in (*queues[start:], *queues[:start]) if queue)


def _for_their_errors(
    fresh: Sequence[Puzzle], variant: str, progress: Progress, shown: Sequence[Puzzle]
) -> list[Puzzle]:
    """Drills of the player's commonest errors or, until they have any, of every kind in turn."""
    kinds = [habit.kind for habit in commonest(errors_by_game(variant, progress))]
    themes = {COACHING[variant].themes_for_errors.get(kind) for kind in kinds}
    wanted = [p for p in fresh if p.kind in kinds] or [p for p in fresh if themes & {*p.themes}]
    lately = [puzzle.kind for puzzle in shown]
    return sorted(wanted or [p for p in fresh if p.kind], key=lambda p: lately.count(p.kind))
