"""What a player takes away from a review: why a move was wrong, a retry, and a record to keep."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tictactoe_tui.engines.base import Judgement
from tictactoe_tui.engines.budget import Effort
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.engines.registry import judge, prove_ending
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.moves import gain_of, spelt

from .hints import evaluation_text
from .puzzles.errors import keep_errors
from .review import Graded, Review, accuracy


def why_wrong(state: State, error: Graded) -> str:
    """What follows an error that was played in `state`, and what that wins."""
    after, line = state.play(error.played.move), error.refutation
    if after.outcome:
        return f"It ends the game: {after.outcome}."
    gain = gain_of(after, line) if after.turn is not error.player else ""
    if gain:
        is_doomed = (
            error.played.proven and error.played.score < 0 and not _ends_the_game(after, line)
        )
        more = " and can force a win" if is_doomed else ""
        return f"After {spelt(line)}, {after.turn} {gain}{more}."
    if error.played.proven:
        fate = (
            f"{error.player.opponent} can force a win" if error.played.score < 0 else "it is a draw"
        )
        return f"With best play {fate}: {spelt(line)}."
    return f"Expect {spelt(line)}."


def _ends_the_game(state: State, line: Sequence[Move]) -> bool:
    for move in line:
        state = state.play(move)
    return state.outcome is not None


def punishment(game: Game, error: Graded) -> Game:
    """Return `game` with the error and its refutation as the line ahead."""
    ply = game.ply
    for move in error.played.line:
        game = game.play(move)
    return game.at(ply)


def judge_retry(state: State, move: Move, by_proof: bool) -> Judgement:
    """Judge a move tried in place of one that was reviewed. It runs in the engine's process."""
    proved = prove_ending([state], [move], Effort()) if by_proof else []
    return proved[0] if proved and proved[0].proven else judge(state, move, Effort())


async def grade_retry(engine: EngineProcess, state: State, move: Move, before: Graded) -> Graded:
    """Grade `move`, which is tried in `state` in place of `before`. Raises `WorkerFailed`."""
    if move == before.best.move:
        return before._replace(played=before.best)
    return Graded(state.turn, *await engine.run(partial(judge_retry, state, move, before.proven)))


def add_to_progress(review: Review, side: Player, progress: Progress) -> None:
    """Store a player's accuracy in a finished review, and their errors as puzzles, only once."""
    variant = review.game.state.variant
    if review.name in progress.done("reviews", variant):
        return
    progress.add("reviews", variant, review.name)
    if (percent := accuracy(review.moves, side)) is not None:
        progress.note("accuracy", variant, percent)
    own = [(ply, move) for ply, move in enumerate(review.moves) if move.player is side]
    errors = [(ply, move.best) for ply, move in own if move.is_error and move.proven]
    keep_errors(review.game, errors, progress)


def annotated(record: Record, review: Review) -> Record:
    """Add to `record` each error's grade, what follows from it, and the better line beside it."""
    game = record.game
    for ply, move in enumerate(review.moves):
        if not move.is_error:
            continue
        scores = (evaluation_text(verdict, move.player) for verdict in (move.best, move.played))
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
