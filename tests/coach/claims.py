"""For each phrase that a reason may use, how to play it out with the rules alone.

Each function takes the position, the line of the move that is spoken of, and the other move's.
"""

import re
from dataclasses import replace
from itertools import accumulate, combinations, product

from tests.support.claims import (
    BOARDS,
    NAMED_LINES,
    boards_to_win,
    boxes_of,
    can_win_the_game,
    following,
    has_a_winning_loop,
    needs,
    numbers,
    winner,
    wins_in,
    wins_this_turn,
)
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.engines.super.forecast import forecast
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.games.quantum import Pair, Spooky, owner_of
from tictactoe_tui.tactics.super import worth

BOARD, LINE = r"the ([\w-]+) board", r"the (\w+ (?:row|column|diagonal))"
BOXES = r"(box(?:es)? \d(?:(?:,| and) \d)*)"
PRIZE = rf"{LINE}(?: or {LINE})?(, by earlier marks in a tie)?"
TWO_OF = f"(?:, (?:for|and so) two of {LINE})?"
PRIZES = {
    "can win the game": can_win_the_game,
    "can win a board": boards_to_win,
    "gets a free move": lambda state: state.allowed_boards[1:],
}


def along(state, line):
    return [*accumulate(line, lambda before, move: before.play(move), initial=state)][1:]


def any_game_claims(state, line, other):
    me, you, then, rival = (
        state.turn,
        state.turn.opponent,
        state.play(line[0]),
        state.play(other[0]),
    )

    def look_alike_for_now():
        return all(end(then) == end(rival) for end in (winner, can_win_the_game))

    return {
        "ends the game in a (?:safe )?draw": lambda: then.outcome and not winner(then),
        f"ends the game, and {you} wins: (.*)\\.": lambda why: (
            winner(then) is you and then.outcome.explanation == why
        ),
        r"wins the game: (.*)\.": lambda why: (
            winner(then) is me and then.outcome.explanation == why
        ),
        "misses a move that wins the game at once": lambda: winner(rival) is me is not winner(then),
        f"plays on, and {you} has the better of what is left": lambda: not then.outcome,
        "keeps the game going": lambda: not then.outcome,
        "is worse only in the long run": look_alike_for_now,
        "is better for reasons that show only much later": look_alike_for_now,
    }


