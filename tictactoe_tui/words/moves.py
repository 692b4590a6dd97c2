"""What a move would do, in any variant."""

from tictactoe_tui.games import Move, State

from .variants import WORDINGS
from .wording import Remark, Tone, would


def effect_of(state: State, move: Move) -> str:
    """A clause that follows the move's name, such as "wins the centre board"."""
    after = state.play(move)
    if not (outcome := after.outcome):
        return WORDINGS[state.variant].effect(state, move, after)
    verb = "draws" if not outcome.winner else "wins" if outcome.winner is state.turn else "loses"
    return f"{verb} the game: {outcome.explanation}"


def preview_of(state: State, move: Move, tell_the_result: bool = True) -> Remark:
    """What to know before playing `move`."""
    after = state.play(move)
    if after.outcome and tell_the_result:
        tone: Tone = "warning" if after.outcome.winner is state.turn.opponent else "good"
        return Remark(f"With this move, {would(after.outcome)}.", tone)
    return WORDINGS[state.variant].preview(state, move, after)
