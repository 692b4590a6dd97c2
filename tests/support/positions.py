"""Positions and random games for tests."""

import re
from functools import cache
from pathlib import Path

from tests.support.matches import random_game
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Controls, Match, Seat, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile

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
_COMPUTERS = {Seat.computer(level).name: level for level in Level}


def game_after(variant, moves="", tiebreak=None):
    return Game.start(variant, tiebreak, moves.split())


def after(variant, moves="", tiebreak=None):
    return game_after(variant, moves, tiebreak).state


def random_games(variant, tiebreak=None, count=30):
    return (random_game(variant, tiebreak, seed) for seed in range(count))


def notation(moves):
    return [str(move) for move in moves]


def count_sequences(state, plies):
    moves = state.legal_moves()
    if plies == 1:
        return len(moves)
    return sum(count_sequences(state.play(move), plies - 1) for move in moves)


def ending_in(variant, reason, tiebreak=None):
    """The first seeded random game that ends for `reason`."""
    games = (random_game(variant, tiebreak, seed) for seed in range(1000))
    return next(game for game in games if game.state.outcome.reason == reason)


def match_after(variant, moves="", x="Ada", o="Grace", control=None, best_of=None):
    """A seat is a person's name, or the computer's strength. `control` is both players'."""
    seats = (Seat.computer(who) if isinstance(who, Level | int) else Seat(who) for who in (x, o))
    controls = control and Controls(control, control)
    return Match.start(game_after(variant, moves), *seats, controls, best_of)


def saved(variant, moves, x="Ada", o="Grace"):
    """The file of a game that has just been saved. A seat is a name as the file spells it."""
    x, o = (_COMPUTERS.get(who, who) for who in (x, o))
    file = Profile.of_user().games.new_file()
    file.save(Record.new(match_after(variant, moves, x, o)))
    return file


@cache
def plain_value(state):
    """The mover's result, by a search that knows only the library."""
    best = -1
    for move in state.legal_moves():
        best = max(best, plain_move_value(state, move))
        if best == 1:
            break
    return best


def plain_move_value(state, move):
    following = state.play(move)
    if following.outcome:
        return {None: 0, state.turn: 1}.get(following.outcome.winner, -1)
    return plain_value(following) * (1 if following.turn is state.turn else -1)


def in_the_present_format(path):
    """A sample's text, as it should be written again."""
    return re.sub(r'^\[Format "\d"\]', '[Format "3"]', Path(path).read_text("utf-8"))


def terms_of(variant, tiebreak="", clock="", best_of=0, side="", moves=""):
    return Terms.from_stored([variant, tiebreak, clock, best_of, side, moves])


def ask_for_the_answer(exercise):
    for _ in range(2):
        exercise.hint()
