"""How two Quantum moves differ.

Where the rules show no win or loss within two turns, the solver knows which move is better but not
why. The reason is then a rule of thumb that one move follows and the other does not, and its fault
lacks a full stop, so that the result can follow it.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from tictactoe_tui.games import Move, Outcome, Player
from tictactoe_tui.games.grid import CENTRE, LINE_NAMES, LINES
from tictactoe_tui.games.quantum import QuantumState, owner_of
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.quantum import (
    Line,
    boxes_needed,
    boxes_of,
    cannot_be_stopped,
    held,
    is_won_by,
    line_with_two_of,
    lines_with_two,
    marked,
    open_lines,
    sure_boxes,
    threatened_loop,
    winning_loop,
)
from tictactoe_tui.text import listed
from tictactoe_tui.words.wording import boxes_named

from .reason import Kind, Option, Outlook, Reason

# Winning loops, in words


QuantumOption = Option[QuantumState]


class Wins(tuple[Outcome, ...]):
    """The collapses of one loop that a player wins by."""

    @staticmethod
    def of(state: QuantumState, player: Player) -> "Wins":
        outcomes = (after.outcome for after in following(state)) if state.closing else ()
        return Wins(outcome for outcome in outcomes if outcome and outcome.winner is player)

    @property
    def prize(self) -> str:
        """Names the winner's lines, and says why they count if the loser gets one too."""
        names = listed([*dict.fromkeys(f"the {win.lines[0].name}" for win in self)], "or")
        is_tied = all(win.reason == "both lines" for win in self)
        return f"{names}, by earlier marks in a tie" if is_tied else names

    @property
    def squares(self) -> tuple[int, ...]:
        return tuple(sorted({box for win in self for box in win.lines[0].squares}))


class Loop(NamedTuple):
    """A loop that would win whichever way it collapsed."""

    boxes: tuple[int, int]
    wins: Wins

    @property
    def first_line(self) -> Line:
        return self.wins[0].lines[0].squares

    @property
    def first_prize(self) -> str:
        return line_name(self.first_line)

    def __str__(self) -> str:
        return f"a loop in {boxes_named(self.boxes)} that wins {self.wins.prize}"


def loop_to_close(state: QuantumState) -> Loop | None:
    """The mover's winning loop, after whichever collapse they must choose first."""
    for start in following(state) if state.closing else [state]:
        if not start.outcome and (pair := winning_loop(start)):
            return Loop((pair.low, pair.high), Wins.of(start.play(pair), start.turn))
    return None


def loop_threatened(state: QuantumState) -> Loop | None:
    """The winning loop that the mover's opponent could close, were the mover to do nothing."""
    if (closed := threatened_loop(state)) and closed.closing:
        return Loop(closed.closing.boxes, Wins.of(closed, state.turn.opponent))
    return None


def line_name(line: Line) -> str:
    return f"the {LINE_NAMES[line]}"


def appeal(state: QuantumState, move: Move) -> float:
    """How much a move tempts a beginner, who likes a loop and the boxes with their own marks."""
    boxes = boxes_of(move)
    lines = sum(bool(boxes.intersection(line)) for line in open_lines(state, state.turn))
    own = len(boxes & marked(state, state.turn))
    return 1.5 * bool(state.play(move).closing) + 2 * own + lines / 4


# Where the rules show a win or a loss within two turns


