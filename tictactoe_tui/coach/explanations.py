"""What a player takes away from a review: why a move was wrong, a retry, and a record to keep."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from tictactoe_tui.engines.base import Effort, Judgement
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.engines.registry import judge, prove_ending
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.progress import Progress

from .contrast import contrast
from .grades import chances
from .habits import note_errors
from .puzzles.errors import keep_errors
from .reasons.reason import Reason
from .review import Graded, Review, accuracy


def why_wrong(state: State, error: Graded) -> Reason:
    """How an error that was played in `state` differs from the best move."""
    return contrast(state, error.played, error.best)


def judge_retry(state: State, move: Move, by_proof: bool) -> Judgement:
    """Judge a move tried in place of one that was reviewed. It runs in the engine's process."""
    proved = prove_ending([state], [move], Effort()) if by_proof else []
    return proved[0] if proved and proved[0].proven else judge(state, move, Effort())


async def grade_retry(engine: EngineProcess, state: State, move: Move, before: Graded) -> Graded:
    """Grade `move`, which is tried in `state` in place of `before`. Raises `WorkerFailed`."""
    if move == before.best.move:
        return before._replace(played=before.best)
    return Graded(state.turn, *await engine.run(partial(judge_retry, state, move, before.proven)))


def count_if_it_is_theirs(review: Review, saved_as: str, profile: Profile) -> None:
    with suppress(Unreadable):
        for game in profile.games.own_games():
            if game_id(game.entry.path) == saved_as:
                add_to_progress(review, game.side, saved_as, profile.progress)


def add_to_progress(review: Review, side: Player, saved_as: str, progress: Progress) -> None:
    """Store a player's accuracy and errors in a finished review, only once for each game."""
    game, variant = review.game, review.game.state.variant
    counted, name = progress.done("reviews", variant), f"{review.fingerprint} {saved_as}"
    if name in counted:
        return
    progress.add("reviews", variant, name)
    # Earlier versions knew a game by its moves alone, and so counted only the first with them.
    alike = {other for other in counted if other.startswith(review.fingerprint)}
    if alike != {review.fingerprint} and (percent := accuracy(review.moves, side)) is not None:
        progress.note("accuracy", variant, percent)
    own = [(ply, move) for ply, move in enumerate(review.moves) if move.player is side]
    errors = [(ply, move) for ply, move in own if move.is_error]
    kinds = [why_wrong(game.states[ply], move).kind for ply, move in errors]
    note_errors(saved_as, kinds, variant, progress)
    keep_errors(game, [(ply, move.best) for ply, move in errors if move.proven], progress)


def annotated(record: Record, review: Review) -> Record:
    """Add to `record` each error's grade, what follows from it, and the better line beside it."""
    game = record.game
    for ply, move in enumerate(review.moves):
        if not move.is_error:
            continue
        scores = (chances(verdict, move.player) for verdict in (move.best, move.played))
        why = why_wrong(game.states[ply], move)
        remark = f"{move.grade.name.capitalize()}: {' → '.join(scores)}. {why}"
        game = game.at(ply + 1)
        # A record that was copied from a review has its remarks already.
        if remark not in game.node.comment:
            game = game.commented(f"{game.node.comment} {remark}".strip())
        game = game.signed(move.sign).at(ply)
        for better in move.best.line:
            game = game.branch(better)
        game = game.main_line()
    match = record.match.seen_at(record.game.ply)
    return replace(record, match=replace(match, game=game.at(record.game.ply)), members=None)
