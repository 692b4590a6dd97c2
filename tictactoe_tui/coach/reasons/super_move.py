"""What can be seen of one Super move, and of how much a small board matters."""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import CENTRE, LINES, SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.tactics.common import (
    following,
    moves_that_win,
)
from tictactoe_tui.tactics.super import (
    is_free,
    lines_through,
    threats,
    winning_moves,
    worth,
)
from tictactoe_tui.words.super import sends

from .reason import Kind, Option


class Gain(IntEnum):
    """What a reply does in its board, short of winning it. The greater, the more."""

    NOTHING, BLOCK, TWO, FORK = range(4)

    @property
    def kind(self) -> Kind:
        return Kind.MISSED_TWO if self is Gain.BLOCK else Kind.GAVE_TWO

    def clause(self, victim: Player, verb: str = "can") -> str:
        if self is Gain.BLOCK:
            return f"{verb} block {victim}'s two in a row"
        return f"{verb} make two {'threats at once' if self is Gain.FORK else 'in a row'}"


def board_name(board: int, noun: str = " board") -> str:
    return f"the {SQUARE_NAMES[board]}{noun}"


def appeal(state: SuperState, move: SuperMove) -> float:
    """How much a move tempts a beginner, who looks only at the board that it is in."""
    option = SuperOption(state, Verdict(move, 0, proven=False))
    lines = sum(move.cell in line for line in LINES)
    return 20 * option.wins + 8 * option.blocks + 6 * option.makes_two + lines


class SuperOption(Option[SuperState]):
    """Where the reply is known, only what it does is held against a move, short of a board."""

    def __init__(self, state: SuperState, verdict: Verdict) -> None:
        super().__init__(state, verdict)
        assert isinstance(self.move, SuperMove)
        self.board, self.cell = self.move.board, self.move.cell
        self.wins = self.after.winners[self.board - 1] is self.me
        #: Whether it wins a board and the move that it is compared with does not.
        self.wins_alone = False
        self.blocks = self.cell in threats(state, self.board, self.you)
        before, now = (threats(s, self.board, self.me) for s in (state, self.after))
        self.adds_a_threat, self.makes_two = bool(now - before), bool(now and not before)
        #: The one board that the opponent must play in, or None if they have a choice.
        self.target = next(iter(self.after.allowed_boards), None)
        self.target = None if is_free(self.after) else self.target

    @property
    def sends(self) -> str:
        return sends(self.after)

    @property
    def lead_in(self) -> str:
        """The start of a sentence about its drawback, which admits a board that it wins."""
        return f"{self} wins a board, but " if self.wins_alone else f"{self} "

    @property
    def giving_a_free_move(self) -> str:
        return f"{self.lead_in}{self.sends}, as {board_name(self.cell)} is closed."

    def giving_away(self, board: int) -> tuple[Kind, str]:
        """The kind of error and its fault. If a free move gives the board, that is the kind."""
        if self.target:
            return (
                Kind.GAVE_BOARD,
                f"{self.lead_in}{self.sends}, which {self.you} can win at once.",
            )
        cost = f"{self.you} can win {board_name(board)} at once"
        return Kind.FREE_MOVE, f"{self.lead_in}{self.sends}, so {cost}."

    @cached_property
    def boards_on_offer(self) -> set[int]:
        return {move.board for move in winning_moves(self.after)}

    @cached_property
    def board_given(self) -> int | None:
        """The board that the reply wins or, if it wins none, the best that it could."""
        winners = self.states[:2][-1].winners
        return max(
            self.boards_on_offer,
            key=lambda b: (bool(winners[b - 1]), worth(self.after, b)),
            default=None,
        )

    @property
    def board_that_loses(self) -> int:
        """Where the opponent can win the game, given that they can."""
        move = moves_that_win(self.after, self.you)[0]
        assert isinstance(move, SuperMove)
        return move.board

    def _has_new_two(self, reply: SuperState) -> bool:
        board, you = self.target or 0, self.you
        return bool(threats(reply, board, you) - threats(self.after, board, you))

    def _has_blocked(self, reply: SuperState) -> bool:
        board, me = self.target or 0, self.me
        return bool(threats(self.after, board, me)) and not threats(reply, board, me)

    @property
    def gives_two(self) -> bool:
        return any(map(self._has_new_two, self.replies()))

    @property
    def gives_two_with_a_block(self) -> bool:
        return any(self._has_new_two(r) and self._has_blocked(r) for r in self.replies())

    @property
    def can_give_two(self) -> bool:
        return any(map(self._has_new_two, following(self.after)))

    @property
    def lets_block(self) -> bool:
        return not self.boards_on_offer and any(map(self._has_blocked, self.replies()))

    @property
    def can_let_block(self) -> bool:
        return any(map(self._has_blocked, following(self.after)))

    def _gain_by(self, reply: SuperState) -> Gain:
        if self._has_new_two(reply):
            return Gain.FORK if len(threats(reply, self.target or 0, self.you)) > 1 else Gain.TWO
        return Gain.BLOCK if self._has_blocked(reply) else Gain.NOTHING

    @property
    def gain_of_the_reply(self) -> Gain:
        return max(map(self._gain_by, self.replies()))

    @property
    def most_that_a_reply_gains(self) -> Gain:
        return max(map(self._gain_by, following(self.after)))

    def boards_won_by(self, player: Player) -> set[int]:
        """The boards that `player` wins along the line."""
        before, end = self.state.winners, self.states[-1].winners
        return {b for b in SQUARES if end[b - 1] is player and not before[b - 1]}


def trap_in(state: SuperState) -> str:
    """What every cell of the mover's one board gives away, or "" if some cell is safe."""
    if len(state.allowed_boards) != 1 or winning_moves(state):
        return ""
    replies = following(state)
    gifts = [(bool(winning_moves(reply)), is_free(reply)) for reply in replies]
    if not all(map(any, gifts)):
        return ""
    boards, free_moves = map(all, zip(*gifts, strict=True))
    return "a board" if boards else "a free move" if free_moves else "a board or a free move"


def fewer_lines(
    state: SuperState, board: int, other: int, player: Player
) -> tuple[str, str] | None:
    """Counts the lines of `player` through two boards, in words, if the first matters less."""
    fewer, more = (len(lines_through(state, n, player)) for n in (board, other))
    if fewer >= more or worth(state, board) > worth(state, other):
        return None
    few = f"only {fewer}" if fewer else "none"
    return f"{few} of {player}'s lines", f"{more} of {player}'s lines of boards"


def _looks_in_line(state: SuperState, board: int, held: int) -> bool:
    """Whether `board` lines up with that many boards of one player's, even if the line is dead."""
    lines = ([state.winners[n - 1] for n in line] for line in LINES if board in line)
    return any(line.count(player) >= held for line in lines for player in Player)


def what_matters(state: SuperState, board: int, taker: Player, other: int | None = None) -> str:
    """Why it matters if `taker` wins `board`, as the end of a sentence, or "" if nothing shows.

    With an `other` board, that must be worth less, and the same must not be true of it.
    """
    if other and worth(state, board) <= worth(state, other):
        return ""
    notes = (2, "{} needs for three in a row"), (1, "is in line with a board of {}'s")
    for held, note in notes:
        if other and _looks_in_line(state, other, held):
            break
        for player in (taker, taker.opponent):
            if held in lines_through(state, board, player):
                return f", which {note.format(player)}"
    is_rivalled = other and _looks_in_line(state, other, 1)
    return ", which is on the most lines" if board == CENTRE and not is_rivalled else ""
