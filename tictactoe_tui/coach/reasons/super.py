"""The ideas of Super, the most concrete first.

A move does two things: it takes a cell, and it sends the opponent somewhere. An idea about the cell
is tested by taking the better cell with the same sending, and one about the sending the other way
round. One that blames some replies is tested by forbidding them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import CENTRE, LINE_NAMES, LINES, SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.super import (
    can_win_the_game,
    is_free,
    lines_through,
    threats,
    winning_moves,
    worth,
)
from tictactoe_tui.text import counted
from tictactoe_tui.words.super import sends

from .reason import Idea, Kind, Option, WhatIf


class SuperOption(Option[SuperState]):
    def __init__(self, state: SuperState, move: Move) -> None:
        super().__init__(state, move)
        assert isinstance(move, SuperMove)
        self.board, self.cell, self.name = move.board, move.cell, board_name(move.board)
        self.wins = self.after.winners[move.board - 1] is self.me
        self.blocks = move.cell in threats(state, move.board, self.you) and not self.wins
        self.threats = threats(self.after, move.board, self.me)
        self.adds_a_threat = bool(self.threats - threats(state, move.board, self.me))
        self.boards_given = {reply.board for reply in winning_moves(self.after)}
        #: The one board that the opponent must play in, or 0.
        self.target = self.after.allowed_boards[0] if len(self.after.allowed_boards) == 1 else 0

    @property
    def sends(self) -> str:
        return sends(self.after)


SuperIdea = Idea[SuperOption]
_SOMETHING = "a board or a free move"


def board_name(board: int) -> str:
    return f"the {SQUARE_NAMES[board]} board"


def appeal(option: SuperOption) -> float:
    """How much a move tempts a beginner, who looks only at the board that it is in."""
    lines = sum(option.cell in line for line in LINES)
    return 20 * option.wins + 8 * option.blocks + 6 * option.adds_a_threat + lines


def _sent(cell: SuperOption, sending: SuperOption) -> SuperState:
    is_bound = sending.target and cell.after.is_open(sending.target)
    return replace(cell.after, target=sending.target if is_bound else None)


def _better_cell(worse: SuperOption, better: SuperOption) -> WhatIf:
    return WhatIf(_sent(better, worse), spoilt=_sent(worse, better))


def _better_sending(worse: SuperOption, better: SuperOption) -> WhatIf:
    return WhatIf(_sent(worse, better), spoilt=_sent(better, worse))


def ideas(state: SuperState) -> Iterator[SuperIdea]:
    me, you = state.turn, state.turn.opponent
    yield from _about_the_game(me, you)
    lesser = _about_traps(me, you), _about_twos(me, you), _about_strong_places(state, me, you)
    yield from map(_candid, chain(_about_boards(state, me, you), *lesser))


def _candid(idea: SuperIdea) -> SuperIdea:
    """Whatever the cause is, its words must not pass over a board that is won or given away."""

    def admitting(text: str, option: SuperOption, boards: set[int], joiner: str) -> str:
        if not boards or re.search(f"{option.you} (can )?win|offers", text):
            return text
        board = max(boards, key=lambda board: worth(option.after, board))
        return f"{text}, {joiner} lets {option.you} win {board_name(board)}"

    def fault(worse: SuperOption, better: SuperOption) -> str:
        text = idea.fault(worse, better)
        # To be sent where a board can be won is never about anything less.
        is_petty = text.startswith("sends") and "can win" not in text
        if not text or (is_petty and worse.boards_given):
            return ""
        if is_petty and better.boards_given and not idea.kind.is_vague:
            return ""
        text = admitting(text, worse, worse.boards_given - better.boards_given, "and")
        return f"wins a board, but {text}" if worse.wins and not better.wins else text

    def merit(option: SuperOption) -> str:
        return admitting(idea.merit(option), option, option.boards_given, "though it")

    return replace(idea, fault=fault, merit=merit)


def _stopping(
    kind: Kind,
    advice: str,
    deed: Callable[[SuperOption, SuperMove, SuperState], str],
    merit: Callable[[SuperOption], str],
) -> SuperIdea:
    """The idea of allowing no reply with a `deed`, which tells the fault of allowing it."""

    def blamed(option: SuperOption) -> Iterator[tuple[SuperMove, str]]:
        for reply, then in option.replies.items():
            assert isinstance(reply, SuperMove)
            if done := deed(option, reply, then):
                yield reply, done

    def fault(worse: SuperOption, better: SuperOption) -> str:
        _, done = max(blamed(worse), key=lambda pair: worth(worse.after, pair[0].board))
        return done

    def ban(worse: SuperOption, better: SuperOption) -> WhatIf:
        banned = [reply for reply, _ in blamed(worse)]
        is_all = len(banned) == len(worse.replies)
        return _better_sending(worse, better) if is_all else WhatIf(worse.after, banned)

    return Idea(kind, advice, lambda option: not any(blamed(option)), merit, fault, ban)


def _allowing(option: SuperOption, reply: SuperMove, deed: str) -> str:
    if option.target:
        return f"{option.sends}, where {option.you} can {deed}"
    return f"{option.sends}, so {option.you} can go to {board_name(reply.board)} and {deed}"


def _denying(deed: str) -> Callable[[SuperOption], str]:
    return lambda o: f"{o.sends}, {'where' if o.target else 'but'} {o.you} cannot {deed}"


def _loses_anyway(state: SuperState) -> bool:
    """Whether every move lets the opponent win the game next."""
    moves = state.legal_moves()
    return bool(moves) and all(can_win_the_game(state.play(move)) for move in moves)


def _about_the_game(me: Player, you: Player) -> Iterator[SuperIdea]:
    def winning(option: SuperOption, reply: SuperMove, then: SuperState) -> str:
        is_over = then.outcome and then.outcome.winner is you
        return _allowing(option, reply, "win the game") if is_over else ""

    def cornering(option: SuperOption, reply: SuperMove, then: SuperState) -> str:
        if not _loses_anyway(then):
            return ""
        return f"lets {you} play {reply}, after which every move lets {you} win the game"

    yield _stopping(
        Kind.ALLOWED_WIN,
        f"keep {you} from winning the game next move",
        winning,
        _denying("win the game"),
    )
    yield Idea(
        Kind.MISSED_WIN,
        f"send {you} where every reply lets you win the game",
        lambda o: _loses_anyway(o.after),
        lambda o: f"{o.sends}, and every reply lets {me} win the game",
        lambda worse, _: f"leaves {you} a reply that keeps {me} from winning the game next move",
    )
    yield _stopping(
        Kind.ALLOWED_WIN,
        f"make sure that {you} cannot send you where every move loses the game",
        cornering,
        lambda o: f"{o.sends}, and no reply forces a loss next turn",
    )


def _about_boards(state: SuperState, me: Player, you: Player) -> Iterator[SuperIdea]:
    def taking(option: SuperOption, reply: SuperMove, then: SuperState) -> str:
        if then.winners == option.after.winners:
            return ""
        if option.target:
            return f"{option.sends}, which {you} can win at once"
        return f"{option.sends}, so {you} can win {board_name(reply.board)} at once"

    def freeing(worse: SuperOption, better: SuperOption) -> str:
        return f"{worse.sends}, as {board_name(worse.cell)} is closed"

    advice = f"give {you} no board to win"
    # A board that may not be taken at once is still there to take, so a ban would say too little.
    giving = _stopping(Kind.GAVE_BOARD, advice, taking, _denying("win a board"))
    yield replace(giving, what_if=_better_sending)
    yield Idea(
        Kind.MISSED_BOARD,
        "win a board",
        lambda o: o.wins,
        lambda o: f"wins {o.name}{why_it_matters(state, o.board, me)}",
        lambda worse, _: f"passes up a board that {me} can win now",
        _better_cell,
    )
    yield Idea(
        Kind.FREE_MOVE,
        f"give {you} no free move",
        lambda o: not is_free(o.after),
        lambda o: f"keeps {you} to one board",
        freeing,
        _better_sending,
    )
    for board in filter(state.is_open, SQUARES):
        yield from _about_one_board(state, board)


def _about_one_board(state: SuperState, board: int) -> Iterator[SuperIdea]:
    """Where both moves win a board, or both give one away."""
    me, you, name = state.turn, state.turn.opponent, board_name(board)

    def wins_less(worse: SuperOption, better: SuperOption) -> str:
        matters = worse.wins and why_it_matters(state, board, me, worse.board)
        return "wins a board, but another matters more" if matters else ""

    def gives_more(worse: SuperOption, better: SuperOption) -> str:
        other = max(better.boards_given, key=lambda n: worth(state, n), default=0)
        note = other and why_it_matters(state, board, you, other)
        return f"lets {you} win {name}{note}" if note else ""

    yield Idea(
        Kind.MISSED_BOARD,
        f"win {name}",
        lambda o: o.wins and o.board == board,
        lambda o: f"wins {name}{why_it_matters(state, board, me)}",
        wins_less,
        _better_cell,
    )
    yield Idea(
        Kind.GAVE_BOARD,
        f"keep {you} from winning {name}",
        lambda o: board not in o.boards_given,
        lambda o: f"keeps {you} from winning {name}",
        gives_more,
        lambda worse, _: WhatIf(
            worse.after, [reply for reply in winning_moves(worse.after) if reply.board == board]
        ),
    )


def _gifts(states: Iterator[SuperState]) -> str:
    """What the mover gets in every one of `states`, or "" if some give nothing."""
    boards = free_moves = True
    for state in states:
        wins, is_unbound = bool(winning_moves(state)), is_free(state)
        if not (wins or is_unbound):
            return ""
        boards, free_moves = boards and wins, free_moves and is_unbound
    return "a board" if boards else "a free move" if free_moves else _SOMETHING


def _is_cornered(state: SuperState) -> bool:
    """Whether the mover must play in one board, and cannot win it."""
    return len(state.allowed_boards) == 1 and not winning_moves(state)


def _trap_in(state: SuperState) -> str:
    """What every cell of a cornered mover gives away, or else ""."""
    return _gifts(map(state.play, state.legal_moves())) if _is_cornered(state) else ""


def _squeeze_in(state: SuperState) -> str:
    """What most cells of a cornered mover give away, or else ""."""
    if not _is_cornered(state):
        return ""
    gifts = [bool(winning_moves(then) or is_free(then)) for then in following(state)]
    return _SOMETHING if 3 * sum(gifts) >= 2 * len(gifts) else ""


def _price(option: SuperOption) -> str:
    """What the opponent pays for taking any board that is on offer."""
    taking = winning_moves(option.after)
    return _gifts(map(option.after.play, taking)) if taking else ""


def _about_traps(me: Player, you: Player) -> Iterator[SuperIdea]:
    def avoiding(prize_in: Callable[[SuperState], str], give: str, merit: str) -> SuperIdea:
        def deed(option: SuperOption, reply: SuperMove, then: SuperState) -> str:
            if not (prize := prize_in(then)):
                return ""
            where = board_name(then.allowed_boards[0])
            return f"lets {you} send {me} to {where}, where {give} {you} {prize}"

        advice = f"make sure that {you} cannot send you where {give} something away"
        return _stopping(Kind.TRAP, advice, deed, lambda o: f"{o.sends}, and {merit}")

    def misses_the_trade(worse: SuperOption, better: SuperOption) -> str:
        if not worse.boards_given:
            return "misses a good trade"
        return f"lets {you} win a board, and gets nothing for it"

    yield Idea(
        Kind.TRAP,
        f"send {you} where every cell gives you a board or a free move",
        lambda o: _trap_in(o.after),
        lambda o: f"{o.sends}, where every cell gives {me} {_trap_in(o.after)}",
        lambda worse, _: "" if worse.boards_given else f"leaves {you} a safe reply",
        _better_sending,
    )
    yield Idea(
        Kind.TRAP,
        f"offer {you} a board that cannot be won without giving you a board or a free move",
        _price,
        lambda o: f"offers {you} a board, but winning it gives {me} {_price(o)}",
        misses_the_trade,
        _better_sending,
    )
    yield avoiding(_trap_in, "every cell gives", f"no reply traps {me}")
    yield Idea(
        Kind.TRAP,
        f"send {you} where most cells give you {_SOMETHING}",
        lambda o: _squeeze_in(o.after),
        lambda o: f"{o.sends}, where most cells give {me} {_SOMETHING}",
        lambda worse, _: "" if worse.boards_given else f"{worse.sends}, where {you} has safe cells",
        _better_sending,
    )
    yield avoiding(_squeeze_in, "most cells give", f"every reply leaves {me} enough safe cells")


def _about_twos(me: Player, you: Player) -> Iterator[SuperIdea]:
    def reply_that(kind: Kind, deed: str, does: Callable[..., object]) -> SuperIdea:
        def told(option: SuperOption, reply: SuperMove, then: SuperState) -> str:
            before, now = option.after, then
            is_done = does(*(threats(s, reply.board, p) for p in (you, me) for s in (before, now)))
            return _allowing(option, reply, deed) if is_done else ""

        advice = f"send {you} where {you} cannot {deed}"
        return _stopping(kind, advice, told, _denying(deed))

    yield Idea(
        Kind.MISSED_BLOCK,
        f"block {you}'s two in a row",
        lambda o: o.blocks,
        lambda o: f"blocks {you}'s two in a row in {o.name}",
        lambda worse, better: (
            f"leaves {you}'s two in a row open in {better.name}"
            if threats(worse.after, better.board, you)
            and not threats(better.after, better.board, you)
            else ""
        ),
        _better_cell,
    )
    yield Idea(
        Kind.MISSED_TWO,
        "make two in a row",
        lambda o: o.adds_a_threat,
        lambda o: f"makes two in a row, and so threatens to win {o.name}",
        lambda worse, _: "" if worse.wins else "misses a chance to make two in a row",
        _better_cell,
    )
    yield Idea(
        Kind.MISSED_TWO,
        "make two threats in one board, so that one move cannot block both",
        lambda o: o.adds_a_threat and len(o.threats) > 1,
        lambda o: (
            f"gives {me} {len(o.threats)} ways to win {o.name}, and one move cannot block all"
        ),
        lambda worse, _: "makes a threat that one move can block" if worse.adds_a_threat else "",
        _better_cell,
    )
    yield reply_that(Kind.GAVE_TWO, "make two in a row", lambda old, new, *_: new - old)
    yield reply_that(
        Kind.GAVE_TWO, "make two threats at once", lambda old, new, *_: len(new) > 1 > len(old)
    )
    yield reply_that(Kind.MISSED_TWO, "block a threat", lambda _, __, old, new: old and not new)


def _about_strong_places(state: SuperState, me: Player, you: Player) -> Iterator[SuperIdea]:
    def marks(option: SuperOption) -> int:
        return option.after.boards[option.target - 1].count(you) if option.target else 0

    def has_marks(worse: SuperOption, better: SuperOption) -> str:
        head_start = f"where {you} has a head start of {counted(marks(worse), 'mark')}"
        return f"{worse.sends}, {head_start}" if marks(worse) else ""

    def is_on_more_lines(worse: SuperOption, better: SuperOption) -> str:
        is_so = worse.target % 2 and worth(state, worse.target) > worth(state, better.target)
        return f"{worse.sends}, which is on more lines of boards than a side" if is_so else ""

    def is_on_fewer_lines(worse: SuperOption, better: SuperOption) -> str:
        is_plain = not (worse.wins or worse.blocks or worse.adds_a_threat)
        return "takes a cell that is on fewer lines" * (is_plain and worse.board == better.board)

    for board in filter(state.is_open, SQUARES):
        yield from _about_a_strong_board(state, board)
    yield Idea(
        Kind.WEAK_BOARD,
        f"send {you} to a board where {you} has no mark",
        lambda o: o.target and not marks(o),
        lambda o: f"{o.sends}, where {you} has no mark",
        has_marks,
        _better_sending,
    )
    yield Idea(
        Kind.WEAK_BOARD,
        f"send {you} to a side board, which is on only two lines of boards",
        lambda o: o.target and not o.target % 2,
        lambda o: f"{o.sends}, a side, which is on only two lines of boards",
        is_on_more_lines,
        _better_sending,
    )
    yield Idea(
        Kind.WEAK_BOARD,
        "take the middle cell of a board, which is on four of its lines",
        lambda o: o.cell == CENTRE,
        lambda o: f"takes the middle cell of {o.name}, which is on four of its lines",
        is_on_fewer_lines,
        _better_cell,
    )


def _about_a_strong_board(state: SuperState, board: int) -> Iterator[SuperIdea]:
    me, you, name = state.turn, state.turn.opponent, board_name(board)

    def lets_in(worse: SuperOption, better: SuperOption) -> str:
        note = worse.target and why_it_matters(state, board, you, better.target)
        return f"{worse.sends}{note}" if note else ""

    def plays_elsewhere(worse: SuperOption, better: SuperOption) -> str:
        matters = why_it_matters(state, board, me, worse.board) and not worse.wins
        return f"plays in {worse.name}, where less is at stake" if matters else ""

    if note := why_it_matters(state, board, you):
        yield Idea(
            Kind.WEAK_BOARD,
            f"keep {you} out of {name}{note}",
            lambda o: board not in o.after.allowed_boards,
            lambda o: f"keeps {you} out of {name}",
            lets_in,
            _better_sending,
        )
    if mine := why_it_matters(state, board, me):
        yield Idea(
            Kind.WEAK_BOARD,
            f"play in {name}{mine}",
            lambda o: o.board == board,
            lambda o: f"plays in {name}{mine}",
            plays_elsewhere,
            _better_cell,
        )


def why_it_matters(state: SuperState, board: int, taker: Player, other: int = 0) -> str:
    """Why it matters if `taker` wins `board`, as the end of a sentence, or "" if nothing shows.

    With an `other` board, that must be worth less, and the same must not be true of it.
    """
    if other and worth(state, board) <= worth(state, other):
        return ""
    notes = (2, "{} needs to finish the {}"), (1, "{} wants for the {}")
    for held, note in notes:
        for player in (taker, taker.opponent):
            lines = lines_through(state, board, player)
            if line := next((line for line in lines if lines[line] == held), None):
                is_rivalled = other and held in lines_through(state, other, player).values()
                return "" if is_rivalled else f", which {note.format(player, LINE_NAMES[line])}"
    count = len(lines_through(state, board, taker))
    is_more = count > (len(lines_through(state, other, taker)) if other else 3)
    return f", which is on {count} lines of three boards" if is_more else ""