def differences(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    if worse.state.closing:
        yield from _collapse(worse, better)
    else:
        yield from _at_once(worse, better)
        yield from _next_turn(worse, better)
    result = ", and best play only draws" if worse.verdict.proven else ""
    if worse.is_proven_to_lose:
        result = f", and {worse.you} can force a win"
    for reason in rules_of_thumb(worse, better):
        yield _with_its_threat(reason, worse, better)._replace(fault=f"{reason.fault}{result}.")


def _with_its_threat(reason: Reason, worse: QuantumOption, better: QuantumOption) -> Reason:
    """A winning move is told by its own threat, if it has one that the other move lacks."""
    loop = loop_threatened(better.after) if better.is_proven_to_win else None
    rival = loop and loop_threatened(worse.after)
    if not loop or worse.state.closing or (rival and rival.first_line == loop.first_line):
        return reason
    idea = f"Threaten a loop that wins {loop.first_prize}."
    return reason._replace(
        merit=f"{better} threatens {loop}.", idea=idea, squares=loop.wins.squares
    )


def _gain(better: QuantumOption) -> str:
    """Says what a move threatens or makes sure of, or returns ""."""
    if loop := loop_threatened(better.after):
        return f"{better} threatens {loop}."
    return good_loop(better) if better.after.closing and sure_boxes(better.after, better.me) else ""


def _collapse(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you
    if (loop := loop_to_close(better.after)) and not loop_to_close(worse.after):
        fault = f"{worse} leaves {me} no loop that wins either way."
        idea = "You move again after the collapse. Leave yourself a loop that wins."
        merit = f"After {better}, {me} can close {loop}."
        yield Reason(Kind.WRONG_COLLAPSE, fault, merit, idea, loop.wins.squares)
    loop = loop_threatened(worse.after)
    if loop and cannot_be_stopped(worse.after) and not cannot_be_stopped(better.after):
        fault = f"After {worse}, {you} threatens {loop}, and {me} has no defence."
        merit = f"After {better}, {me} can keep {you} from winning next turn."
        idea = f"Follow both collapses, and ask which loop {you} could close next."
        yield Reason(Kind.WRONG_COLLAPSE, fault, merit, idea, loop.wins.squares)


def _at_once(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you
    losses = Wins.of(worse.after, you)
    fault = losses and f"{worse} closes a loop, so {you} chooses, and can take {losses.prize}."
    if len(losses) == 2:
        fault = f"{worse} closes a loop, and either collapse gives {you} {losses.prize}."
    if len(wins := Wins.of(better.after, me)) == 2 > len(Wins.of(worse.after, me)):
        merit = f"{better} closes a loop, and either collapse gives {me} {wins.prize}."
        missed = fault or f"{worse} misses a loop that wins at once."
        idea = "Look for a loop that gives you a line whichever way it collapses."
        yield Reason(Kind.MISSED_WIN, missed, merit, idea, wins.squares)
    if fault and not is_won_by(better.after, you):
        merit = f"{better} closes no loop, so {you} has no collapse to choose."
        if better.after.closing:
            merit = f"{better} closes a loop where neither collapse gives {you} the game."
        idea = f"If you close a loop, {you} chooses how it collapses. Check both ways first."
        yield Reason(Kind.BAD_LOOP, fault, _threat(better) or merit, idea, losses.squares)


def _next_turn(worse: QuantumOption, better: QuantumOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you
    if (loop := loop_to_close(worse.after)) and not is_won_by(better.after, you):
        merit = _defence(better, worse, loop, f"{you} has no loop that wins")
        idea = f"{you} threatens a loop that wins {loop.first_prize}. Spoil it."
        if not loop_threatened(worse.state):
            merit = _gain(better) or f"After {better}, {you} has no loop that wins."
            idea = f"Before you play a pair, check that it gives {you} no loop that wins."
        fault = f"After {worse}, {you} can close {loop}."
        yield Reason(Kind.ALLOWED_WIN, fault, _threat(better) or merit, idea, loop.wins.squares)
    if (merit := _threat(better)) and not cannot_be_stopped(worse.after):
        loop = loop_threatened(better.after)
        aim = loop.first_prize if loop else "a win"
        idea = f"Do not close a loop yet. Prepare one that gives you {aim} next turn."
        fault = f"{worse} gives {you} time to defend."
        if loop_threatened(worse.after):
            fault = f"{worse} makes a threat that {you} can stop."
        if worse.is_proven_to_lose:
            fault = f"{worse} misses a win next turn, and {you} can force a win."
        yield Reason(Kind.MISSED_WIN, fault, merit, idea, loop.wins.squares if loop else ())
    # Only a proof shows that the better move allows no such reply of its own.
    if len(worse.states) > 1 and better.verdict.proven and not better.is_proven_to_lose:
        reply, trap = boxes_of(worse.line[1]), worse.states[1]
        if reply and (loop := loop_threatened(trap)) and cannot_be_stopped(trap):
            prize = loop.first_prize
            fault = f"After {worse}, {you} can play in {boxes_named(reply)} to threaten {prize}"
            fault += f", and {me} cannot stop a win."
            merit = _defence(better, worse, loop, f"{me} can meet every threat")
            idea = f"{you} is two moves from winning {prize}. Spoil it, or threaten first."
            yield Reason(Kind.ALLOWED_WIN, fault, merit, idea, loop.wins.squares)


def _threat(better: QuantumOption) -> str:
    """Says that a move wins next turn whatever the reply, or returns ""."""
    if not cannot_be_stopped(better.after):
        return ""
    if loop := loop_threatened(better.after):
        return f"{better} threatens {loop}, and {better.you} has no defence."
    needed = boxes_needed(better.after, better.me)
    if boxes := boxes_of(better.move) & {*needed}:
        where = f"box {min(boxes)}, all that {better.me} needs for {line_name(needed[min(boxes)])}"
        return f"{better} gets a mark into {where}, and {better.you} has no defence."
    return f"{better} leaves {better.you} only moves that let {better.me} win next turn."


def _defence(better: QuantumOption, worse: QuantumOption, loop: Loop, outcome: str) -> str:
    """Says how a move spoils the opponent's loop, if that can be seen, and then its `outcome`."""
    me, line, name = better.me, {*loop.first_line}, loop.first_prize
    if better.after.closing and (taken := sure_boxes(better.after, me) & line):
        return f"{better} closes a loop that gives {me} box {min(taken)} of {name}."
    if better.after.closing:
        return f"{better} closes a loop first, and then {outcome}."
    entered = (boxes_of(better.move) & line) - marked(better.state, me)
    if entered and line.isdisjoint(boxes_of(worse.move)):
        return f"{better} gets a mark into box {min(entered)} of {name}, and then {outcome}."
    return _gain(better) or f"{better} changes where the marks would land, and then {outcome}."


def outlook(best: QuantumOption) -> Outlook | None:
    """How the game will be decided, where every move has the same result."""
    if best.is_proven_to_win:
        return _way_to_win(best)
    if best.is_proven_to_lose:
        return _way_to_lose(best)
    if best.state.closing:
        return Outlook(f"Neither collapse lets you or {best.you} force a line, so take either.")
    return None


def _way_to_win(best: QuantumOption) -> Outlook | None:
    if len(wins := Wins.of(best.after, best.me)) == 2:
        return Outlook(f"Close a loop that gives you {wins.prize} either way.", wins.squares)
    # After a collapse it is still the same player's turn.
    if loop := (loop_to_close if best.state.closing else loop_threatened)(best.after):
        return Outlook(f"Aim for {loop}.", loop.wins.squares)
    if not best.after.outcome and (needs := _needs(best)):
        return needs._replace(text=f"{needs.text} Play there next.")
    if best.state.closing and best.states[1:] and (loop := loop_threatened(best.states[1])):
        pair = boxes_named(boxes_of(best.line[1]))
        return Outlook(
            f"One collapse lets you play in {pair} next, to threaten {loop.first_prize}.",
            loop.first_line,
        )
    return None


def _way_to_lose(best: QuantumOption) -> Outlook | None:
    you, state = best.you, best.state
    lesson = f"Next time, ask before each move which loop {you} could close."
    if len(losses := Wins.of(state, you)) == 2:
        return Outlook(f"Either collapse gives {you} {losses.prize}. {lesson}", losses.squares)
    if needed := {} if state.closing else boxes_needed(state, you):
        box, line = min(needed.items())
        text = f"{you} needs only box {box} for {line_name(line)}."
        return Outlook(f"{text} Next time, get into the third box of a line early.", (box,))
    if state.closing and all(map(loop_threatened, following(state))):
        return Outlook(f"After either collapse, {you} threatens a loop that wins. {lesson}")
    if (loop := loop_threatened(state)) and loop == loop_to_close(best.after):
        return Outlook(f"{you} threatens {loop}. {lesson}", loop.wins.squares)
    return None


def _needs(best: QuantumOption) -> Outlook | None:
    """The boxes that would finish a line for the mover after the move, however it collapses."""
    first, *others = (
        boxes_needed(end, best.me)
        for end in (following(best.after) if best.after.closing else [best.after])
    )
    needed = [(box, line) for box, line in first.items() if all(box in other for other in others)][
        :2
    ]
    ways = listed([f"box {box} for {line_name(line)}" for box, line in needed], "or")
    return Outlook(f"{best.me} will need only {ways}.", (*dict(needed),)) if needed else None


# Rules of thumb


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
