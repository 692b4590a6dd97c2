"""How two Super moves differ. What happens at once is always named, before anything later."""

from collections.abc import Iterator

from tictactoe_tui.games.grid import CENTRE, LINES
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.super import (
    boards_needed,
    can_win_the_game,
    is_free,
    threats,
    winning_moves,
    worth,
)
from tictactoe_tui.text import listed

from .reason import Kind, Option, Outlook, Reason
from .super_later import later_differences
from .super_move import SuperOption, board_name, fewer_lines, what_matters


def differences(bad: Option[SuperState], good: Option[SuperState]) -> Iterator[Reason]:
    worse, better = SuperOption(bad.state, bad.verdict), SuperOption(good.state, good.verdict)
    worse.wins_alone = worse.wins and not better.wins
    yield from _first_move(worse, better)
    yield from _about_the_game(worse, better)
    if better.boards_on_offer and better.target != worse.target:
        yield sacrifice(worse, better)
        return
    yield from _boards_at_once(worse, better)
    yield from _free_move(worse, better)
    yield from later_differences(worse, better)


def _first_move(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    lines = [sum(option.board in line for line in LINES) for option in (worse, better)]
    if lines[0] < lines[1] and not any(map(any, worse.state.boards)):
        fault = f"{worse} starts in a board that is on only {lines[0]} lines of boards."
        merit = f"{better} starts in {board_name(better.board)}, which is on {lines[1]} lines."
        idea = "Start in the board that is on the most lines of boards."
        yield Reason(Kind.WEAK_BOARD, fault, merit, idea, (better.board,))


def _about_the_game(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you
    if can_win_the_game(worse.after) and not can_win_the_game(better.after):
        board = worse.board_that_loses
        fault = f"{worse.lead_in}{worse.sends}, where {you} can win the game."
        if not worse.target:
            fault = (
                f"{worse.lead_in}{worse.sends}, and {you} can win the game in {board_name(board)}."
            )
        merit = f"{better} {better.sends}, where {you} cannot win the game yet."
        if better.board == board and better.wins:
            merit = f"{better} wins {board_name(board)} first."
        elif better.board == board and better.blocks and not threats(better.after, board, you):
            merit = f"{better} takes the cell that {you} needs, in {board_name(board)}."
        idea = f"{you} is one cell from winning the game. Keep {you} away from it."
        yield Reason(Kind.ALLOWED_WIN, fault, merit, idea, (board,))
    if _loses_anyway(better.after) and not _loses_anyway(worse.after):
        merit = f"{better} {better.sends}, and every reply lets {me} win the game."
        fault = f"{worse} leaves {you} a reply that keeps {me} from winning the game next move."
        idea = f"Send {you} where every reply lets you win the game."
        yield Reason(Kind.MISSED_WIN, fault, merit, idea, better.after.allowed_boards[:1])
    trap = next(filter(_loses_anyway, worse.replies()), None)
    if trap and not any(map(_loses_anyway, following(better.after))):
        if can_win_the_game(better.after):
            return
        where = f"send {me} to {board_name(trap.target)}, where every cell" if trap.target else ""
        where = where or f"leave {me} no defence: every move then"
        fault = f"After {worse}, {you} can {where} lets {you} win the game."
        merit = f"{better} {better.sends}, and {me} keeps a safe answer to every reply."
        idea = f"{you} is close to winning. Ask where {you} can send you next."
        squares = (trap.target,) if trap.target else tuple(sorted(boards_needed(trap, you)))
        yield Reason(Kind.ALLOWED_WIN, fault, merit, idea, squares)


def _loses_anyway(state: SuperState) -> bool:
    """Whether every move lets the opponent win the game next."""
    moves = state.legal_moves()
    return bool(moves) and all(can_win_the_game(state.play(move)) for move in moves)


def _boards_at_once(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    me, you, state = worse.me, worse.you, worse.state
    if (lost := worse.board_given) and not better.boards_on_offer:
        merit = f"{better} sends {you} where there is nothing to win."
        idea = f"Send {you} where there is no board to win."
        if better.wins:
            merit = f"{better} wins {board_name(better.board)}, and gives no board away."
            idea = "You can win a board without giving one away."
        elif not better.target:
            how = f"blocks {you}'s last two in a row, so" if better.blocks else "is safe:"
            merit = f"{better} {how} the free move that it gives wins nothing."
            idea = f"Leave {you} no board to win, even with a free move."
        yield Reason(*worse.giving_away(lost), merit, idea, (lost,))
    won = f"{better} wins {board_name(better.board)}{what_matters(state, better.board, me)}."
    if better.wins and not worse.wins:
        fault = f"{worse} passes up a board that {me} can win now."
        yield Reason(Kind.MISSED_BOARD, fault, won, "There is a board to win.", (better.board,))
    if better.wins and worse.wins and what_matters(state, better.board, me, worse.board):
        fault = f"{worse} wins {board_name(worse.board)}, but another matters more."
        idea = "You can win more than one board. Read the large board to pick one."
        yield Reason(Kind.MISSED_BOARD, fault, won, idea, (better.board,))


def _free_move(worse: SuperOption, better: SuperOption) -> Iterator[Reason]:
    you = worse.you
    if worse.target or not better.target:
        return
    fault = worse.giving_a_free_move
    merit = f"{better} keeps {you} to one board, {board_name(better.target, noun='')}."
    idea = f"A cell that points at a closed board gives {you} a free move. Avoid that."
    if better.wins:
        merit = f"{better} wins {board_name(better.board)}, and gives no free move."
    yield Reason(Kind.FREE_MOVE, fault, merit, idea, (worse.cell,))


def outlook(best: Option[SuperState]) -> Outlook | None:
    """How a game that is won or lost, whatever is played, will be decided."""
    winner = best.me if best.is_proven_to_win else best.you
    boards = sorted(boards_needed(best.after if winner is best.me else best.state, winner))[:2]
    if not (best.verdict.score and boards):
        return None
    names = listed([*map(board_name, boards)], "or")
    advice = "Play to get there." if winner is best.me else "Block or win such a board early."
    return Outlook(f"{winner} needs only {names} for three in a row. {advice}", (*boards,))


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
        merit = f"gives up {name}, but leaves {you} no choice of where to play"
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
