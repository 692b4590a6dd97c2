"""Describes the moves and positions of Super."""

from collections.abc import Iterator

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.tactics.common import winning_squares
from tictactoe_tui.tactics.super import (
    boards_needed,
    can_win_the_game,
    is_free,
    winning_moves,
    would_win_the_game,
)

from . import narration, rules
from .wording import Fact, Prompt, Remark, Wording


def _facts(state: SuperState, move: SuperMove, after: SuperState) -> list[Fact]:
    return [*_board_facts(state, move, after), *_sending_facts(after)]


def _board_facts(state: SuperState, move: SuperMove, after: SuperState) -> Iterator[Fact]:
    mover, opponent, board = state.turn, after.turn, move.board
    name = f"the {SQUARE_NAMES[board]} board"
    before, now = state.boards[board - 1], after.boards[board - 1]
    if after.winners[board - 1]:
        clause = f"wins {name}"
        if board in boards_needed(state, opponent):
            clause += f", which {opponent} needed for the game"
        elif boards_needed(after, mover) - boards_needed(state, mover):
            clause += " for two boards in a row"
        yield Fact(clause)
        return
    if move.cell in (threats := winning_squares(before, opponent)):
        whom = f"one of {opponent}'s lines" if len(threats) > 1 else opponent
        is_vital = would_win_the_game(state, opponent, board, move.cell)
        yield Fact(f"blocks {whom} in {name}{', where the game is at stake' if is_vital else ''}")
    if not after.is_open(board):
        yield Fact(f"makes {name} a cat's game")
    elif made := winning_squares(now, mover) - winning_squares(before, mover):
        is_vital = would_win_the_game(after, mover, board, min(made))
        yield Fact(f"threatens to win {name}{', and with it the game' if is_vital else ''}")


def _sending_facts(after: SuperState) -> Iterator[Fact]:
    opponent, sending = after.turn, sends(after)
    if can_win_the_game(after):
        joiner = "and" if is_free(after) else "where"
        yield Fact(f"{sending}, {joiner} {opponent} can win the game", "cost")
    elif is_free(after):
        yield Fact(sending, "cost")
    elif winning_moves(after):
        yield Fact(f"{sending}, which {opponent} can win", "cost")
    else:
        yield from _forcing_facts(after, f"{sending}, where every reply", opponent.opponent)


def _forcing_facts(after: SuperState, every_reply: str, mover: Player) -> Iterator[Fact]:
    replies = [after.play(reply) for reply in after.legal_moves()]
    if any(reply.outcome for reply in replies):
        return
    if all(map(can_win_the_game, replies)):
        yield Fact(f"{every_reply} lets {mover} win the game", "win")
    elif all(map(winning_moves, replies)):
        yield Fact(f"{every_reply} lets {mover} win a board")
    elif all(map(is_free, replies)):
        yield Fact(f"{every_reply} gives {mover} a free move")


def sends(after: SuperState) -> str:
    if is_free(after):
        return f"gives {after.turn} a free move"
    return f"sends {after.turn} to the {SQUARE_NAMES[after.allowed_boards[0]]} board"


def _prompt(state: SuperState, picked: int | None) -> Prompt:
    boards = state.allowed_boards
    if picked and len(boards) > 1:
        return Prompt("move", f"play in the {SQUARE_NAMES[picked]} board. Esc picks another.")
    if len(boards) == 1:
        return Prompt("move", f"play in the {SQUARE_NAMES[boards[0]]} board.")
    is_opening = not any(map(any, state.boards))
    return Prompt("move", f"play in any {'board' if is_opening else 'open board: a free move'}.")


def _preview(state: SuperState, move: SuperMove, after: SuperState) -> Remark:
    closes = "wins the board and " if after.winners[move.board - 1] else "fills the board and "
    return _where_it_sends(state, move, after, "" if after.is_open(move.board) else closes)


def _bare_preview(state: SuperState, move: SuperMove) -> Remark:
    """Preview a move from the position before it alone, which cannot tell what it wins."""
    if move.cell == move.board:
        return Remark("This cell points back at its own board.")
    return _where_it_sends(state, move, state, "")


def _where_it_sends(state: SuperState, move: SuperMove, boards: SuperState, also: str) -> Remark:
    opponent, name = state.turn.opponent, SQUARE_NAMES[move.cell]
    if boards.is_open(move.cell):
        return Remark(f"This cell {also}sends {opponent} to the {name} board.")
    why = "it points back here" if move.cell == move.board else f"{name} is closed"
    return Remark(f"This cell {also}gives {opponent} a free move: {why}.", "warning")


def _news(state: SuperState, move: SuperMove, after: SuperState) -> str:
    if after.winners[move.board - 1]:
        return f"take the {SQUARE_NAMES[move.board]}."
    return (
        "" if after.is_open(move.board) else f"fill the {SQUARE_NAMES[move.board]}: a cat's game."
    )


def _standing(state: SuperState) -> str:
    won = " · ".join(f"{player} {state.winners.count(player)}" for player in Player)
    cats = sum(map(state.is_cats_game, SQUARES))
    return f"won {won} · ■ {cats}" if cats else f"boards won {won}"


WORDING = Wording(
    "Super",
    "Nine boards in one. The cell you pick sends your opponent to the matching board. "
    "Win three boards in a row.",
    {
        "majority": "If nobody gets three boards in a row, whoever won more boards wins.",
        "draw": "If nobody gets three boards in a row, the game is a draw.",
    },
    rules.SUPER,
    narration.SUPER,
    _prompt,
    _preview,
    _facts,
    lambda state, move, after: sends(after),
    _bare_preview,
    _news,
    _standing,
)
