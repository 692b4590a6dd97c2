"""The threats of Classic."""

from tictactoe_tui.games.classic import ClassicState

from .common import following, winning_squares


def threats(state: ClassicState) -> set[int]:
    """The cells in which the mover can win."""
    return winning_squares(state.cells, state.turn)


def fork(state: ClassicState) -> tuple[int, ...]:
    """The cells of the last mover's threats, if there are two and the mover cannot win first."""
    cells = winning_squares(state.cells, state.turn.opponent)
    return tuple(sorted(cells)) if len(cells) > 1 and not (state.outcome or threats(state)) else ()


def can_fork(state: ClassicState) -> bool:
    return not state.outcome and bool(threats(state) or any(map(fork, following(state))))
