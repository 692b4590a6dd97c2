from itertools import combinations

import pytest

from tests.support.positions import RULES, game_after, random_games
from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.super import SuperMove
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.board.variants import VIEWS
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.drawing.scene import step
from tictactoe_tui.ui.drawing.super import spot_of_move
from tictactoe_tui.ui.terminal.detect import Terminal

ARROWS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def reachable(start, neighbours):
    found = [start]
    for here in found:
        found += {*neighbours(here)} - {*found}
    return set(found)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_arrows_reach_every_cell_of_any_few_open_boards(count):
    for boards in combinations(SQUARES, count):
        spots = [spot_of_move(SuperMove(board, cell)) for board in boards for cell in SQUARES]
        onward = {spot: [step(spot, *arrow, spots) for arrow in ARROWS] for spot in spots}
        assert all(reachable(spot, onward.get) == set(spots) for spot in spots[4::9])


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_arrows_and_enter_reach_every_legal_move(variant, tiebreak):
    board = VIEWS[variant].board(game_after(variant), Context(Profile.of_user(), Terminal()))
    for game in random_games(variant, tiebreak, 6):
        for state in game.states[:-1]:

            def onward(cursor, state=state):
                if isinstance(cursor, Move):
                    return []
                moved = [board.moved(state, cursor, *arrow) for arrow in ARROWS]
                try:
                    return [*moved, board.enter(state, cursor)]
                except IllegalMove:
                    return moved

            assert reachable(board.home(state, None), onward) >= set(state.legal_moves())
            assert all(board.aimed_move(state, board.point_at(m)) == m for m in state.legal_moves())
