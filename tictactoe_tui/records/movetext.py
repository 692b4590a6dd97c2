"""Plays a list of moves, and holds its numbers, players and result to the game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.history import SIGNS, Game, Node
from tictactoe_tui.text import listed, quoted

from .source import Unreadable
from .tokens import Token, refusal, stray, value_of

#: How deep variations nest. No game has so many moves, so every tree can be written within it.
MAX_DEPTH = 100

#: What a variant's opening move looks like.
_OPENINGS = {"super": "[0-9]{2}", "quantum": "[0-9]-[0-9]", "classic": "[0-9]"}
_HOW_A_GAME_OPENS = "a game opens like 53 (Super), 1-9 (Quantum) or 5 (Classic)"
#: PGN numbers these signs.
_NUMBERED_SIGNS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_SECOND_GAME = "a second game starts here, so there are two: a record holds one game"


class Played(NamedTuple):
    game: Game
    #: A decided result that stood among the moves.
    result: Token | None
    #: A note on the first move number that is out of step, if any is.
    misnumbered: str


def variant_of(tokens: Iterator[Token]) -> str:
    if not (opening := next((token for token in tokens if token.kind == "word"), None)):
        raise Unreadable(f"there is no game in it: {_HOW_A_GAME_OPENS}")
    for variant, shape in _OPENINGS.items():
        if re.fullmatch(shape, opening.text):
            return variant
    raise refusal(opening.line, f"move 1, {quoted(opening.text)}: {_HOW_A_GAME_OPENS}")


@dataclass(eq=False)
class _Draft:
    """A node that can still grow, so that reading a move rebuilds nothing."""

    node: Node
    parent: _Draft | None = None
    number: int = 0
    #: Of the least nested line that plays it. A variation may repeat a move of another line.
    depth: int = MAX_DEPTH
    remarks: list[str] = field(default_factory=list)
    children: dict[Move, _Draft] = field(default_factory=dict)

    def after(self, move: Move, depth: int) -> _Draft:
        if move not in self.children:
            known = next((child for child in self.node.children if child.move == move), None)
            node = known or Node(self.node.state.play(move), move)
            self.children[move] = _Draft(node, self, self.number + move.is_turn)
        child = self.children[move]
        child.depth = min(child.depth, depth)
        return child

    def annotate(self, written: str) -> None:
        """Grade the move. A sign that is not one of our grades is kept as a comment."""
        sign = _NUMBERED_SIGNS.get(written, written)
        if (grade := "!" if sign == "!!" else sign) in SIGNS:
            self.node = self.node._replace(sign=grade)
        if sign not in SIGNS:
            self.remarks.append(sign)

    def finished(self) -> Node:
        drafts = sorted(self.children.values(), key=lambda draft: draft.depth)
        others = [child for child in self.node.children if child.move not in self.children]
        return self.node._replace(
            comment=" ".join(filter(None, [self.node.comment, *self.remarks])),
            children=(*(draft.finished() for draft in drafts), *others),
        )


@dataclass
class _Numbering:
    """Tells move numbers from moves. People count turns, pairs of turns or plies."""

    last: int = 0
    note: str = ""

    def check(self, token: Token, before: _Draft, ply: int | None) -> None:
        """`ply` is that of the move, or None in a variation."""
        stated, turn = value_of(token.number), _turn_of(token, before)
        may_repeat = ply is None or ".." in token.number or token.text.startswith("@")
        counts = (turn, (turn + 1) // 2, ply, self.last + 1)
        if stated not in counts or not (may_repeat or stated > self.last):
            if stated == 1 and self.last > 1 and ply:
                raise refusal(token.line, _SECOND_GAME)
            if not self.last and str(stated) in map(str, before.node.state.legal_moves()):
                raise stray(token.line, token.number)
            why = f"{quoted(token.number)} was read as a move number, though this is move {turn}"
            self.note = self.note or str(refusal(token.line, why))
        if ply:
            self.last = stated


def play_tokens(game: Game, tokens: Iterator[Token]) -> Played:
    """`game` after the main line of `tokens`, with their variations, signs and comments."""
    here = root = _Draft(game.node, number=(0, *game.numbers)[game.ply])
    #: For each open variation: its bracket, and the move that it is an alternative to.
    opened: list[tuple[Token, _Draft]] = []
    played: list[Move] = []
    #: Comments before the first move of a variation, which go with that move.
    early: list[str] = []
    has_move = has_ended = False
    numbering, result = _Numbering(), None
    for token in tokens:
        if token.kind == "result":
            if not opened:
                has_ended = has_move
                if token.text != "*":
                    if result and result.text != token.text:
                        raise refusal(token.line, "a second result disagrees with the first")
                    result = token
        elif token.kind == "comment":
            (early if opened and not has_move else here.remarks).append(token.text)
        elif token.text == "(":
            if not (has_move and here.parent):
                raise refusal(token.line, "a variation in ( ) goes after the move that it replaces")
            if len(opened) == MAX_DEPTH:
                raise refusal(token.line, f"variations nest {MAX_DEPTH} deep at most")
            opened.append((token, here))
            here, has_move = here.parent, False
        elif token.text == ")":
            if not opened:
                raise refusal(token.line, "a ) closes no variation")
            if not has_move:
                raise refusal(token.line, "a variation in ( ) has no move in it")
            here = opened.pop()[1]
        elif token.kind == "annotation":
            if not has_move or re.match("[!?]{3}", token.text):
                why = f"a grade goes after a move, and is {listed([*SIGNS], 'or')}"
                raise refusal(token.line, f"{quoted(token.text)}: {why}")
            here.annotate(token.text)
        else:
            if has_ended and not opened and not token.text.startswith("["):
                raise refusal(token.line, _SECOND_GAME)
            if token.number:
                numbering.check(token, here, None if opened else game.ply + len(played) + 1)
            move = _move_in(token, here)
            here, has_move = here.after(move, len(opened)), True
            here.remarks += early
            early.clear()
            if not opened:
                played.append(move)
    if opened:
        raise refusal(opened[-1][0].line, "a variation opens with ( and is never closed with )")
    node = root.finished()
    game = game.cut().commented(node.comment).continued(node.children).at(game.ply + len(played))
    return Played(game, result, numbering.note)


def _turn_of(token: Token, before: _Draft) -> int:
    return max(before.number + (not token.text.startswith("@")), 1)


def _move_in(token: Token, before: _Draft) -> Move:
    if token.text.startswith("["):
        raise refusal(token.line, "a tag below the moves: a file holds one game, tags first")
    state, turn = before.node.state, _turn_of(token, before)
    try:
        move = state.parse_move(token.text)
        if token.label and token.label.upper().rstrip(":>") not in (
            state.turn.value,
            f"{state.turn}{turn}",
        ):
            raise IllegalMove(
                f"it is marked {quoted(token.label)}, but this is {state.turn}'s move"
            )
    except IllegalMove as error:
        written = quoted(token.written or token.text)
        raise refusal(token.line, f"move {turn}, {written}: {error}") from error
    return move
