"""For each phrase that a reason may use, how to play it out with the rules and the solver alone.

Each function takes the position, the move that is spoken of, and the other move.
"""

from tests.support.claims import (
    BOARDS,
    NAMED_LINES,
    boards_to_win,
    can_win_the_game,
    following,
    needs,
    winner,
    wins_in,
)
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.tactics.super import worth

BOARD = r"the ([\w-]+) board"
PRIZE = "(a board or a free move|a board|a free move)"


def any_game_claims(state, move, other):
    me, then, rival = state.turn, state.play(move), state.play(other)
    return {
        "ends the game in a draw": lambda: then.outcome and not winner(then),
        r"loses the game: (.*)\.": lambda why: (
            winner(then) is me.opponent and then.outcome.explanation == why
        ),
        r"wins the game: (.*)\.": lambda why: (
            winner(then) is me and then.outcome.explanation == why
        ),
        "misses a move that wins the game at once": lambda: winner(rival) is me is not winner(then),
        "passes up a safe draw": lambda: rival.outcome and not winner(rival),
        "keeps the game going": lambda: not then.outcome,
    }


def super_claims(state, move, other):
    me, you, then, rival = state.turn, state.turn.opponent, state.play(move), state.play(other)
    replies, here = following(then), move.board
    there = then.allowed_boards[0] if len(then.allowed_boards) == 1 else None
    named = []

    def at(name):
        named.append(BOARDS[name])
        return BOARDS[name]

    def twos(position, player, board):
        return len(wins_in(position, player, board)) if position.is_open(board) else 0

    def gives(position, prize):
        wins, is_free = boards_to_win(position), position.allowed_boards[1:]
        return bool(("board" in prize and wins) or ("free" in prize and is_free))

    def share(position, prize="a board or a free move"):
        gifts = [gives(after, prize) for after in following(position)]
        return sum(gifts) / len(gifts) if gifts and not boards_to_win(position) else 0

    def is_lost(position):
        return not position.outcome and all(map(can_win_the_game, following(position)))

    def does(deed, boards=None):
        def is_done(reply):
            after, board = then.play(reply), reply.board
            return {
                "win the game": winner(after) is you,
                "win a board": after.winners != then.winners,
                "make two in a row": twos(after, you, board) > twos(then, you, board),
                "make two threats at once": twos(after, you, board) > 1 > twos(then, you, board),
                "block a threat": twos(then, me, board) and not twos(after, me, board),
            }[deed]

        return any(is_done(r) for r in then.legal_moves() if not boards or r.board in boards)

    def sent_to(name):
        return [reply for reply in replies if reply.allowed_boards == (BOARDS[name],)]

    def lines_through(board):
        return [line for line in LINES if board in line]

    def holds(player, name):
        assert named[-1] in NAMED_LINES[name]
        return [state.winners[n - 1] for n in NAMED_LINES[name]].count(type(me)(player))

    deed = "(win the game|win a board|make two in a row|make two threats at once|block a threat)"
    has_won, adds = then.winners != state.winners, twos(then, me, here) > twos(state, me, here)
    return {
        "wins a board, but another matters more": lambda: (
            has_won and worth(state, here) < worth(state, other.board)
        ),
        "wins a board, but ": lambda: has_won,
        f", (?:and|though it) lets {you} win {BOARD}": lambda name: does(
            "win a board", [BOARDS[name]]
        ),
        f"sends {you} to {BOARD}": lambda name: there == at(name),
        f"gives {you} a free move": lambda: then.allowed_boards[1:],
        f"keeps {you} to one board": lambda: there,
        f", as {BOARD} is closed": lambda name: (
            not then.is_open(at(name)) and at(name) == move.cell
        ),
        f", which {you} can win at once": lambda: does("win a board"),
        f", so {you} can win {BOARD} at once": lambda name: does("win a board", [at(name)]),
        f", so {you} can go to {BOARD} and {deed}": lambda name, deed: does(deed, [at(name)]),
        f", where {you} can {deed}": does,
        f", (?:where|but) {you} cannot {deed}": lambda deed: not does(deed),
        f"lets {you} win {BOARD}": lambda name: does("win a board", [at(name)]),
        "misses a good trade": lambda: boards_to_win(rival) and not boards_to_win(then),
        f"lets {you} win a board, and gets nothing for it": lambda: any(
            not gives(after, "a board or a free move") for after in boards_to_win(then)
        ),
        f"offers {you} a board, but winning it gives {me} {PRIZE}": lambda prize: (
            boards_to_win(then) and all(gives(after, prize) for after in boards_to_win(then))
        ),
        f"keeps {you} from winning {BOARD}": lambda name: not does("win a board", [at(name)]),
        f"lets {you} play (\\d\\d), after which every move lets {you} win the game": lambda reply: (
            is_lost(then.play(then.parse_move(reply)))
        ),
        ", and no reply forces a loss next turn": lambda: not any(map(is_lost, replies)),
        f", and every reply lets {me} win the game": lambda: is_lost(then),
        f"leaves {you} a reply that keeps {me} from winning the game next move": lambda: (
            not is_lost(then)
        ),
        f"lets {you} send {me} to {BOARD}, where (every|most) cells? gives? {you} {PRIZE}": (
            lambda name, how_many, prize: any(
                share(reply, prize) >= (1 if how_many == "every" else 0.6)
                for reply in sent_to(name)
            )
        ),
        f", where every cell gives {me} {PRIZE}": lambda prize: share(then, prize) == 1,
        f", where most cells give {me} {PRIZE}": lambda prize: share(then) > 0.6,
        f"leaves {you} a safe reply|, where {you} has safe cells": lambda: (
            share(then) < 1 or not there
        ),
        f", and no reply traps {me}": lambda: all(
            share(reply) < 1 or reply.allowed_boards[1:] for reply in replies
        ),
        f", and every reply leaves {me} enough safe cells": lambda: all(
            share(reply) < 0.66 or reply.allowed_boards[1:] for reply in replies
        ),
        f"passes up a board that {me} can win now": lambda: boards_to_win(state) and not has_won,
        f"makes two in a row, and so threatens to win {BOARD}": lambda name: (
            at(name) == here and adds
        ),
        f"gives {me} (\\d) ways to win {BOARD}, and one move cannot block all": lambda n, name: (
            twos(then, me, at(name)) == int(n) > 1
        ),
        f"wins {BOARD}": lambda name: then.winners[at(name) - 1] is me and has_won,
        "misses a chance to make two in a row": lambda: not adds,
        "makes a threat that one move can block": lambda: twos(then, me, here) == 1,
        f"blocks {you}'s two in a row in {BOARD}": lambda name: (
            twos(then, you, at(name)) < twos(state, you, here)
        ),
        f"leaves {you}'s two in a row open in {BOARD}": lambda name: (
            twos(then, you, at(name)) and not twos(rival, you, at(name))
        ),
        f"takes the middle cell of {BOARD}, which is on four of its lines": lambda name: (
            (move.board, move.cell) == (at(name), 5)
        ),
        "takes a cell that is on fewer lines": lambda: other.cell == 5 != move.cell,
        f"keeps {you} out of {BOARD}": lambda name: at(name) not in then.allowed_boards,
        ", where less is at stake": lambda: worth(state, here) < worth(state, other.board),
        f"plays in {BOARD}": lambda name: at(name) == here,
        f", where {you} has no mark": lambda: you not in then.boards[there - 1],
        f", where {you} has a head start of (\\d) marks?": lambda count: (
            then.boards[there - 1].count(you) == int(count)
        ),
        ", a side, which is on only two lines of boards": lambda: there in (2, 4, 6, 8),
        ", which is on more lines of boards than a side": lambda: there in (1, 3, 5, 7, 9),
        r", which ([XO]) needs to finish the (\w+ \w+)": lambda player, name: (
            needs(state, type(me)(player), named[-1]) and holds(player, name) == 2
        ),
        r", which ([XO]) wants for the (\w+ \w+)": lambda *who: holds(*who) == 1,
        r", which is on (\d) lines of three boards": lambda count: (
            len(lines_through(named[-1])) >= int(count)
        ),
    }


