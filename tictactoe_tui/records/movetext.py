"""Plays a list of moves, and checks its move numbers, players and result against the game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.history import SIGNS, Game, Node
from tictactoe_tui.text import listed, quoted

from .source import Unreadable
from .tokens import Token, ambiguous_number, error_at, number_value

#: Variations nest this deep at most. No game has so many moves, so every tree can be written.
MAX_DEPTH = 100

#: The shape of the opening move tells the variant.
_OPENINGS = {"super": "[0-9]{2}", "quantum": "[0-9]-[0-9]", "classic": "[0-9]"}
_HOW_A_GAME_OPENS = "a game opens like 53 (Super), 1-9 (Quantum) or 5 (Classic)"
#: PGN numbers these signs.
_NUMBERED_SIGNS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_SECOND_GAME = "a second game starts here, so there are two: a record holds one game"


class Played(NamedTuple):
    game: Game
    #: This is the decided result that stood among the moves, if one did.
    result: Token | None
    #: This is a note on the first move number that is out of step, if any is.
    misnumbered: str


def variant_of(tokens: Iterator[Token]) -> str:
    if not (opening := next((token for token in tokens if token.kind == "word"), None)):
        raise Unreadable(f"there is no game in it: {_HOW_A_GAME_OPENS}")
    for variant, shape in _OPENINGS.items():
        if re.fullmatch(shape, opening.text):
            return variant
    raise error_at(opening.line, f"move 1, {quoted(opening.text)}: {_HOW_A_GAME_OPENS}")


class _MutableNode:
    """This node can be changed in place, so that reading a move does not rebuild the tree."""

    def __init__(self, node: Node, parent: _MutableNode | None, number: int) -> None:
        self.node, self.parent, self.number = node, parent, number
        #: Several lines may play this move. This is the depth of the least nested one.
        self.depth = MAX_DEPTH
        self.comments: list[str] = []
        self.children: dict[Move, _MutableNode] = {}

    def after(self, move: Move, depth: int) -> _MutableNode:
        if move not in self.children:
            known = next((child for child in self.node.children if child.move == move), None)
            node = known or Node(self.node.state.play(move), move)
            self.children[move] = _MutableNode(node, self, self.number + move.is_turn)
        child = self.children[move]
        child.depth = min(child.depth, depth)
        return child

    def annotate(self, written: str) -> None:
        """Grade the move. A sign that is not one of our grades is kept as a comment."""
        sign = _NUMBERED_SIGNS.get(written, written)
        if (grade := "!" if sign == "!!" else sign) in SIGNS:
            self.node = self.node._replace(sign=grade)
        if sign not in SIGNS:
            self.comments.append(sign)

    def frozen(self) -> Node:
        by_depth = sorted(self.children.values(), key=lambda child: child.depth)
        others = [child for child in self.node.children if child.move not in self.children]
        return self.node._replace(
            comment=" ".join(filter(None, [self.node.comment, *self.comments])),
            children=(*(child.frozen() for child in by_depth), *others),
        )


class _Numbering:
    """Tells move numbers from moves. People count turns, pairs of turns or plies."""

    def __init__(self) -> None:
        self.last, self.note = 0, ""

    def check(self, token: Token, before: _MutableNode, ply: int | None) -> None:
        """Check the number before a move. `ply` is that of the move, or None in a variation."""
        stated, turn = number_value(token.number), _turn_of(token, before)
        may_repeat = ply is None or ".." in token.number or token.text.startswith("@")
        counts = (turn, (turn + 1) // 2, ply, self.last + 1)
        if stated not in counts or not (may_repeat or stated > self.last):
            if stated == 1 and self.last > 1 and ply:
                raise error_at(token.line, _SECOND_GAME)
            if not self.last and str(stated) in map(str, before.node.state.legal_moves()):
                raise ambiguous_number(token.line, token.number)
            why = f"{quoted(token.number)} was read as a move number, though this is move {turn}"
            self.note = self.note or str(error_at(token.line, why))
        if ply:
            self.last = stated


def play_tokens(game: Game, tokens: Iterator[Token]) -> Played:
    """Play the main line of `tokens` on from `game`, with their variations, signs and comments."""
    here = root = _MutableNode(game.node, None, (0, *game.numbers)[game.ply])
    # Each open variation has its bracket here, with the move that it is an alternative to.
    opened: list[tuple[Token, _MutableNode]] = []
    played: list[Move] = []
    # Comments before the first move of a variation wait here, and go with that move.
    leading_comments: list[str] = []
    has_move = has_ended = False
    numbering, result = _Numbering(), None
    for token in tokens:
        if token.kind == "result":
            if not opened:
                has_ended = has_move
                if token.text != "*":
                    if result and result.text != token.text:
                        raise error_at(token.line, "a second result disagrees with the first")
                    result = token
        elif token.kind == "comment":
            (leading_comments if opened and not has_move else here.comments).append(token.text)
        elif token.text == "(":
            if not (has_move and here.parent):
                raise error_at(
                    token.line, "a variation in ( ) goes after the move that it replaces"
                )
            if len(opened) == MAX_DEPTH:
                raise error_at(token.line, f"variations nest {MAX_DEPTH} deep at most")
            opened.append((token, here))
            here, has_move = here.parent, False
        elif token.text == ")":
            if not opened:
                raise error_at(token.line, "a ) closes no variation")
            if not has_move:
                raise error_at(token.line, "a variation in ( ) has no move in it")
            here = opened.pop()[1]
        elif token.kind == "annotation":
            if not has_move or re.match("[!?]{3}", token.text):
                why = f"a grade goes after a move, and is {listed([*SIGNS], 'or')}"
                raise error_at(token.line, f"{quoted(token.text)}: {why}")
            here.annotate(token.text)
        else:
            if has_ended and not opened and not token.text.startswith("["):
                raise error_at(token.line, _SECOND_GAME)
            if token.number:
                numbering.check(token, here, None if opened else game.ply + len(played) + 1)
            move = _move_in(token, here)
            here, has_move = here.after(move, len(opened)), True
            here.comments += leading_comments
            leading_comments.clear()
            if not opened:
                played.append(move)
    if opened:
        raise error_at(opened[-1][0].line, "a variation opens with ( and is never closed with )")
    node = root.frozen()
    game = game.cut().commented(node.comment).continued(node.children).at(game.ply + len(played))
    return Played(game, result, numbering.note)


def _turn_of(token: Token, before: _MutableNode) -> int:
    return max(before.number + (not token.text.startswith("@")), 1)


def _move_in(token: Token, before: _MutableNode) -> Move:
    if token.text.startswith("["):
        raise error_at(token.line, "a tag below the moves: a file holds one game, tags first")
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
        raise error_at(token.line, f"move {turn}, {written}: {error}") from error
    return move
