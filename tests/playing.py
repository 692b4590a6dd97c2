"""Positions and random games for tests."""

import random

from tictactoe_tui.games.history import Game

RULES = [
    ("super", "majority"),
    ("super", "draw"),
    ("quantum", "average"),
    ("quantum", "earliest"),
    ("classic", None),
]
LOOP = "2-5 6-9 2-3 2-3"
NINE_MARKS = "1-2 1-3 1-4 1-5 1-6 1-7 1-8 1-9 1-2"
DOUBLE_WIN = "3-7 2-5 2-7 4-7 4-8 7-8 @8 1-6 1-9 1-9 @1"
LAST_BOX = "1-2 1-2 @2 3-5 3-5 @5 4-6 4-6 @4 7-8 7-8 @7"
# X wins the top-left board, and O is sent to the bottom-middle one.
BOARD_WON = "12 21 15 51 18"


def game_after(variant, moves="", tiebreak=None):
    return Game.start(variant, tiebreak, moves.split())


def after(variant, moves="", tiebreak=None):
    return game_after(variant, moves, tiebreak).state


def random_game(variant, tiebreak=None, seed=0):
    rng = random.Random(seed)
    game = Game.start(variant, tiebreak)
    while not game.state.outcome:
        game = game.play(rng.choice(game.state.legal_moves()))
    return game


def random_games(variant, tiebreak=None, count=30):
    return (random_game(variant, tiebreak, seed) for seed in range(count))


def notation(moves):
    return [str(move) for move in moves]


def count_sequences(state, plies):
    moves = state.legal_moves()
    if plies == 1:
        return len(moves)
    return sum(count_sequences(state.play(move), plies - 1) for move in moves)
