"""Every kind of claim about a move, checked by playing it out with the rules alone."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from tests.support.positions import RULES, after, random_games
from tictactoe_tui.games.grid import LINE_NAMES, LINES, SQUARE_NAMES, SQUARES
from tictactoe_tui.games.quantum import owner_of
from tictactoe_tui.words.moves import effect_of, facts_of, gain_of, reason_for, telling_facts

BOARDS = {name: board for board, name in SQUARE_NAMES.items()}
NAMED_LINES = {name: line for line, name in LINE_NAMES.items()}


@cache
def turns(variant, tiebreak):
    """Each position of some seeded games, with the moves that followed."""
    games = random_games(variant, tiebreak, {"super": 25, "quantum": 60, "classic": 30}[variant])
    return [(g.states[n], g.line[n:]) for g in games for n in range(len(g.line))]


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
        f"leaves {you} no board to win next move": lambda: not boards_to_win(then),
        f"keeps {you} from winning the game next move": lambda: not can_win_the_game(then),
    }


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
        f"leaves {you} no loop that wins either way": lambda: not has_a_winning_loop(then),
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
        for fact in facts_of(state, move):
            unchecked = fact.clause
            for pattern, holds in CLAIMS[variant](state, move, then).items():
                if claim := re.search(pattern, unchecked):
                    assert holds(*claim.groups()), (state, move, claim[0])
                    unchecked = unchecked.replace(claim[0], "")
            assert not unchecked, fact.clause


@pytest.mark.parametrize("variant", CLAIMS)
def test_a_reason_tells_its_move_from_the_others_or_gives_the_line(variant):
    for state, line in turns(variant, None)[:150]:
        move, told = line[0], telling_facts(state, line[0])
        kinds = {fact.kind for fact in told}
        others = [m for m in state.legal_moves() if m != move]
        alike = [m for m in others if kinds <= {fact.kind for fact in facts_of(state, m)}]
        if not told:
            assert reason_for(state, move) == ""
            assert reason_for(state, move, line[:2]) == f"should lead to {line[1]}"
        elif any(fact.weight == "quiet" for fact in told):
            assert not alike
        elif told[0].weight != "win" and not state.play(move).outcome:
            assert 2 * len(alike) <= len(others)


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


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_what_a_line_gains_is_on_the_board_at_its_end(variant, tiebreak):
    for state, moves in turns(variant, tiebreak):
        states, me = [state], state.turn
        for move in moves[:5]:
            states.append(states[-1].play(move))
        end, words = states[-1], gain_of(state, moves[:5])
        assert words.startswith("wins the game") == (winner(end) is me)
        assert (words == "draws the game") == bool(end.outcome and not winner(end))
        if end.outcome or not words:
            continue
        if words == "gets a free move":
            assert any(s.turn is me and len(s.allowed_boards) > 1 for s in states[1:])
        elif words.startswith("settles in"):
            assert numbers(words) == boxes_of(end, me) - boxes_of(state, me)
        elif words == "closes a loop that wins either way":
            assert [winner(then) for then in following(end)] == [me, me]
        else:
            won, _, lost = words.partition(" for ")
            for player, named in ((me, won), (me.opponent, lost)):
                taken = {n for n in SQUARES if end.winners[n - 1] is player}
                taken -= {n for n in SQUARES if state.winners[n - 1]}
                assert {BOARDS[w] for w in re.findall(r"[\w-]+", named) if w in BOARDS} == taken
