"""How two Super moves differ, where neither wins a board or gives one away that the other does not.

Here a difference is not always the cause, so the forecast chooses. The board whose forecast moves
most is preferred, and a difference that the forecast contradicts is not given.
"""

from collections.abc import Iterator
from itertools import chain

from tictactoe_tui.engines.super.forecast import forecast
from tictactoe_tui.games.grid import CENTRE, SQUARES
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.super import safe_cells, threats
from tictactoe_tui.text import counted

from .reason import Kind, Reason
from .super_move import Gain, SuperOption, board_name, fewer_lines, trap_in, what_matters

#: By how much a board's forecast must get worse: to back a visible difference, and to stand alone.
_LEAST_SWING, _CLEAR_SWING = 0.03, 0.1
#: What a difference counts for, beside its board's swing. The more concrete, the more.
_WEIGHTS = {Kind.TRAP: 0.3, Kind.MISSED_BLOCK: 0.1, Kind.WEAK_BOARD: -0.25}


def later_differences(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    swings = _swings(worse, better)
    finders = _traps, _replies, _own_board, _boards_later
    seen = [reason for finder in finders for reason in finder(worse, better)]
    seen.sort(key=lambda reason: -swings[reason.squares[0]] - _WEIGHTS.get(reason.kind, 0))
    yield from (r for r in seen if r.kind is Kind.TRAP or swings[r.squares[0]] >= _LEAST_SWING)
    slight = _forecast_of_the_reply(worse, better, swings), seen, _strong_squares(worse, better)
    yield from (reason for reason in chain(*slight) if swings[reason.squares[0]] > -_LEAST_SWING)
    yield from _middle_cell(worse, better)
    yield from _possible_replies(worse, better)
    board = max(swings, key=swings.__getitem__)
    if swings[board] >= _CLEAR_SWING and (odds := _odds(worse, better, board)):
        name = board_name(board)
        if board == worse.target and better.target not in (None, board) and not worse.wins_alone:
            fault, you = f"{worse.lead_in}gives {worse.you} a move in {name}.", worse.you
            merit = f"{better} keeps {you} out of {name}: {odds}."
            yield Reason(Kind.WEAK_BOARD, fault, merit, f"Keep {you} out of {name}.", (board,))
        fault = f"{worse} loses ground in {name}, in the long run."
        merit = f"{better} does more for {name}: {odds}."
        yield Reason(Kind.LONG_TERM, fault, merit, f"The fight is for {name}.", (board,))


def _compared(worse: SuperOption, better: SuperOption) -> tuple[SuperState, SuperState]:
    """The positions two plies down both lines, or one if either line is shorter."""
    ply = min(len(worse.states), len(better.states), 2) - 1
    return worse.states[ply], better.states[ply]


def _swings(worse: SuperOption, better: SuperOption) -> dict[int, float]:
    """How much further the opponent leads in each board after the worse move."""
    bad, good = (
        [board.of(worse.you) - board.of(worse.me) for board in forecast(state)]
        for state in _compared(worse, better)
    )
    return {board: bad[board - 1] - good[board - 1] for board in SQUARES}


def _odds(worse: SuperOption, better: SuperOption, board: int) -> str:
    """Compares the two forecasts for a board. It is "" if they are close, or a result is known."""
    me, you = worse.me, worse.you
    bad, good = (forecast(state)[board - 1] for state in _compared(worse, better))
    player = you if bad.of(you) - good.of(you) > good.of(me) - bad.of(me) else me
    then, instead = (5 * round(20 * chances.of(player)) for chances in (bad, good))
    if abs(then - instead) < 100 * _CLEAR_SWING or better.verdict.proven:
        return ""
    return f"{player}'s chance to win it is about {instead}%, not {then}%"


def _traps(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """A trap is a board in which every cell gives something away."""
    me, you = worse.me, worse.you
    if better.target and (prize := trap_in(better.after)) and not trap_in(worse.after):
        merit = f"{better} {better.sends}, where every cell gives {me} {prize}."
        fault = f"{worse} leaves {you} a reply that gives nothing away."
        if not better.boards_on_offer:
            idea = f"Send {you} to a board where every cell gives you {prize}."
            yield Reason(Kind.TRAP, fault, merit, idea, (better.target,))
    trap = next(filter(trap_in, worse.replies()), None)
    if trap and trap.target and not any(map(trap_in, following(better.after))):
        where = f"{board_name(trap.target)}, where every cell gives {you} {trap_in(trap)}"
        fault = f"After {worse}, {you} can send {me} to {where}."
        merit = f"{better} {better.sends}, and no reply traps {me}."
        idea = f"Look one move further, and ask where {you} can send you next."
        yield Reason(Kind.TRAP, fault, merit, idea, (trap.target,))


def _replies(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """What the opponent can do in the board that they are sent to."""
    me, you, board, other = worse.me, worse.you, worse.target, better.target
    if not board or not other or board == other or better.boards_on_offer:
        return
    sends, note = (
        f"{worse.lead_in}{worse.sends}",
        what_matters(worse.state, board, you, other),
    )
    ways = len(threats(better.after, worse.board, me)) if worse.wins else 0
    waits = f"keeps {ways} ways to win a board later, and " if ways > 1 else ""
    if worse.wins and not (better.wins or waits):
        return
    if worse.gives_two and not better.can_give_two:
        both = f"block {me} and " if worse.gives_two_with_a_block else ""
        fault = f"{sends}, where {you} can {both}make two in a row."
        merit = f"{better} {waits}{better.sends}, where {you} cannot make two in a row."
        idea = f"Send {you} to a board where {you} cannot make two in a row."
        yield Reason(Kind.GAVE_TWO, fault, merit, idea, (board,))
    elif worse.lets_block and not better.can_let_block:
        fault = f"{sends}, where {you} can block {me}'s two in a row."
        merit = f"{better} {waits}{better.sends}, where {you} has nothing to block."
        idea = f"Do not send {you} to a board where {you} can block your two in a row."
        yield Reason(Kind.MISSED_TWO, fault, merit, idea, (board,))
    elif note and other != CENTRE and worse.wins == better.wins:
        gain = f"lets {you} make two in a row" if worse.gives_two else f"gives {you} a move"
        fault = f"{worse.lead_in}{gain} in {board_name(board)}{note}."
        merit = f"{better} {better.sends}, which matters less."
        idea = f"Some boards matter more than others. Send {you} to one that matters less."
        yield Reason(
            Kind.GAVE_TWO if worse.gives_two else Kind.WEAK_BOARD, fault, merit, idea, (board,)
        )


def _own_board(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """What the better move does in the board where it is played."""
    me, you, board = worse.me, worse.you, better.board
    name = board_name(board)
    if better.wins or worse.wins:
        return
    mine, rival = (len(threats(option.after, board, me)) for option in (better, worse))
    is_safe = better.blocks and not threats(better.after, board, you)
    if is_safe and threats(worse.after, board, you):
        too = f" and makes two for {me}" if better.makes_two and not worse.makes_two else ""
        fault = f"{worse} leaves {you}'s two in a row open in {name}."
        merit = f"{better} blocks {you}'s two in a row{too}."
        idea = f"{you} has two in a row in a board where you may play. Block it."
        yield Reason(Kind.MISSED_BLOCK, fault, merit, idea, (board,))
    elif better.makes_two and not worse.adds_a_threat:
        fault = f"{worse} makes no threat."
        merit = f"{better} makes two in a row, and so threatens to win {name}."
        idea = "Make two in a row. Then it is dangerous to send you back to that board."
        yield Reason(Kind.MISSED_TWO, fault, merit, idea, (board,))
    elif better.adds_a_threat and mine > max(rival, 1):
        fault = f"{worse} leaves {me} only {counted(rival, 'way')} to win {name}."
        fault = fault if rival else f"{worse} makes no threat in {name}."
        merit = (
            f"{better} gives {me} {mine} ways to win {name}, and one move cannot block them all."
        )
        idea = "Make two threats in one board, so that one move cannot block both."
        yield Reason(Kind.MISSED_TWO, fault, merit, idea, (board,))
    elif note := what_matters(worse.state, board, me, worse.board):
        verb = "makes two in a row" if better.makes_two else "plays"
        fault = f"{worse} plays in {board_name(worse.board)}, which matters less."
        idea = "When you may choose your board, choose the one that is on the best lines."
        merit = f"{better} {verb} in {name}{note}."
        yield Reason(Kind.WEAK_BOARD, fault, merit, idea, (board,))


def _boards_later(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """A board that is won in one line and not in the other, and what leads to that."""
    me, you = worse.me, worse.you
    for board in sorted(worse.boards_won_by(you) - better.boards_won_by(you)):
        is_reached = board in (*worse.after.allowed_boards, *better.after.allowed_boards)
        if is_reached or not threats(worse.after, board, you):
            continue
        name, cornered = board_name(board), worse.states[1]
        idea = f"{you} has two in a row in {name}. Look two moves ahead to keep {you} out."
        safe, at_worst = safe_cells(cornered), min(map(safe_cells, following(better.after)))
        if cornered.target and 2 * safe < len(cornered.legal_moves()) and safe < at_worst:
            where = f"{board_name(cornered.target)}, where most cells give something away"
            fault = f"After {worse}, {you} can send {me} to {where}."
            merit = f"{better} {better.sends}, and leaves {me} more safe cells next turn."
            yield Reason(Kind.TRAP, fault, merit, idea, (board, cornered.target))
    for board in sorted(better.boards_won_by(me) - worse.boards_won_by(me)):
        if not (better.target and threats(better.after, board, me)):
            continue
        name, fewer, more = board_name(board), safe_cells(better.after), safe_cells(worse.after)
        fault = f"{worse} leaves {you} {more} safe replies."
        only = f"{you} has only {counted(fewer, 'safe cell')}"
        merit = f"{better} {better.sends}, where {only}."
        merit += f" Any other gives {me} a board or a free move."
        idea = f"You have two in a row in {name}. Send {you} where few cells keep you out of it."
        if 0 < 2 * fewer <= min(more, len(better.after.legal_moves())):
            yield Reason(Kind.TRAP, fault, merit, idea, (board, better.target))


def _forecast_of_the_reply(
    worse: SuperOption, better: SuperOption, swings: dict[int, float]
) -> Iterator[Reason]:
    """The opponent gains more where the worse move sends them, and the forecast agrees."""
    you, board = worse.you, worse.target
    if not (board and better.target) or board == better.target or swings[board] < _CLEAR_SWING:
        return
    gain, odds = worse.gain_of_the_reply, _odds(worse, better, board)
    if odds and not worse.wins_alone and gain > better.most_that_a_reply_gains:
        name, does = board_name(board), f"{you} {gain.clause(worse.me)}"
        merit = f"{better} keeps {you} out of {name}: {odds}."
        idea = f"Keep {you} out of {name}, where {does}."
        yield Reason(
            gain.kind, f"{worse.lead_in}{worse.sends}, where {does}.", merit, idea, (board,)
        )


def _strong_squares(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """The small things that tell moves apart when nothing is won, lost or threatened."""
    you, board, other = worse.you, worse.target, better.target
    if worse.wins != better.wins or better.boards_on_offer:
        return
    if not (board and other) or board == other:
        return
    more, fewer = (c.after.boards[n - 1].count(you) for c, n in ((worse, board), (better, other)))
    if more and not fewer:
        fault = f"{worse} {worse.sends}, where {you} has {counted(more, 'mark')} to build on."
        merit = f"{better} {better.sends}, where {you} has no marks."
        idea = f"Send {you} to a board where {you} has no marks."
        yield Reason(Kind.WEAK_BOARD, fault, merit, idea, (board,))
    if lines := fewer_lines(worse.state, other, board, you):
        fault = f"{worse} {worse.sends}, which is on {lines[1]}."
        merit = f"{better} {better.sends}, which is on {lines[0]}."
        idea = f"Send {you} to a board that is on few lines of the large board."
        yield Reason(Kind.WEAK_BOARD, fault, merit, idea, (board,))


def _possible_replies(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    """What the opponent could do after one move only, even if they are not expected to."""
    me, you, board = worse.me, worse.you, worse.target
    if not (board and better.target) or better.boards_on_offer or worse.wins != better.wins:
        return
    gain = worse.most_that_a_reply_gains
    if gain <= better.most_that_a_reply_gains:
        gain = Gain.BLOCK if worse.can_let_block and not better.can_let_block else Gain.NOTHING
    if gain:
        fault = f"{worse.lead_in}{worse.sends}, where {you} {gain.clause(me)}."
        merit = f"{better} {better.sends}, where {you} {gain.clause(me, 'cannot')}."
        idea = f"Send {you} to a board where {you} {gain.clause(me, 'cannot')}."
        yield Reason(gain.kind, fault, merit, idea, (board,))


def _middle_cell(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    if better.cell == CENTRE != worse.cell and better.board == worse.board and not worse.wins:
        fault = f"{worse} leaves the middle cell of {board_name(worse.board)} free."
        merit = f"{better} takes the middle cell, which is on four of this board's lines."
        idea = "Take the cell that is on the most lines of this board."
        if better.target:
            yield Reason(Kind.WEAK_BOARD, fault, merit, idea, (better.board,))