def super_claims(state, line, other):
    me, you, move = state.turn, state.turn.opponent, line[0]
    states, rivals = along(state, line), along(state, other)
    then, rival, replies = states[0], rivals[0], following(states[0])
    there = then.allowed_boards[0] if len(then.allowed_boards) == 1 else None

    def twos(position, player, board):
        return len(wins_in(position, player, board)) if position.is_open(board) else 0

    def safe(position):
        return [
            r for r in following(position) if not boards_to_win(r) and len(r.allowed_boards) < 2
        ]

    def gives(position, prize):
        return all(
            ("board" in prize and boards_to_win(r)) or ("free" in prize and r.allowed_boards[1:])
            for r in following(position)
        )

    def is_lost(position):
        return not position.outcome and all(map(can_win_the_game, following(position)))

    def sent_back(name):
        return [reply for reply in replies if reply.allowed_boards == (BOARDS[name],)]

    def makes_two(reply):
        return twos(reply, you, there) > twos(then, you, there)

    def blocks(reply):
        return twos(then, me, there) and not twos(reply, me, there)

    def chances(name, player, own, others):
        ply = min(len(states), len(rivals), 2) - 1
        found = (forecast(s[ply])[BOARDS[name] - 1].of(type(me)(player)) for s in (states, rivals))
        return all(abs(100 * a - int(b)) <= 2.5 for a, b in zip(found, (own, others), strict=True))

    def loses_ground(name):
        ply = min(len(states), len(rivals), 2) - 1
        own, others = (forecast(s[ply])[BOARDS[name] - 1] for s in (states, rivals))
        return own.of(me) - own.of(you) < others.of(me) - others.of(you)

    def matters_less():
        """It is said of the board that is played in, or of one that the opponent gets."""
        pairs = [(move.board, other[0].board), *product(then.allowed_boards, rival.allowed_boards)]
        return any(worth(state, one) < worth(state, another) for one, another in pairs)

    def is_in_line(board, player):
        lines = (squares for squares in LINES if board in squares)
        return any(player in (then.winners[n - 1] for n in squares) for squares in lines)

    def is_repaid(name, prize):
        taken = boards_to_win(then)
        if named := re.search(BOARD, prize):
            board = BOARDS[named[1]]
            return taken and all(board in s.allowed_boards and twos(s, me, board) for s in taken)
        return taken and BOARDS.get(name) == there and all(map(PRIZES[prize], taken))

    def usable_lines(through):
        def is_usable(board):
            has_room = any(me not in (state.mark(board, n) for n in cells) for cells in LINES)
            return state.winners[board - 1] is you or (state.is_open(board) and has_room)

        return sum(through in boards and all(map(is_usable, boards)) for boards in LINES)

    odds = r": (.)'s chance to win it is about (\d+)%, not (\d+)%"
    lines_through = sum(move.board in squares for squares in LINES)
    return {
        rf"{BOARD}, which is on (?:only )?(\d|none) of .'s lines(?: of boards)?": lambda name, n: (
            usable_lines(BOARDS[name]) == int(n.replace("none", "0"))
        ),
        f"offers {you} (?:{BOARD}|a board), but if . takes it, {me} (.*) in return": is_repaid,
        f"offers {you} {BOARD}, but the cell that wins it sends . to(?= {BOARD})": lambda _, to: (
            all(taken.target == BOARDS[to] for taken in boards_to_win(then))
        ),
        f"{BOARD}, which counts for more": lambda name: BOARDS[name] == move.board,
        f"{BOARD}, where {me} has two in a row": lambda name: twos(then, me, BOARDS[name]),
        f"{BOARD}, where {me} has no threat to lose": lambda name: not twos(then, me, BOARDS[name]),
        f" leaves {you} no choice of where to play": lambda: there,
        f"gives up {BOARD}(?:, but|, which pays only much later)?": lambda name: twos(
            then, you, BOARDS[name]
        ),
        "^ threatens": lambda: twos(then, me, move.board),
        f"^ blocks {you} in": lambda: twos(then, you, move.board) < twos(state, you, move.board),
        "gives no board away at once, but gains less": lambda: there and not boards_to_win(then),
        "wins a board, but another move gains more": lambda: then.winners != state.winners,
        r"keeps (\d) ways to win a board later, and": lambda count: (
            twos(then, me, other[0].board) == int(count)
        ),
        rf"leaves {me} only (\d) ways? to win {BOARD}": lambda count, name: (
            twos(then, me, BOARDS[name]) == int(count)
        ),
        rf"gives {me} (\d) ways to win {BOARD}, and one move cannot .*": lambda count, name: (
            twos(then, me, BOARDS[name]) == int(count) > 1
        ),
        f"makes no threat in {BOARD}": lambda name: not twos(then, me, BOARDS[name]),
        "wins a board, but": lambda: then.winners[move.board - 1] is me,
        rf"{BOARD}, which (.) needs for three in a row": lambda name, player: any(
            needs(position, type(me)(player), BOARDS[name]) for position in (state, then)
        ),
        rf"{BOARD}, which is in line with a board of (.)'s": lambda name, player: is_in_line(
            BOARDS[name], player
        ),
        f"{BOARD}, which is on the most lines": lambda name: name == "centre",
        rf"starts in (?:a board that|{BOARD}, which) is on (?:only )?(\d) lines(?: of boards)?": (
            lambda name, count: (
                int(count) == lines_through and BOARDS.get(name, move.board) == move.board
            )
        ),
        f"{you} can send {me} to {BOARD}, where every cell lets {you} win the game": lambda name: (
            any(map(is_lost, sent_back(name)))
        ),
        f"{you} can leave {me} no defence: every move then lets {you} win the game": lambda: any(
            map(is_lost, replies)
        ),
        f"{you} can send {me} to {BOARD}, where every cell gives {you} (.*)": lambda name, prize: (
            any(gives(reply, prize) for reply in sent_back(name))
        ),
        f"{you} can send {me} to {BOARD}, where most cells give something away": lambda name: any(
            2 * len(safe(reply)) < len(reply.legal_moves()) for reply in sent_back(name)
        ),
        f"sends {you} to {BOARD}": lambda name: there == BOARDS[name],
        f"gives (?:{you} )?a free move(?:, and so)?": lambda: len(then.allowed_boards) > 1,
        f", as {BOARD} is closed": lambda name: (
            BOARDS[name] == move.cell and not then.is_open(move.cell)
        ),
        f", and {you} can win the game in {BOARD}": lambda name: any(
            winner(end) is you for end in wins_in(then, you, BOARDS[name])
        ),
        f", where {you} can win the game": lambda: can_win_the_game(then),
        f", where {you} cannot win the game yet": lambda: not can_win_the_game(then),
        f"takes the cell that {you} needs, in {BOARD}": lambda name: (
            twos(then, you, BOARDS[name]) < twos(state, you, BOARDS[name])
        ),
        f", and every reply lets {me} win the game": lambda: is_lost(then),
        f"leaves {you} a reply that keeps {me} from winning the game next move": lambda: (
            not is_lost(then)
        ),
        f", and {me} keeps a safe answer to every reply": lambda: (
            not can_win_the_game(then) and not any(map(is_lost, replies))
        ),
        f", (?:which|where) {you} can win at once": lambda: boards_to_win(then),
        f", so {you} can win {BOARD} at once": lambda name: twos(then, you, BOARDS[name]),
        f"sends {you} where there is nothing to win": lambda: there and not boards_to_win(then),
        f"blocks {you}'s last two in a row, so": lambda: twos(state, you, move.board),
        "(?:is safe:)? the free move that it gives wins nothing": lambda: (
            not (there or boards_to_win(then))
        ),
        ", and gives no board away": lambda: not boards_to_win(then),
        ", and gives no free move": lambda: there,
        f"^sends {you} to +[.]|^gives up +[.]": lambda: there or boards_to_win(then),
        f"lets {you} win": lambda: boards_to_win(then),
        f"passes up a board that {me} can win now": lambda: (
            then.winners == state.winners != rival.winners
        ),
        f"wins (?:{BOARD})?(?: first)?": lambda name: (
            then.winners[move.board - 1] is me and BOARDS.get(name, move.board) == move.board
        ),
        ", but another matters more|, which matters less": matters_less,
        rf"keeps {you} to one board, the ([\w-]+)": lambda name: there == BOARDS[name],
        f", where every cell gives {me} (.*)": lambda prize: gives(then, prize),
        f"leaves {you} a reply that gives nothing away": lambda: safe(then) or boards_to_win(then),
        f", and no reply traps {me}": lambda: all(
            r.outcome or safe(r) or boards_to_win(r) or r.allowed_boards[1:] for r in replies
        ),
        rf"leaves {you} (\d+) safe replies": lambda count: len(safe(then)) == int(count),
        rf", where {you} has only (\d) safe cells?\. Any other gives {me} a board or a free move": (
            lambda count: len(safe(then)) == int(count)
        ),
        f", and leaves {me} more safe cells next turn": lambda: all(
            len(safe(reply)) > len(safe(rivals[1])) for reply in replies
        ),
        f", where {you} can block {me} and make two in a row": lambda: any(
            makes_two(reply) and blocks(reply) for reply in replies
        ),
        f", where {you} can make two threats at once": lambda: any(
            twos(r, you, there) > 1 for r in replies
        ),
        f", where {you} can make two in a row|lets {you} make two in a row in": lambda: any(
            map(makes_two, replies)
        ),
        f", where {you} cannot make two threats at once": lambda: all(
            twos(r, you, there) < 2 for r in replies
        ),
        f", where {you} cannot make two in a row": lambda: (
            not any(twos(r, you, there) for r in replies)
        ),
        f", where {you} can block {me}'s two in a row": lambda: any(map(blocks, replies)),
        f", where {you} (?:has nothing to block|cannot block {me}'s two in a row)": lambda: (
            not any(map(blocks, replies))
        ),
        rf", where {you} has (?:only )?(\d|no)(?: marks?)?(?: to build on)?": lambda count: (
            then.boards[there - 1].count(you) == int(count.replace("no", "0"))
        ),
        f"leaves the middle cell of {BOARD} free": lambda name: not then.mark(BOARDS[name], 5),
        f"gives {you} a move in(?: {BOARD})?": lambda name: BOARDS.get(name, there) == there,
        f"leaves {you}'s two in a row open in {BOARD}": lambda name: twos(then, you, BOARDS[name]),
        f"blocks {you}'s two in a row": lambda: (
            twos(then, you, move.board) < twos(state, you, move.board)
        ),
        f" and makes two for {me}": lambda: twos(then, me, move.board),
        f"makes two in a row, and so threatens to win {BOARD}": lambda name: twos(
            then, me, BOARDS[name]
        ),
        "makes no threat": lambda: twos(then, me, move.board) <= twos(state, me, move.board),
        f"keeps {you} out of {BOARD}{odds}": lambda name, *rest: (
            BOARDS[name] not in then.allowed_boards and chances(name, *rest)
        ),
        f"does more for {BOARD}{odds}": chances,
        "makes two in a row(?: in)?": lambda: twos(then, me, move.board),
        "takes the middle cell, which is on four of this board's lines": lambda: move.cell == 5,
        f"loses ground in {BOARD}, in the long run": loses_ground,
        f"plays in(?: {BOARD})?": lambda name: BOARDS.get(name, move.board) == move.board,
    }


