"""The computer, while the player plays on against it on the analysis board."""

from collections.abc import Callable
from typing import NamedTuple

from tictactoe_tui.coach.study import Study
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Strength
from tictactoe_tui.tables.computer import next_move


class Opponent(NamedTuple):
    side: Player
    level: Strength

    def is_to_move(self, game: Game) -> bool:
        return game.state.turn is self.side and not game.state.outcome

    async def reply(self, study: Study, engine: EngineProcess, moved: Callable[[], None]) -> None:
        """After a collapse it moves again. Raises `WorkerFailed`."""
        while self.is_to_move(study.game):
            study.play(await next_move(study.game, self.level, engine))
            moved()

    def past_its_turns(self, game: Game, step: int) -> Game:
        """Step back or on along `game` until it is the player's turn, as undo does in a game."""
        while self.is_to_move(game) and 0 < game.ply < len(game.line):
            game = game.at(game.ply + step)
        return game
