"""Every kind of claim about a move, checked by playing it out with the rules alone."""

from functools import cache

import pytest

from tests.support.claims import (
    BOARDS,
    boards_to_win,
    boxes_of,
    can_land_in,
    can_win_the_game,
    check,
    following,
    has_a_winning_loop,
    needs,
    numbers,
    winner,
    wins_in,
    wins_this_turn,
)
from tests.support.positions import RULES, after, random_games
from tictactoe_tui.games.grid import LINES, SQUARE_NAMES, SQUARES
from tictactoe_tui.words.registry import WORDINGS, effect_of


@cache
def turns(variant, tiebreak):
    """Each position of some seeded games, with the moves that followed."""
    games = random_games(variant, tiebreak, {"super": 25, "quantum": 60, "classic": 30}[variant])
    return [(g.states[n], g.line[n:]) for g in games for n in range(len(g.line))]


def super_claims(state, move, then):
    me, you, board = state.turn, then.turn, move.board
    here, goes_on = f"the {SQUARE_NAMES[board]} board", then.allowed_boards
    blocked = [s for s in wins_in(state, you, board) if s.mark(board, move.cell)]
    return {
        f"wins {here}": lambda: then.winners[board - 1] is me,
        f", which {you} needed for the game": lambda: needs(state, you, board),
        " for two boards in a row": lambda: any(needs(then, me, n) for n in SQUARES),
        f"blocks {you} in {here}": lambda: blocked and not wins_in(then, you, board),
        f"blocks one of {you}'s lines in {here}": lambda: blocked and wins_in(then, you, board),
        ", where the game is at stake": lambda: winner(blocked[0]) is you,
        f"makes {here} a cat's game": lambda: then.is_cats_game(board),
        f"threatens to win {here}": lambda: wins_in(then, me, board),
        ", and with it the game": lambda: all(winner(s) is me for s in wins_in(then, me, board)),
        f"gives {you} a free move": lambda: len(goes_on) > 1,
        rf"sends {you} to the (\S+) board": lambda name: goes_on == (BOARDS[name],),
        f", (?:where|and) {you} can win the game": lambda: can_win_the_game(then),
        f", which {you} can win": lambda: boards_to_win(then),
        f", where every reply lets {me} win the game": lambda: all(
            map(can_win_the_game, following(then))
        ),
        f", where every reply lets {me} win a board": lambda: all(
            map(boards_to_win, following(then))
        ),
        f", where every reply gives {me} a free move": lambda: all(
            len(reply.allowed_boards) > 1 for reply in following(then)
        ),
    }


def quantum_claims(state, move, then):
    me, you = state.turn, state.turn.opponent
    winners = [winner(end) for end in following(then)] if then.closing else []
    return {
        f"settles {me} in (box.*)": lambda boxes: (
            numbers(boxes) == boxes_of(then, me) - boxes_of(state, me)
        ),
        f"avoids the collapse where {you} wins": lambda: you in map(winner, following(state)),
        f"leaves {me} a loop that wins either way": lambda: has_a_winning_loop(then),
        "closes a loop": lambda: then.closing,
        f", and either collapse gives {me} the winning line": lambda: winners == [me, me],
        f", and {you} can pick a collapse that wins": lambda: you in winners,
        f", and {you} must avoid the collapse where {me} wins": lambda: {*winners} == {me, None},
        f" that gives {me} (box.*) either way": lambda boxes: all(
            numbers(boxes) <= boxes_of(end, me) for end in following(then)
        ),
        f"lets {you} close a loop that wins either way": lambda: has_a_winning_loop(then),
        f"sets up a win next turn that {you} cannot stop": lambda: all(
            wins_this_turn(reply, me) for reply in following(then)
        ),
        f"keeps {you}'s marks from all landing in the (.*)": lambda name: (
            can_land_in(state, you, name) and not can_land_in(then, you, name)
        ),
        f"gives {me} three marks that can collapse into the (.*)": lambda name: can_land_in(
            then, me, name
        ),
    }


def classic_claims(state, move, then):
    me, you = state.turn, then.turn

    def threats(cells, player):
        rows = (([cells[n - 1] for n in line], line) for line in LINES)
        return {line[r.index(None)] for r, line in rows if r.count(player) == 2 and None in r}

    return {
        f"blocks {you}'s line": lambda: move.square in threats(state.cells, you),
        "makes two threats at once": lambda: len(threats(then.cells, me)) > 1,
        "makes two in a row": lambda: threats(then.cells, me) - threats(state.cells, me),
        f"leaves {you} a line to finish": lambda: can_win_the_game(then),
    }


CLAIMS = {"super": super_claims, "quantum": quantum_claims, "classic": classic_claims}


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_every_word_of_every_fact_is_borne_out(variant, tiebreak):
    for state, (move, *_) in turns(variant, tiebreak):
        then = state.play(move)
        if then.outcome:
            verb = {state.turn: "wins", None: "draws"}.get(winner(then), "loses")
            assert effect_of(state, move).startswith(f"{verb} the game")
            continue
        for fact in WORDINGS[variant].facts(state, move, then):
            check(fact.clause, CLAIMS[variant](state, move, then), state, move)


def test_a_threat_to_win_the_game_is_never_told_as_a_threat_to_a_board():
    seen = 0
    for state, (move, *_) in turns("super", "majority"):
        words = effect_of(state, move)
        if "threatens" in words and needs(state, state.turn, move.board):
            seen += 1
            assert "and with it the game" in words
    assert seen


def test_one_quantum_mark_cannot_fill_two_boxes_of_a_line():
    state = after("quantum", "7-9 5-8 2-4")
    assert not any("column" in effect_of(state, move) for move in state.legal_moves())
