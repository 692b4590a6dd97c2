"""How two Quantum moves differ, where the rules show a win or a loss within two turns."""

from collections.abc import Iterator

from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.quantum import (
    boxes_needed,
    boxes_of,
    cannot_be_stopped,
    is_won_by,
    marked,
    sure_boxes,
)
from tictactoe_tui.text import listed
from tictactoe_tui.words.wording import boxes_named

from .kinds import Kind
from .quantum_marks import Loop, QuantumOption, Wins, line_name, loop_threatened, loop_to_close
from .quantum_rules_of_thumb import good_loop, rules_of_thumb
from .reason import Outlook, Reason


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
