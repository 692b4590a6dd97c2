"""The ways in which a position can be shown."""

from dataclasses import replace
from random import Random

from tictactoe_tui.ui.board.variants import VIEWS
from tictactoe_tui.ui.drawing.scene import Cursor, Scene, Sketch


def aimed_at(game, move):
    """With the cursor where Enter plays `move`."""
    board = VIEWS[game.state.variant].board
    cursor = board.point_at(board, move)
    return replace(Scene.of(game), cursor=cursor, live=True)


def scenes_of(game):
    """Every position: in play, in a review, sketched on, stopped, and as its last move plays."""
    rng, board = Random(0), object.__new__(VIEWS[game.state.variant].board)
    for position in map(game.at, range(game.ply + 1)):
        scene = Scene.of(position)
        yield replace(scene, ended=True)
        if scene.before and (count := board.frames(scene.before, scene.last_move)) > 1:
            yield from (replace(scene, frame=n) for n in {1, count - 1})
        if moves := scene.state.legal_moves():
            aimed = aimed_at(position, rng.choice(moves))
            yield replace(aimed, hint=rng.choice(moves))
            yield replace(aimed, cursor=Cursor((rng.randrange(3), rng.randrange(3))), live=False)
            sketch = Sketch(position.undone[:5], tuple(rng.sample(range(1, 10), 2)))
            yield replace(rng.choice([scene, aimed]), sketch=sketch, forecast=rng.random() < 0.5)
            yield replace(scene, played=position.undone[0], hint=rng.choice(moves))
