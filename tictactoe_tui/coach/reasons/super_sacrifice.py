"""Why a Super move that offers a board is better than another move."""

from tictactoe_tui.games.grid import CENTRE
from tictactoe_tui.tactics.super import (
    boards_needed,
    can_win_the_game,
    is_free,
    threats,
    winning_moves,
    worth,
)

from .kinds import Kind
from .reason import Reason
from .super_move import SuperOption, board_name, fewer_lines, what_matters

_THE_GAME, _FREE_MOVE = "can win the game", "gets a free move"


def sacrifice(worse: SuperOption, better: SuperOption) -> Reason:
    """The better move offers a board, so the reason must say what that buys."""
    me, you, state = worse.me, worse.you, worse.state
    given, lost, prize = better.board_given or 0, worse.board_given, _prize_in_return(better)
    kind, fault = _flaw(worse, better)
    name, here = board_name(given), board_name(better.board)
    # No other board makes up for the one that gives a majority.
    is_the_fifth = state.winners.count(you) >= 4
    is_fair = prize == _THE_GAME or not (is_the_fifth or (lost and _is_repaid_too(worse, prize)))
    lets = (
        f"{worse.lead_in}lets" if worse.target else f"{worse.lead_in}gives a free move, and so lets"
    )
    is_needed = {p: better.board in boards_needed(state, p) - {given} for p in (me, you)}
    if better.wins and not worse.wins:
        merit, idea = f"gives up {name}, but wins {here} first", "Trade one board for another."
    elif is_needed[you] and better.blocks and not (worse.blocks and worse.board == better.board):
        merit = f"gives up {name}, but blocks {you} in {here}, which {you} needs for three in a row"
        idea = f"Block {you} where the game is at stake, even if it costs you a board."
    elif is_needed[me] and better.adds_a_threat and not worse.adds_a_threat:
        merit = f"gives up {name}, but threatens {here}, which {me} needs for three in a row"
        idea = "Threaten the board that would win you the game, even if it costs you another."
    elif prize and is_fair:
        what = name if better.target else "a board"
        merit = f"offers {you} {what}, but if {you} takes it, {me} {prize} in return"
        idea = f"Offer {you} a board. If {you} takes it, you are paid back at once."
    elif lost and (note := what_matters(state, lost, you, given)) and given != CENTRE:
        fault = f"{lets} {you} win {board_name(lost)}{note}."
        merit = f"gives up {name}, which matters less"
        idea = "The best move gives up a board, but one that matters little."
    elif lost and not better.wins and (lines := fewer_lines(state, given, lost, you)):
        fault = f"{lets} {you} win {board_name(lost)}, which is on {lines[1]}."
        merit = f"gives up {name}, which is on {lines[0]}"
        idea = "The best move gives up a board, but one that matters little."
    elif gain := _gain_in_a_better_board(worse, better, given):
        merit = f"gives up {name}, but {gain}"
        idea = "This board is worth more than the one that you give up for it."
    elif (back := _sent_back_to(better)) and (note := what_matters(state, back, me, given)):
        merit = (
            f"offers {you} {name}, but the cell that wins it sends {me} to {board_name(back)}{note}"
        )
        idea = f"Offer {you} a board, and see where the cell that wins it would send you."
    elif lost and threats(worse.after, lost, me) and not threats(better.after, given, me):
        fault = f"{lets} {you} win {board_name(lost)}, where {me} has two in a row."
        merit = f"gives up {name}, where {me} has no threat to lose"
        idea = "Do not give away a board in which you have two in a row."
    elif lost and better.target and not worse.target:
        merit = f"gives up {name}, but leaves {you} no option of where to play"
        idea = f"Giving {you} one board is better than giving {you} a free move and a board."
    else:
        kind, merit = Kind.LONG_TERM, f"gives up {name}, which pays only much later"
        idea = "The best move gives up a board, for a gain that comes much later."
    return Reason(kind, fault, f"{better} {merit}.", idea, (given,))


def _gain_in_a_better_board(worse: SuperOption, better: SuperOption, given: int) -> str:
    """What only the better move does in a board that is worth more than `given`, or ""."""
    board, is_here = better.board, worse.board == better.board
    if worth(better.state, board) <= worth(better.state, given):
        return ""
    where = f"{board_name(board)}, which counts for more"
    is_safe = better.blocks and not threats(better.after, board, better.you)
    if is_safe and not (is_here and worse.blocks):
        return f"blocks {better.you} in {where}"
    return f"threatens {where}" if better.adds_a_threat and not worse.adds_a_threat else ""


def _is_repaid_too(worse: SuperOption, prize: str) -> bool:
    """Whether some reply that wins a board after the worse move gives as much in return."""
    taken = [worse.after.play(move) for move in winning_moves(worse.after)]
    return any(winning_moves(reply) or (prize == _FREE_MOVE and is_free(reply)) for reply in taken)


def _sent_back_to(option: SuperOption) -> int | None:
    """The one board that the mover is sent to by every reply that wins a board."""
    first, *others = {option.after.play(move).target for move in winning_moves(option.after)}
    return None if others else first


def _prize_in_return(option: SuperOption) -> str:
    """What the mover gets by every reply that wins a board, as a clause, or ""."""
    taken = [option.after.play(move) for move in winning_moves(option.after)]
    if all(map(can_win_the_game, taken)):
        return _THE_GAME
    if all(map(winning_moves, taken)):
        boards = set.intersection(*({move.board for move in winning_moves(s)} for s in taken))
        best = max(boards, key=lambda board: worth(option.after, board), default=None)
        return f"can win {board_name(best) if best else 'a board'}"
    return _FREE_MOVE if all(map(is_free, taken)) else ""


def _flaw(worse: SuperOption, better: SuperOption) -> tuple[Kind, str]:
    """The plainest thing that is wrong with a move, beside one that offers a board."""
    you = worse.you
    if lost := worse.board_given:
        return worse.giving_away(lost)
    if better.wins and not worse.wins:
        return Kind.MISSED_BOARD, f"{worse} passes up a board that {worse.me} can win now."
    if not worse.target:
        return Kind.FREE_MOVE, worse.giving_a_free_move
    if gain := worse.gain_of_the_reply:
        return (
            gain.kind,
            f"{worse.lead_in}{worse.sends}, where {you} {gain.clause(worse.me)}.",
        )
    if worse.wins_alone:
        return Kind.TRAP, f"{worse} wins a board, but another move gains more."
    return Kind.TRAP, f"{worse} gives no board away at once, but gains less."