def classic_claims(state, move, other):
    me, you, then = state.turn, state.turn.opponent, state.play(move)

    def wins_for(position, player):
        cells = position.cells
        return [
            line
            for line in LINES
            if [cells[n - 1] for n in line].count(player) == 2
            and not all(cells[n - 1] for n in line)
        ]

    def is_a_fork(position, player):
        return len(wins_for(position, player)) > 1 and not wins_for(position, player.opponent)

    def wins_by_force(position):
        forks = (is_a_fork(after, me) for after in following(position))
        return can_win_the_game(position) or any(forks)

    lets_fork = any(is_a_fork(reply, you) for reply in following(then))
    return {
        f"lets {you} finish the (\\w+ \\w+)": lambda name: NAMED_LINES[name] in wins_for(then, you),
        f"blocks {you}'s two in a row": lambda: wins_for(state, you) and not wins_for(then, you),
        "misses a move that makes two threats at once": lambda: is_a_fork(state.play(other), me),
        f"makes two threats at once, and {you} can block only one": lambda: is_a_fork(then, me),
        f"lets {you} make two threats at once, and {me} can block only one": lambda: lets_fork,
        f"leaves {you} no safe way to make two threats": lambda: not lets_fork,
        f"prepares two threats at once, and {you} cannot stop them": lambda: all(
            map(wins_by_force, following(then))
        ),
        f"lets {you} find a defence": lambda: not all(map(wins_by_force, following(then))),
        r"takes a cell that is on (?:only )?(\d) lines": lambda count: (
            sum(move.square in line for line in LINES) == int(count)
        ),
    }


CLAIMS = {"super": super_claims, "classic": classic_claims}