def quantum_claims(state, line, other):
    me, you, move = state.turn, state.turn.opponent, line[0]
    then, rival = state.play(move), state.play(other[0])
    boxes, ends = numbers(str(move)), following(then) if then.closing else []

    def has_a_mark(player, box, position=state):
        spooky = any(owner_of(mark.number) is player for mark in position.marks_in(box))
        return spooky or box in boxes_of(position, player)

    def open_lines(position, player):
        theirs = [{*m.boxes} for m in position.spooky if owner_of(m.number) is not player]
        theirs += [{box} for box in boxes_of(position, player.opponent)]
        return [{*n} for n in LINES if not any(places <= {*n} for places in theirs)]

    def is_prize(wins, first, second, is_tied):
        outcomes = [end.outcome for end in wins]
        is_named = {outcome.lines[0].name for outcome in outcomes} == {first, second} - {None}
        return is_named and bool(is_tied) == all(o.reason == "both lines" for o in outcomes)

    def wins_by(start, player, where, *prize):
        """Were `player` to close a loop in those boxes next, whoever's turn it is."""
        low, high = sorted(numbers(where))
        mark = Spooky(start.next_number + (start.turn is not player), (low, high))
        collapses = following(replace(start, spooky=(*start.spooky, mark), closing=mark))
        is_a_loop = high in start.linked_to(low)
        return (
            is_a_loop and [*map(winner, collapses)] == [player] * 2 and is_prize(collapses, *prize)
        )

    def wins_by_line(start, pair, name):
        mark = Spooky(start.next_number + 1, pair)
        collapses = following(replace(start, spooky=(*start.spooky, mark), closing=mark))
        is_won = pair[1] in start.linked_to(pair[0]) and [*map(winner, collapses)] == [you, you]
        return is_won and name in [end.outcome.lines[0].name for end in collapses]

    def is_lost(position):
        return all(wins_this_turn(reply, position.turn.opponent) for reply in following(position))

    def value():
        return engine_for("quantum").solve_move(state, move)

    def player_of(letter):
        return type(me)(letter)

    def has_two(position, player, name):
        squares = {*NAMED_LINES[name]}
        return len(boxes_of(position, player) & squares) == 2 and squares in open_lines(
            position, player
        )

    def marks_in(position, player, name):
        is_open = {*NAMED_LINES[name]} in open_lines(position, player)
        return is_open and sum(has_a_mark(player, box, position) for box in NAMED_LINES[name])

    loop = f"a loop in {BOXES} that wins {PRIZE}"
    return {
        f", and {you} can force a win": lambda: value() < 0,
        ", and best play only draws": lambda: value() == 0,
        f"closes a loop, so {you} chooses, and can take {PRIZE}": lambda *prize: is_prize(
            [end for end in ends if winner(end) is you], *prize
        ),
        f"closes a loop, and either collapse gives (.) {PRIZE}": lambda player, *prize: (
            [*map(winner, ends)] == [player, player] and is_prize(ends, *prize)
        ),
        "misses a win next turn": lambda: is_lost(rival),
        f", which blocks {you} in {LINE}(?: and {LINE})?": lambda *names: all(
            marks_in(state, you, name) > 1 and not any(marks_in(end, you, name) for end in ends)
            for name in filter(None, names)
        ),
        f"makes a threat that {you} can stop": lambda: not is_lost(then),
        r"uses box (\d), a (side|corner), which is on [a-z ]+ lines": lambda box, place: (
            int(box) in boxes and sum(int(box) in n for n in LINES) == 2 + (place == "corner")
        ),
        "misses a loop that wins at once": lambda: [*map(winner, following(rival))] == [me, me],
        f"closes no loop, so {you} (?:has|gets) no collapse to choose": lambda: not then.closing,
        f"closes a loop where neither collapse gives {you} the game": lambda: (
            ends and you not in map(winner, ends)
        ),
        f"(.) can close {loop}": lambda player, where, *prize: any(
            start.turn == player
            and numbers(where) <= {*start.open_boxes}
            and wins_by(start, start.turn, where, *prize)
            for start in ends or [then]
        ),
        f"(?:. )?threatens {loop}": lambda *rest: wins_by(then, then.turn.opponent, *rest),
        ", and (.) has no defence": lambda player: then.turn == player and is_lost(then),
        f"leaves {you} only moves that let {me} win next turn": lambda: is_lost(then),
        f"{me} can keep {you} from winning next turn": lambda: not is_lost(then),
        f"{you} can play in {BOXES} to threaten .*, and {me} cannot stop a win": lambda where: any(
            is_lost(start.play(Pair.of(*numbers(where)))) for start in ends or [then]
        ),
        f"{you} can play in {BOXES} to threaten {LINE}": lambda where, name: any(
            wins_by_line(then.play(Pair.of(*numbers(where))), pair, name)
            for pair in combinations(then.open_boxes, 2)
        ),
        f"(?:, and then )?{me} can meet every threat": lambda: value() >= 0,
        "threatens nothing": lambda: not is_lost(then),
        f"leaves {me} no loop that wins either way": lambda: not has_a_winning_loop(then),
        f"(?:, and then )?{you} has no loop that wins": lambda: not has_a_winning_loop(then),
        "closes a loop first": lambda: then.closing,
        f"gives {you} time to defend": lambda: ends or not is_lost(then),
        rf"closes a loop that gives {me} box (\d) of {LINE}": lambda box, name: (
            int(box) in NAMED_LINES[name] and all(int(box) in boxes_of(end, me) for end in ends)
        ),
        f"closes a loop that gives {me} {BOXES} either way{TWO_OF}": lambda where, name: all(
            numbers(where) <= boxes_of(end, me) and (not name or has_two(end, me, name))
            for end in ends
        ),
        f"closes a loop that lets {you} take (the centre|{BOXES}){TWO_OF}": lambda _, where, name: (
            any(
                numbers(where or "5") <= boxes_of(end, you)
                and (not name or has_two(end, you, name))
                for end in ends
            )
        ),
        f"closes a loop that does not make sure of {BOXES}": lambda where: all(
            any(box not in boxes_of(end, me) for end in ends) for box in numbers(where)
        ),
        rf"gets a mark into box (\d), all that {me} needs for {LINE}": lambda box, name: (
            int(box) in boxes & {*NAMED_LINES[name]} and has_two(then, me, name)
        ),
        rf"gets a mark into box (\d)(?: of|, which {you} needs for) {LINE}": lambda box, name: (
            int(box) in boxes & {*NAMED_LINES[name]}
        ),
        "changes where the marks would land": lambda: any(map(state.marks_in, boxes)),
        "is a weak first move": lambda: value() < 1,
        r"takes (.*), a first move that wins with best play\. So does .*": lambda kind: (
            value() == 1 and (5 in boxes) == ("centre" in kind)
        ),
        f"passes up boxes that {me} could make sure of": lambda: (
            not ends
            and set.intersection(
                *(boxes_of(end, me) - boxes_of(state, me) for end in following(rival))
            )
        ),
        f"lets {you} repeat a pair to make sure of {BOXES}": lambda where: all(
            numbers(where) <= boxes_of(end, you)
            for start in ends or [then]
            if not start.outcome
            for end in following(start.play(Pair.of(*numbers(where))))
        ),
        f"(?:repeats .'s pair|closes a loop), so {you} gets only one of {BOXES}": lambda where: all(
            len(numbers(where) & boxes_of(end, you)) == 1 for end in ends
        ),
        f"gives {me} a mark in every box of {LINE}": lambda name: marks_in(then, me, name) == 3,
        rf"leaves {me} with no mark in box (\d) of {LINE}": lambda box, _: (
            not has_a_mark(me, int(box), then)
        ),
        f"leaves {you} room to finish {LINE}": lambda name: marks_in(state, you, name) == 2,
        "spreads a pair over two boxes that share no line": lambda: (
            not any(boxes <= {*squares} for squares in LINES)
        ),
        f"has both boxes in {LINE}, so either helps that line": lambda name: (
            boxes <= {*NAMED_LINES[name]}
        ),
        "stays out of the centre": lambda: 5 not in boxes,
        "uses the centre, which is on more lines than any other box": lambda: 5 in boxes,
        f"gives (.) {BOXES}, two of {LINE}": lambda player, where, name: (
            numbers(where) <= boxes_of(then, player_of(player))
            and has_two(then, player_of(player), name)
        ),
        f"does not give (.) two of {LINE} with the third free": lambda player, name: (
            not has_two(then, player_of(player), name)
        ),
        rf"gives (.) box (\d), which blocks {LINE}": lambda player, box, name: (
            int(box) in boxes_of(then, player_of(player)) & {*NAMED_LINES[name]}
        ),
        "gives (.) the centre(?:, which is on the most lines)?": lambda player: (
            5 in boxes_of(then, player_of(player))
        ),
        f"leaves (.) marks in two boxes of {LINE}, which is open": lambda player, name: (
            marks_in(then, player_of(player), name) > 1
        ),
        f"spoils {LINE} for (.)": lambda name, player: marks_in(then, player_of(player), name) < 2,
    }


