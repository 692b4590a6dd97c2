"""What a player takes away from a review: how the game went, and a record with its grades."""

from __future__ import annotations

from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.records.record import Record
from tictactoe_tui.text import ordinal
from tictactoe_tui.words.status import name_of

from .grades import chances
from .review import Review

#: With a score beyond this, a side is well ahead.
_WELL_AHEAD = 0.5


def how_it_went(review: Review, match: Match, side: Player | None) -> str:
    """Tells the game to the player of `side`, or else to an onlooker."""
    winner = match.result and match.result.winner
    if not match.result:
        return ""
    if not winner:
        return "It was a draw."
    who = {None: name_of(match, winner), winner: "You"}.get(side, "Your opponent")
    text = "You lost" if side is winner.opponent else f"{who} won"
    leads = [m.score_for_x * (1 if winner is Player.X else -1) for m in review.moves]
    # In a solved game a score is won or lost from the first move, which tells no story.
    if not review.is_complete or all(move.proven for move in review.moves):
        return f"{text}."
    ply = review.turning_point
    turned = (
        f" It turned on the {ordinal(review.game.numbers[ply])} move." if ply is not None else ""
    )
    if min(leads) < -_WELL_AHEAD:
        text += f", after being well {'ahead' if side is winner.opponent else 'behind'}"
    return f"{text}.{turned}"


def annotated(record: Record, review: Review) -> Record:
    """Add to `record` each error's grade, what follows from it, and the better line beside it."""
    game = record.game
    for ply, move in enumerate(review.moves):
        if not move.sign:
            continue
        scores = (chances(verdict, move.player) for verdict in (move.best, move.played))
        remark = f"{move.grade.name.capitalize()}: {' → '.join(scores)}. {move.reason}"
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
