"""How two Quantum moves differ, where the result is too far off to show.

The solver knows which move is better but not why, so the reason is a rule of thumb that one move
follows and the other does not. Each fault lacks its full stop, so that the result can follow it.
"""

from collections.abc import Iterator
from itertools import chain

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import CENTRE, LINES
from tictactoe_tui.games.quantum import QuantumState, owner_of
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.quantum import (
    Line,
    boxes_of,
    held,
    line_with_two_of,
    lines_with_two,
    marked,
    open_lines,
    sure_boxes,
)
from tictactoe_tui.text import listed
from tictactoe_tui.words.wording import boxes_named

from .kinds import Kind
from .quantum_marks import QuantumOption, line_name, loop_threatened
from .reason import Reason

_CORNERS = {1, 3, 7, 9}
_WINNING_OPENINGS = ({1, 9}, {3, 7}, {2, 5}, {4, 5}, {5, 6}, {5, 8})


def rules_of_thumb(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    if worse.state.closing:
        return _collapses(worse, better)
    if worse.state.next_number == 1:
        return _opening(worse, better)
    if better.after.closing and worse.after.closing:
        return _loop_passed_up(worse, better)
    if better.after.closing:
        return chain(_loop_passed_up(worse, better), _boxes_used(worse, better))
    return chain(_early_loop(worse, better), _boxes_used(worse, better))


def _opening(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    boxes, kinds = boxes_of(better.move), ["opposite corners", "the centre with a side"]
    if boxes in _WINNING_OPENINGS and boxes_of(worse.move) not in _WINNING_OPENINGS:
        own, other = kinds[::-1] if CENTRE in boxes else kinds
        fault = f"{worse} is a weak first move"
        merit = f"{better} takes {own}, a first move that wins with best play. So does {other}."
        idea = f"The strong first moves are {listed(kinds)}."
        yield Reason(Kind.WEAK_SQUARES, fault, merit, idea, tuple(sorted(boxes)))


def _gives_away(worse: QuantumOption, spared: set[int]) -> tuple[str, tuple[int, ...]] | None:
    """What a loop lets the opponent take, of the boxes that the better move has `spared`."""
    you, state = worse.you, worse.state
    end = max(worse.replies(), key=lambda end: len(held(end, you) & spared))
    if not (gained := (held(end, you) - held(state, you)) & spared):
        return None
    lines = (line for line in lines_with_two(end, you) if gained.intersection(line))
    note = f", for two of {line_name(line)}" if (line := next(lines, None)) else ""
    what = "the centre" if CENTRE in gained and not note else boxes_named(gained)
    return f"{worse} closes a loop that lets {you} take {what}{note}", tuple(sorted(gained))


def _line_made_sure_of(loop: QuantumOption) -> Line | None:
    """A line that a loop gives the mover two boxes of, whichever way it collapses."""
    one, other = (lines_with_two(end, loop.me) for end in following(loop.after))
    sure = sure_boxes(loop.after, loop.me)
    return next((line for line in one if line in other and sure.intersection(line)), None)


def good_loop(loop: QuantumOption) -> str:
    """Says which boxes a loop makes sure of."""
    line, sure = _line_made_sure_of(loop), boxes_named(sure_boxes(loop.after, loop.me))
    note = f", and so two of {line_name(line)}" if line else ""
    # Where it only holds the draw, what it stops is the point.
    if loop.verdict.proven and not loop.is_proven_to_win:
        boxes, you = sure_boxes(loop.after, loop.me), loop.you
        lines = [n for n in _lines_marked(loop.state, you) if boxes.intersection(n)]
        names = listed([*map(line_name, lines)])
        note = f", which blocks {you} in {names}" if 0 < len(lines) < 3 else ""
    return f"{loop} closes a loop that gives {loop.me} {sure} either way{note}."


def _loop_passed_up(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you, state, ends = worse.me, worse.you, worse.state, following(better.after)
    sure, boxes, bad = sure_boxes(better.after, me), boxes_of(better.move), boxes_of(worse.move)
    line, gives = _line_made_sure_of(better), good_loop(better)
    idea = "Close a loop that gives you good boxes whichever way it collapses."
    passed_up = f"{worse} passes up boxes that {me} could make sure of"
    if worse.after.closing:
        lacking = sure - sure_boxes(worse.after, me)
        if given := _gives_away(worse, sure):
            idea = f"More than one loop can be closed. Check what each would give {you}."
            yield Reason(Kind.BAD_LOOP, given[0], gives, idea, given[1])
        elif lacking:
            fault = f"{worse} closes a loop that does not make sure of {boxes_named(lacking)}"
            yield Reason(Kind.MISSED_LOOP, fault, gives, idea, tuple(sorted(sure)))
    elif len(sure) > 1 or line:
        yield Reason(Kind.MISSED_LOOP, passed_up, gives, idea, tuple(sorted(sure)))
    for pair in ({*mark.boxes} for mark in state.spooky if owner_of(mark.number) is you):
        could_repeat = not worse.after.closing or pair.isdisjoint(worse.after.linked_to(min(bad)))
        if could_repeat and all(len(pair & held(end, you)) == 1 for end in ends):
            how, both = (
                f"repeats {you}'s pair" if pair == boxes else "closes a loop",
                boxes_named(pair),
            )
            fault = f"{worse} lets {you} repeat a pair to make sure of {both}"
            merit = f"{better} {how}, so {you} gets only one of {both}."
            idea = f"{you} could repeat a pair and get both its boxes. Close a loop there first."
            yield Reason(Kind.MISSED_LOOP, fault, merit, idea, tuple(sorted(pair)))
    if sure and not worse.after.closing:
        yield Reason(Kind.MISSED_LOOP, passed_up, gives, idea, tuple(sorted(sure)))


def _early_loop(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    you = worse.you
    if worse.after.closing and (given := _gives_away(worse, {*worse.state.open_boxes})):
        merit = f"{better} closes no loop, so {you} gets no collapse to choose."
        idea = f"If you close a loop, {you} chooses how it collapses. Keep the boxes open."
        if other := next(_boxes_used(worse, better), None):
            merit, idea = other.merit, f"Do not close a loop yet. {other.idea}"
        yield Reason(Kind.BAD_LOOP, given[0], merit, idea, given[1])


def _boxes_used(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you, state = worse.me, worse.you, worse.state
    bad, good, kind = boxes_of(worse.move), boxes_of(better.move), Kind.WEAK_SQUARES
    if (loop := loop_threatened(better.after)) and not (
        worse.after.closing or loop_threatened(worse.after)
    ):
        idea = f"Threaten a loop that wins {loop.first_prize}."
        yield Reason(
            kind,
            f"{worse} threatens nothing",
            f"{better} threatens {loop}.",
            idea,
            loop.wins.squares,
        )
    if worse.is_proven_to_lose and not worse.after.closing:
        threat = loop_threatened(worse.states[1]) if worse.states[1:] else None
        if threat and (taken := (good - bad).intersection(threat.first_line)):
            reply, prize = boxes_named(boxes_of(worse.line[1])), threat.first_prize
            fault = f"After {worse}, {you} can play in {reply} to threaten {prize}"
            merit = f"{better} gets a mark into box {min(taken)} of {prize}."
            idea = f"{you} is about to threaten {prize}. Get a mark into it first."
            yield Reason(Kind.MISSED_BLOCK, fault, merit, idea, threat.first_line)
    if (blocks := _third_boxes(state, you, good - marked(state, me))) and not _third_boxes(
        state, you, bad
    ):
        box, line = min(blocks.items())
        fault = f"{worse} leaves {you} room to finish {line_name(line)}"
        merit = f"{better} gets a mark into box {box}, which {you} needs for {line_name(line)}."
        idea = f"{you} has marks in two boxes of {line_name(line)}. Get into the third."
        yield Reason(Kind.MISSED_BLOCK, fault, merit, idea, line)
    if CENTRE in good - bad:
        merit = f"{better} uses the centre, which is on more lines than any other box."
        yield Reason(
            kind, f"{worse} stays out of the centre", merit, "Fight for the centre.", (CENTRE,)
        )
    # Where the better move only holds the draw, a line of one's own is not the point.
    thirds = (
        {} if better.verdict.proven and not better.verdict.score else _third_boxes(state, me, good)
    )
    if thirds and not _third_boxes(state, me, bad):
        box, line = min(thirds.items())
        fault = f"{worse} leaves {me} with no mark in box {box} of {line_name(line)}"
        merit = f"{better} gives {me} a mark in every box of {line_name(line)}."
        yield Reason(kind, fault, merit, f"Get a mark into every box of {line_name(line)}.", line)
    is_scattered = not (worse.after.closing or any(bad <= {*line} for line in LINES))
    if is_scattered and (shared := line_with_two_of(state, me, good)):
        fault = f"{worse} spreads a pair over two boxes that share no line"
        merit = f"{better} has both boxes in {line_name(shared)}, so either helps that line."
        idea = "Put both halves of your pair on one line that you can still finish."
        yield Reason(kind, fault, merit, idea, shared)
    if (
        CENTRE not in good ^ bad
        and (corners := (good - bad) & _CORNERS)
        and (sides := bad - good - _CORNERS)
    ):
        fault = f"{worse} uses box {min(sides)}, a side, which is on only two lines"
        merit = f"{better} uses box {min(corners)}, a corner, which is on three lines."
        yield Reason(kind, fault, merit, "A corner is on more lines than a side.", (min(corners),))


def _third_boxes(state: QuantumState, player: Player, boxes: set[int]) -> dict[int, Line]:
    """Those of `boxes` that are the only one in some line with no mark of the player's."""
    gaps = (({*line} - marked(state, player), line) for line in open_lines(state, player))
    return {min(gap): line for gap, line in gaps if len(gap) == 1 and gap <= boxes}


def _collapses(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you

    def about(line: Line, has: QuantumOption, gives: str, stops: str) -> Reason:
        fault, merit = (gives, stops) if has is worse else (stops, gives)
        idea = f"Follow both collapses, and see what each does to {line_name(line)}."
        return Reason(Kind.WRONG_COLLAPSE, fault, f"{merit}.", idea, line)

    sides = (you, worse, better), (me, better, worse)
    for player, has, lacks in sides:
        near, others = (lines_with_two(choice.after, player) for choice in (has, lacks))
        if len(near) > len(others):
            line = next(line for line in near if line not in others)
            name, two = line_name(line), boxes_named(held(has.after, player).intersection(line))
            stops = f"{lacks} does not give {player} two of {name} with the third free"
            if taken := held(lacks.after, player.opponent).intersection(line):
                stops = f"{lacks} gives {player.opponent} box {min(taken)}, which blocks {name}"
            yield about(line, has, f"{has} gives {player} {two}, two of {name}", stops)
    if CENTRE in held(better.after, me) and CENTRE in held(worse.after, you):
        fault, idea = f"{worse} gives {you} the centre", "See who gets the centre each way."
        merit = f"{better} gives {me} the centre, which is on the most lines."
        yield Reason(Kind.WRONG_COLLAPSE, fault, merit, idea, (CENTRE,))
    for player, has, lacks in sides:
        near, others = (_lines_marked(choice.after, player) for choice in (has, lacks))
        if len(near) > len(others):
            line = next(line for line in near if line not in others)
            gives = f"{has} leaves {player} marks in two boxes of {line_name(line)}, which is open"
            yield about(line, has, gives, f"{lacks} spoils {line_name(line)} for {player}")


def _lines_marked(state: QuantumState, player: Player) -> list[Line]:
    """The open lines in which the player has marks in two boxes or more."""
    return [n for n in open_lines(state, player) if len(marked(state, player).intersection(n)) > 1]