def classic_claims(state, line, other):
    me, you, then = state.turn, state.turn.opponent, state.play(line[0])
    lines_through = sum(line[0].square in squares for squares in LINES)

    def is_forked(position):
        return not position.outcome and all(map(can_win_the_game, following(position)))

    def can_fork(position):
        return any(map(is_forked, following(position)))

    def finishes(position):
        return {end.outcome.lines[0].name for end in following(position) if winner(end)}

    return {
        f"lets {you} finish {LINE}": lambda name: name in finishes(then),
        f"blocks {LINE}": lambda name: line[0].square in NAMED_LINES[name],
        "misses a move that makes two threats at once": lambda: is_forked(state.play(other[0])),
        f"{you} can make two threats at once, and {me} can block only one": lambda: can_fork(then),
        f"makes two threats at once, and {you} can block only one": lambda: is_forked(then),
        f"{you} has no safe way to make two threats": lambda: not can_fork(then),
        f"lets {you} find a defence": lambda: engine_for("classic").solve(then) >= 0,
        f"prepares two threats at once, and {you} cannot stop them": lambda: all(
            can_win_the_game(reply) or can_fork(reply) for reply in following(then)
        ),
        r"takes (?:a cell that is|the [\w-]+ cell,) on (?:only )?(\d) lines": lambda count: (
            int(count) == lines_through
        ),
    }


CLAIMS = {"super": super_claims, "quantum": quantum_claims, "classic": classic_claims}
