"""How two Super moves differ. What happens at once is always named, before anything later."""

from collections.abc import Iterator

from tictactoe_tui.games.grid import LINES
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.super import boards_needed, can_win_the_game, threats
from tictactoe_tui.text import listed

from .kinds import Kind
from .reason import Option, Outlook, Reason
from .super_later import later_differences
from .super_move import SuperOption, board_name, what_matters
from .super_sacrifice import sacrifice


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
