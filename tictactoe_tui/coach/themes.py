"""What a puzzle is about, read off its solution by the rules alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tictactoe_tui.games import Move, Outcome, Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import Collapse
from tictactoe_tui.tactics.common import following, moves_that_win
from tictactoe_tui.tactics.quantum import wins_either_way
from tictactoe_tui.tactics.super import is_free, winning_moves


class Ply(NamedTuple):
    before: Any
    move: Move
    after: Any


class Solution(NamedTuple):
    solver: Player
    first: Ply
    mine: list[Ply]
    theirs: list[Ply]
    outcome: Outcome

    def is_won_by(self, reason: str) -> bool:
        return self.outcome.winner is self.solver and self.outcome.reason == reason


class Theme(NamedTuple):
    meaning: str
    fits: Callable[[Solution], bool]


def _takes_a_board(before: Any, after: Any) -> bool:
    return bool(before.winners != after.winners)


def _declines_a_board(solution: Solution) -> bool:
    state, _, after = solution.first
    return bool(winning_moves(state)) and not after.outcome and not _takes_a_board(state, after)


def _has_a_double_line(solution: Solution) -> bool:
    return sum(line.player is solution.solver for line in solution.outcome.lines) > 1


_DRAW = {
    "save the draw": Theme("Every other move loses.", lambda s: s.outcome.winner is None),
}
SUPER = {
    "sacrifice": Theme(
        "Your first move lets the reply take a board.",
        lambda s: any(_takes_a_board(step.before, step.after) for step in s.theirs[:1]),
    ),
    "free move": Theme(
        "Every reply to one of your moves gives you a free move.",
        lambda s: any(all(map(is_free, following(step.before))) for step in s.theirs),
    ),
    "gift": Theme("Your first move gives a free move away.", lambda s: is_free(s.first.after)),
    "patience": Theme("You could take a board at once, and must not.", _declines_a_board),
    "board count": Theme(
        "Nobody makes a line, and you have more boards.", lambda s: s.is_won_by("board count")
    ),
    "three boards": Theme("You finish a line of boards.", lambda s: s.is_won_by("line")),
    **_DRAW,
}
QUANTUM = {
    "both collapses": Theme(
        "You close a loop where both collapses win for you.",
        lambda s: any(wins_either_way(step.after, s.solver) for step in s.mine),
    ),
    "double line": Theme("You finish two lines at once.", _has_a_double_line),
    "tiebreak": Theme(
        "Both sides get a line, and yours counts.", lambda s: s.is_won_by("both lines")
    ),
    "loop": Theme("Your first move closes a loop.", lambda s: bool(s.first.after.closing)),
    "quiet move": Theme(
        "Your first move closes no loop.",
        lambda s: not (s.first.before.closing or s.first.after.closing),
    ),
    "collapse": Theme(
        "It starts with the choice of a collapse.", lambda s: isinstance(s.first.move, Collapse)
    ),
    **_DRAW,
}
CLASSIC = {
    "fork": Theme(
        "You make two threats at once.",
        lambda s: any(
            all(moves_that_win(reply, s.solver) for reply in following(t.before)) for t in s.theirs
        ),
    ),
    "three in a row": Theme("You finish a line.", lambda s: s.is_won_by("line")),
    **_DRAW,
}


def themes_of(game: Game, line: Sequence[Move], themes: Mapping[str, Theme]) -> tuple[str, ...]:
    """Which of `themes` fit `line`, which leads from the position of `game` to the end."""
    state, solver, steps = game.state, game.state.turn, []
    for move in line:
        steps.append(Ply(state, move, state := state.play(move)))
    assert state.outcome
    mine = [step for step in steps if step.before.turn is solver]
    theirs = [step for step in steps if step.before.turn is not solver]
    solution = Solution(solver, steps[0], mine, theirs, state.outcome)
    return tuple(name for name, theme in themes.items() if theme.fits(solution))
