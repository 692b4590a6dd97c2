"""Plain readings of the rules, to check what the game says about a move."""

import re
from dataclasses import replace
from itertools import product

from tictactoe_tui.games.grid import LINE_NAMES, LINES, SQUARE_NAMES, SQUARES
from tictactoe_tui.games.quantum import owner_of

BOARDS = {name: board for board, name in SQUARE_NAMES.items()}
NAMED_LINES = {name: line for line, name in LINE_NAMES.items()}


def following(state):
    return [state.play(move) for move in state.legal_moves()]


def winner(state):
    return state.outcome and state.outcome.winner


def can_win_the_game(state):
    return any(winner(then) is state.turn for then in following(state))


def boards_to_win(state):
    return [then for then in following(state) if then.winners != state.winners]


def wins_in(state, player, board):
    """The results of each move that would win `board`, were `player` sent there."""
    return boards_to_win(replace(state, mover=player, target=board))


def needs(state, player, board):
    cells = state.boards[board - 1]
    return (
        state.is_open(board)
        and any(all(cells[n - 1] is not player.opponent for n in line) for line in LINES)
        and any(
            board in line and all(state.winners[n - 1] is player for n in line if n != board)
            for line in LINES
        )
    )


def has_a_winning_loop(state):
    """The mover may first have a collapse to choose."""
    if state.closing:
        return any(map(has_a_winning_loop, following(state)))
    loops = (then for then in following(state) if then.closing)
    return any(all(winner(end) is state.turn for end in following(loop)) for loop in loops)


def wins_this_turn(state, player):
    if state.outcome:
        return winner(state) is player
    if state.closing:
        return any(wins_this_turn(then, player) for then in following(state))
    return can_win_the_game(state) or has_a_winning_loop(state)


def boxes_of(state, player):
    return {n for n in SQUARES if state.pieces[n - 1] and owner_of(state.pieces[n - 1]) is player}


def can_land_in(state, player, name):
    for boxes in product(*(mark.boxes for mark in state.spooky)):
        marks = zip(state.spooky, boxes, strict=True)
        own = {box for mark, box in marks if owner_of(mark.number) is player}
        if len({*boxes}) == len(boxes) and {*NAMED_LINES[name]} <= own | boxes_of(state, player):
            return True
    return False


def numbers(text):
    return {*map(int, re.findall(r"\d", text))}


def check(sentence, claims, *context):
    """Every claim that `sentence` makes must hold, and every word must belong to a claim."""
    unchecked = sentence
    for pattern, holds in claims.items():
        if claim := re.search(pattern, unchecked):
            assert holds(*claim.groups()), (sentence, claim[0], *context)
            unchecked = unchecked.replace(claim[0], "")
    assert not unchecked.strip(" ."), (sentence, unchecked)
