"""The ideas of Quantum, the most concrete first. They blame no move, since its proof does that."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.grid import CENTRE, LINE_NAMES, LINES
from tictactoe_tui.games.quantum import QuantumState, owner_of
from tictactoe_tui.tactics.quantum import (
    Line,
    boxes_of,
    held,
    is_won_by,
    lines_threatened,
    marked,
    open_lines,
    sure_boxes,
    winning_loop,
    wins_either_way,
)

from .reason import Idea, Kind, Option


class QuantumOption(Option[QuantumState]):
    def __init__(self, state: QuantumState, move: Move) -> None:
        super().__init__(state, move)
        self.boxes, self.closes = boxes_of(move), bool(self.after.closing)
        self.sure = sure_boxes(self.after, self.me) if self.closes else set()

    @cached_property
    def threatens(self) -> set[Line]:
        return lines_threatened(self.after)

    def repeats(self, player: Player) -> bool:
        marks = (mark for mark in self.state.spooky if owner_of(mark.number) is player)
        return any({*mark.boxes} == self.boxes for mark in marks)


QuantumIdea = Idea[QuantumOption]
_CORNERS = {1, 3, 7, 9}
_WINNING_OPENINGS = ({1, 9}, {3, 7}, {2, CENTRE}, {4, CENTRE}, {6, CENTRE}, {8, CENTRE})


def appeal(option: QuantumOption) -> float:
    """How much a move tempts a beginner, who likes a loop and the boxes with their own marks."""
    state, boxes = option.state, option.boxes
    lines = sum(bool(boxes.intersection(line)) for line in open_lines(state, option.me))
    return 1.5 * option.closes + 2 * len(boxes & marked(state, option.me)) + lines / 4


def _to(
    advice: str, merit: str, follows: Callable[[QuantumOption], object], about: str = ""
) -> QuantumIdea:
    return Idea(Kind.MISSED_LOOP, advice, follows, lambda option: merit, about=about)


def _shape(verb: str, rest: str, follows: Callable[[QuantumOption], object]) -> QuantumIdea:
    """Advice that says where the good pairs lie, and not what they do."""
    return Idea(Kind.WEAK_SQUARES, f"{verb} {rest}", follows, lambda option: f"{verb}s {rest}")


def ideas(state: QuantumState) -> Iterator[QuantumIdea]:
    me, you = state.turn, state.turn.opponent
    if state.closing:
        yield from _collapses(state, me, you)
        return
    if not any(state.pieces) and not state.spooky:
        kinds = "opposite corners, or the centre with a side"
        yield _to(f"take {kinds}", f"takes {kinds}", lambda o: o.boxes in _WINNING_OPENINGS)
    loop = "a loop that wins whichever way it collapses"
    yield _to(f"close {loop}", f"closes {loop}", lambda o: wins_either_way(o.after, me))
    for line in open_lines(state, me):
        yield _threat(line)
    yield _to(
        "repeat a pair of your own, which makes sure of both its boxes",
        f"repeats a pair of {me}'s, which makes sure of both its boxes",
        lambda o: o.repeats(me),
    )
    yield _to(
        f"repeat a pair of {you}'s, so that {you} gets only one of its boxes",
        f"repeats a pair of {you}'s, so that {you} gets only one of its boxes",
        lambda o: o.repeats(you),
    )
    for line in LINES:
        for box in {*line}.intersection(state.open_boxes):
            yield from _about_a_box(state, line, box)
    yield _to(
        f"leave {you} no loop or collapse that wins at once",
        f"leaves {you} no loop or collapse that wins at once",
        lambda o: not is_won_by(o.after, you),
    )
    yield _to("close no loop yet", "closes no loop", lambda o: not o.closes)
    yield _to("close a loop", "closes a loop", lambda o: o.closes)
    yield _shape("use", "the centre", lambda o: CENTRE in o.boxes)
    yield from map(_both_halves, LINES)
    theirs = marked(state, you)
    yield _shape(
        "put", f"one half in a box with a mark of {you}'s", lambda o: len(o.boxes & theirs) == 1
    )
    own = marked(state, me)
    yield _shape(
        "put", f"one half in a box with a mark of {me}'s", lambda o: len(o.boxes & own) == 1
    )
    empty = {*state.open_boxes} - own - theirs
    yield _shape("use", "two empty boxes", lambda o: o.boxes <= empty)
    yield _shape("use", "two corners", lambda o: o.boxes <= _CORNERS)
    yield _shape("use", "no corner", lambda o: o.boxes.isdisjoint(_CORNERS))
    yield from map(_using, state.open_boxes)


def _threat(line: Line) -> QuantumIdea:
    loop = f"a loop that wins the {LINE_NAMES[line]}"
    return _to(f"threaten {loop}", f"threatens {loop}", lambda o: line in o.threatens)


def _both_halves(line: Line) -> QuantumIdea:
    return _shape("put", f"both halves in the {LINE_NAMES[line]}", lambda o: o.boxes <= {*line})


def _using(box: int) -> QuantumIdea:
    return _shape("use", f"box {box}", lambda o: box in o.boxes)


def _about_a_box(state: QuantumState, line: Line, box: int) -> Iterator[QuantumIdea]:
    name = LINE_NAMES[line]
    where = f"box {box} of the {name}"
    loop = f"a loop that makes sure of {where}"
    yield _to(f"close {loop}", f"closes {loop}", lambda o: box in o.sure, name)
    if box not in marked(state, state.turn):
        mark = f"a mark into {where}"
        yield _to(f"get {mark}", f"gets {mark}", lambda o: box in o.boxes, name)


def _collapses(state: QuantumState, me: Player, you: Player) -> Iterator[QuantumIdea]:
    yield _to(
        "pick the collapse after which you can close a loop that wins",
        f"leaves {me} a loop that wins",
        lambda o: not o.after.outcome and winning_loop(o.after),
    )
    yield from (_more_of(state, line, player) for player in (you, me) for line in LINES)
    for box in state.open_boxes:
        yield from _getting(box, me)


def _getting(box: int, me: Player) -> Iterator[QuantumIdea]:
    advice = f"pick the collapse that gives you box {box}"
    yield _to(advice, f"gives {me} box {box}", lambda o: box in held(o.after, me))


def _more_of(state: QuantumState, line: Line, player: Player) -> QuantumIdea:
    """Picking the collapse that does more for a line of one's own, or less for the opponent's."""

    def share(after: QuantumState) -> int:
        is_open = line in open_lines(after, player)
        return 1 + len(held(after, player).intersection(line)) if is_open else 0

    me, name = state.turn, f"the {LINE_NAMES[line]}"
    shares = [share(state.play(move)) for move in state.legal_moves()]
    if player is me:
        does = f"keeps {name} open for {{}}" if not min(shares) else f"gives {{}} more of {name}"
    else:
        does = f"blocks {player} in {name}" if not min(shares) else f"gives {player} less of {name}"
    wanted = (max if player is me else min)(shares)
    advice = f"pick the collapse that {does.format('you')}"
    return _to(advice, does.format(me), lambda o: share(o.after) == wanted, LINE_NAMES[line])
