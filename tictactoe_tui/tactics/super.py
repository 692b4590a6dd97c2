"""The threats and free moves of Super, and how much each small board matters."""

from __future__ import annotations

from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.games.super import SuperMove, SuperState

from .common import has_room_for_a_line, winning_squares


def boards_needed(state: SuperState, player: Player) -> set[int]:
    """Returns the boards that would finish a line of boards, and that `player` can still win."""
    return {
        board
        for board in winning_squares(state.winners, player)
        if has_room_for_a_line(state.boards[board - 1], player)
    }


def would_win_the_game(state: SuperState, player: Player, board: int, cell: int) -> bool:
    """Says whether that cell would win the game, if `player` were to move in that board."""
    outcome = replace(state, mover=player, target=board).play(SuperMove(board, cell)).outcome
    return outcome is not None and outcome.winner is player


def winning_moves(state: SuperState) -> list[SuperMove]:
    """Returns the legal moves that win a small board."""
    return [
        SuperMove(board, cell)
        for board in state.allowed_boards
        for cell in sorted(winning_squares(state.boards[board - 1], state.turn))
    ]


def can_win_the_game(state: SuperState) -> bool:
    # Filling the last cell ends a game too, without winning a board.
    moves = state.legal_moves() if state.empty_cells == 1 else winning_moves(state)
    outcomes = (state.play(move).outcome for move in moves)
    return any(outcome and outcome.winner is state.turn for outcome in outcomes)


def is_free(state: SuperState) -> bool:
    """Says whether the mover has a choice of boards. With one board left, a free move has none."""
    return len(state.allowed_boards) > 1


def threats(state: SuperState, board: int, player: Player) -> set[int]:
    """The cells that would win `board` for `player`."""
    return winning_squares(state.boards[board - 1], player) if state.is_open(board) else set()


def lines_through(state: SuperState, board: int, player: Player) -> dict[tuple[int, int, int], int]:
    """For each line through `board` that `player` can still finish, how many boards they hold."""

    def is_possible(other: int) -> bool:
        has_room = state.is_open(other) and has_room_for_a_line(state.boards[other - 1], player)
        return has_room or state.winners[other - 1] is player

    lines = (line for line in LINES if board in line and all(map(is_possible, line)))
    return {line: sum(state.winners[other - 1] is player for other in line) for line in lines}


def worth(state: SuperState, board: int) -> int:
    """How much an open board matters to the two players' lines of boards."""
    return sum(
        3**held for player in Player for held in lines_through(state, board, player).values()
    )
