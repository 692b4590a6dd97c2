"""The computer's seat: what it does next, and how long it takes over it."""

from __future__ import annotations

import asyncio
import time
from functools import partial
from math import inf

from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.engines.registry import choose, score_for, warm_up
from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Strength
from tictactoe_tui.match import Match
from tictactoe_tui.match.actions import Accept, Action, Decline, Play
from tictactoe_tui.words.registry import WORDINGS

#: The least time before a move, and after one that is announced, so that each can be seen.
PAUSE, PAUSE_AFTER_NEWS = 0.45, 1.1
_SECONDS_FOR_AN_OFFER = 0.4
#: It spends this share of its time on a move, and of the increment.
_SHARE_OF_TIME, _SHARE_OF_INCREMENT = 1 / 20, 1 / 2


def pause_before_a_move(game: Game) -> float:
    news = WORDINGS[game.state.variant].news
    is_news = game.ply and news(game.states[game.ply - 1], game.last_move, game.state)
    return PAUSE_AFTER_NEWS if is_news else PAUSE


async def next_move(
    game: Game, level: Strength, engine: EngineProcess, seconds: float = inf, waited: float = 0
) -> Move:
    """The computer's move, after what is left of its pause. Raises `WorkerFailed`."""
    due = time.monotonic() + min(pause_before_a_move(game), seconds) - waited
    move = await engine.run(partial(choose, game.state, level, seconds))
    await asyncio.sleep(due - time.monotonic())
    return move


async def next_action(
    match: Match, engine: EngineProcess, waited: float = 0
) -> tuple[Player, Action] | None:
    """What the computer does next, or None if it has nothing to do. Raises `WorkerFailed`."""
    state, mover = match.game.state, match.mover
    if match.offer and match.seat(asked := match.offer.by.opponent).level:
        seconds = min(_SECONDS_FOR_AN_OFFER, _allowance(match, asked))
        score = await engine.run(partial(score_for, asked, state, seconds))
        return asked, Decline() if score > 0 else Accept()
    if mover and (level := match.seat(mover).level):
        seconds = _allowance(match, mover)
        return mover, Play(await next_move(match.game, level, engine, seconds, waited))
    if mover and match.clock:
        # Starting the worker would otherwise come out of its time.
        await engine.run(partial(warm_up, state.variant))
    return None


def _allowance(match: Match, player: Player) -> float:
    if not match.clock:
        return inf
    left = match.clock.read(time.monotonic()).of(player)
    planned = (
        left * _SHARE_OF_TIME + match.clock.controls.of(player).increment * _SHARE_OF_INCREMENT
    )
    return min(planned, left / 4)
