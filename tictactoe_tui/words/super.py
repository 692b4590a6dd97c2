"""Describes the moves and positions of Super."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.text import listed

from . import rules
from .threats import has_room_for_a_line, line_through, winning_squares
from .wording import Fact, Narration, Prompt, Remark, Wording


def _facts(state: SuperState, move: SuperMove, after: SuperState) -> list[Fact]:
    return [*_board_facts(state, move, after), *_sending_facts(after)]


def _boards_needed(state: SuperState, player: Player) -> set[int]:
    """Returns the boards that would finish a line of boards, and that `player` can still win."""
    return {
        board
        for board in winning_squares(state.winners, player)
        if has_room_for_a_line(state.boards[board - 1], player)
    }


def _would_win_the_game(state: SuperState, player: Player, board: int, cell: int) -> bool:
    """Says whether that cell would win the game, if `player` were to move in that board."""
    outcome = replace(state, mover=player, target=board).play(SuperMove(board, cell)).outcome
    return outcome is not None and outcome.winner is player


def _board_facts(state: SuperState, move: SuperMove, after: SuperState) -> Iterator[Fact]:
    mover, opponent, board = state.turn, after.turn, move.board
    name = f"the {SQUARE_NAMES[board]} board"
    before, now = state.boards[board - 1], after.boards[board - 1]
    if after.winners[board - 1]:
        clause, idea = f"wins {name}", "There is a board worth winning."
        if board in _boards_needed(state, opponent):
            clause += f", which {opponent} needed for the game"
            idea = f"{opponent} is one board from winning the game. Take that board."
        elif _boards_needed(after, mover) - _boards_needed(state, mover):
            clause += " for two boards in a row"
            idea = "You can get two boards in a row."
        yield Fact(f"wins {board}", clause, idea)
        return
    if move.cell in (threats := winning_squares(before, opponent)):
        whom = f"one of {opponent}'s lines" if len(threats) > 1 else opponent
        clause, idea = f"blocks {whom} in {name}", f"{opponent} threatens to win a board."
        if _would_win_the_game(state, opponent, board, move.cell):
            clause += ", where the game is at stake"
            idea = f"{opponent} threatens to win a board, and with it the game."
        yield Fact(f"blocks {board}", clause, idea)
    if not after.is_open(board):
        yield Fact(f"fills {board}", f"makes {name} a cat's game", "Close a board for good.")
    elif made := winning_squares(now, mover) - winning_squares(before, mover):
        clause, idea = f"threatens to win {name}", "Make two in a row in a small board."
        if _would_win_the_game(after, mover, board, min(made)):
            clause += ", and with it the game"
            idea = "Threaten the board that would win you the game."
        yield Fact(f"threatens {board}", clause, idea)


def _winning_moves(state: SuperState) -> list[SuperMove]:
    """Returns the legal moves that win a small board."""
    return [
        SuperMove(board, cell)
        for board in state.allowed_boards
        for cell in sorted(winning_squares(state.boards[board - 1], state.turn))
    ]


def _can_win_the_game(state: SuperState) -> bool:
    # Filling the last cell ends a game too, without winning a board.
    moves = state.legal_moves() if state.empty_cells == 1 else _winning_moves(state)
    outcomes = (state.play(move).outcome for move in moves)
    return any(outcome and outcome.winner is state.turn for outcome in outcomes)


def _sending_facts(after: SuperState) -> Iterator[Fact]:
    opponent, mover = after.turn, after.turn.opponent
    sends = _sends(after)
    if _can_win_the_game(after):
        clause = f"{sends}, {'and' if _is_free(after) else 'where'} {opponent} can win the game"
        yield Fact("loses", clause, f"lets {opponent} win the game at once", "cost")
        return
    can_win_a_board = bool(_winning_moves(after))
    if _is_free(after):
        yield Fact("frees", sends, sends, "cost")
    elif can_win_a_board:
        danger = f"sends {opponent} to a board that {opponent} can win"
        yield Fact("offers", f"{sends}, which {opponent} can win", danger, "cost")
    else:
        yield from _forcing_facts(after, sends, mover)
    if not can_win_a_board:
        idea = f"Send {opponent} where there is no board to win."
        yield Fact("safe", f"leaves {opponent} no board to win next move", idea, "quiet")
    idea = f"Some moves let {opponent} win the game at once."
    yield Fact("survives", f"keeps {opponent} from winning the game next move", idea, "quiet")


def _forcing_facts(after: SuperState, sends: str, mover: Player) -> Iterator[Fact]:
    replies = [after.play(reply) for reply in after.legal_moves()]
    if any(reply.outcome for reply in replies):
        return
    if all(map(_can_win_the_game, replies)):
        kind, prize = "traps", "lets {} win the game"
    elif all(map(_winning_moves, replies)):
        kind, prize = "earns a board", "lets {} win a board"
    elif all(map(_is_free, replies)):
        kind, prize = "earns a free move", "gives {} a free move"
    else:
        return
    idea = f"Send {after.turn} where every reply {prize.format('you')}."
    clause = f"{sends}, where every reply {prize.format(mover)}"
    yield Fact(kind, clause, idea, "win" if kind == "traps" else "gain")


def _is_free(state: SuperState) -> bool:
    """Says whether the mover has a choice of boards. With one board left, a free move has none."""
    return len(state.allowed_boards) > 1


def _sends(after: SuperState) -> str:
    if _is_free(after):
        return f"gives {after.turn} a free move"
    return f"sends {after.turn} to the {SQUARE_NAMES[after.allowed_boards[0]]} board"


def _pointer(state: SuperState, move: SuperMove) -> str:
    empty = [cell for cell in SQUARES if not state.mark(move.board, cell)]
    if _is_free(state) and len(empty) > 1:
        return f"Look in the {SQUARE_NAMES[move.board]} board."
    if line := line_through(move.cell, empty):
        return f"Look along the {line} of this board."
    return f"Ask what {state.turn.opponent} can do where each cell points."


def _gain(states: Sequence[SuperState], player: Player) -> str:
    first, last = states[0], states[-1]

    def boards_won(by: Player) -> list[str]:
        won = (n for n in SQUARES if last.winners[n - 1] is by and not first.winners[n - 1])
        return [SQUARE_NAMES[board] for board in won]

    def named(boards: list[str]) -> str:
        return f"the {listed(boards)} board{'s' if len(boards) > 1 else ''}"

    won, lost = boards_won(player), boards_won(player.opponent)
    if won:
        # A trade is told as a trade.
        return f"wins {named(won)}" + (f" for {named(lost)}" if lost else "")
    is_free = (state.turn is player and _is_free(state) for state in states[1:])
    return "gets a free move" if any(is_free) and not lost else ""


def _prompt(state: SuperState, picked: int | None) -> Prompt:
    boards = state.allowed_boards
    if picked and len(boards) > 1:
        return Prompt("move", f"in the {SQUARE_NAMES[picked]} board. Esc picks another.")
    if len(boards) == 1:
        return Prompt("move", f"in the {SQUARE_NAMES[boards[0]]} board.")
    is_opening = not any(map(any, state.boards))
    return Prompt("move", "in any board." if is_opening else "in any open board: a free move.")


def _preview(state: SuperState, move: SuperMove, after: SuperState) -> Remark:
    opponent, effect = state.turn.opponent, ""
    if not after.is_open(move.board):
        effect = "wins the board and " if after.winners[move.board - 1] else "fills the board and "
    # Asking `after.target` instead of the board would give away the end of a puzzle.
    if after.is_open(move.cell):
        return Remark(f"This cell {effect}sends {opponent} to the {SQUARE_NAMES[move.cell]} board.")
    why = f"{SQUARE_NAMES[move.cell]} is closed"
    if move.cell == move.board:
        why = "it points back here"
    return Remark(f"This cell {effect}gives {opponent} a free move: {why}.", "warning")


def _standing(state: SuperState) -> str:
    won = " · ".join(f"{player} {state.winners.count(player)}" for player in Player)
    cats = sum(map(state.is_cats_game, SQUARES))
    return f"won {won} · ■ {cats}" if cats else f"boards won {won}"


def _narration() -> Narration:
    from .narration import SUPER

    return SUPER


WORDING = Wording(
    "Super",
    "Nine boards in one. The cell you pick sends your opponent to the matching board. "
    "Win three boards in a row.",
    {
        "majority": "If nobody gets three boards in a row, whoever won more boards wins.",
        "draw": "If nobody gets three boards in a row, the game is a draw.",
    },
    rules.SUPER,
    _narration,
    _prompt,
    _preview,
    _facts,
    lambda state, move, after: _sends(after),
    _pointer,
    _gain,
    _standing,
)
