"""A game's history for every variant: a tree of moves, and a place in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from .core import Move, State
from .variants import new_game

#: The grades that a move can be given, from good to worst.
SIGNS = ("!", "?!", "?", "??")


class Node(NamedTuple):
    """A position, the move that led to it, and what has been tried from it."""

    state: State
    move: Move | None = None
    comment: str = ""
    #: The main continuation first, and then the variations.
    children: tuple[Node, ...] = ()
    #: One of `SIGNS`, if the move has been given a grade.
    sign: str = ""

    @property
    def size(self) -> int:
        """How many nodes the tree has from here on, this one included."""
        return 1 + sum(child.size for child in self.children)


@dataclass(frozen=True)
class Game:
    """A line through the tree, and a place on it. Redo replays the moves past `ply`."""

    #: From the root to a leaf. Each is a child of the one before.
    nodes: tuple[Node, ...]
    ply: int = 0

    @staticmethod
    def start(variant: str, tiebreak: str | None = None, moves: Iterable[str] = ()) -> Game:
        root = Node(new_game(variant, tiebreak))
        nodes = [root]
        for text in moves:
            move = nodes[-1].state.parse_move(text)
            nodes.append(Node(nodes[-1].state.play(move), move))
        return Game((root,)).followed_by(nodes[1:])

    @property
    def node(self) -> Node:
        return self.nodes[self.ply]

    @property
    def state(self) -> State:
        return self.node.state

    @cached_property
    def states(self) -> tuple[State, ...]:
        return tuple(node.state for node in self.nodes)

    @cached_property
    def line(self) -> tuple[Move, ...]:
        return tuple(node.move for node in self.nodes if node.move)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.line[: self.ply]

    @property
    def undone(self) -> tuple[Move, ...]:
        return self.line[self.ply :]

    @property
    def last_move(self) -> Move | None:
        return self.node.move

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """The number of each move of the line. A collapse shares that of the mark before it."""
        return tuple(accumulate(int(move.is_turn) for move in self.line))

    @property
    def comments(self) -> dict[int, str]:
        """The comments on the line, by the number of plies before them."""
        return {ply: node.comment for ply, node in enumerate(self.nodes) if node.comment}

    @property
    def is_on_main_line(self) -> bool:
        """Whether the whole line is the main one, the moves past `ply` included."""
        return all(parent.children[0].move == node.move for parent, node in pairwise(self.nodes))

    def at(self, ply: int) -> Game:
        """The same line seen at `ply`, or at the nearer end if that is out of range."""
        return Game(self.nodes, max(0, min(ply, len(self.nodes) - 1)))

    def play(self, move: Move) -> Game:
        """The game after `move`, which replaces whatever followed this position."""
        return self.followed_by([self._child(move) or Node(self.state.play(move), move)])

    def branch(self, move: Move) -> Game:
        """The game after `move`, with whatever else followed this position kept beside it."""
        game, child = self, self._child(move)
        if not child:
            child = Node(self.state.play(move), move)
            game = self._with(self.node._replace(children=(*self.node.children, child)))
        return Game((*game.nodes[: self.ply + 1], *_main_line(child)), self.ply + 1)

    def followed_by(self, nodes: Sequence[Node]) -> Game:
        """The game at the last of `nodes`, a line that replaces whatever followed here."""
        children: tuple[Node, ...] = ()
        for node in reversed(nodes):
            children = (node._replace(children=children),)
        return self._with(self.node._replace(children=children)).at(self.ply + len(nodes))

    def cut(self) -> Game:
        """The game as it stands, with nothing to redo."""
        return self.followed_by(())

    def commented(self, comment: str) -> Game:
        return self._with(self.node._replace(comment=comment))

    def signed(self, sign: str) -> Game:
        return self._with(self.node._replace(sign=sign))

    def continued(self, children: Iterable[Node]) -> Game:
        """The same position, with `children` as all that has been tried from it."""
        return self._with(self.node._replace(children=tuple(children)))

    def along(self, moves: Iterable[Move]) -> Game:
        """The game after `moves`, each kept beside whatever else was tried."""
        game = self
        for move in moves:
            game = game.branch(move)
        return game

    def main_line(self) -> Game:
        """The same tree, at the end of its main line."""
        nodes = _main_line(self.nodes[0])
        return Game(nodes, len(nodes) - 1)

    @property
    def forks_taken(self) -> list[int]:
        """The plies at which the way to this position turned into a variation."""
        moves = enumerate(self.moves)
        return [ply for ply, move in moves if self.nodes[ply].children[0].move != move]

    def promoted(self) -> Game:
        """The game with this variation as the main line of the line that it branches from."""
        fork = self.at(self.forks_taken[-1])
        return fork._led_by(self.nodes[fork.ply + 1]).along(fork.undone).at(self.ply)

    def without_last_move(self) -> Game:
        """The position before, with the last move and all that follows it gone from the tree."""
        before = self.at(self.ply - 1)
        return before.continued(n for n in before.node.children if n.move != self.last_move)

    def with_main_line(self, other: Game) -> Game:
        """This tree at the position of `other`, whose moves become its main line."""
        game = self.at(0)
        for node, move in zip(other.nodes[1:], other.moves, strict=False):
            game = game._led_by(game._child(move) or node).branch(move)
        return game

    def _led_by(self, first: Node) -> Game:
        return self.continued((first, *(n for n in self.node.children if n.move != first.move)))

    def _child(self, move: Move) -> Node | None:
        return next((child for child in self.node.children if child.move == move), None)

    def _with(self, node: Node) -> Game:
        """Put `node` in place of the present one, and rebuild its ancestors to hold it."""
        nodes = [node]
        for parent in reversed(self.nodes[: self.ply]):
            new = nodes[-1]
            children = tuple(new if old.move == new.move else old for old in parent.children)
            nodes.append(parent._replace(children=children))
        ahead = self.nodes[self.ply + 1 :]
        if not (ahead and any(child is ahead[0] for child in node.children)):
            ahead = _main_line(node)[1:]
        return Game((*reversed(nodes), *ahead), self.ply)


def _main_line(node: Node) -> tuple[Node, ...]:
    nodes = [node]
    while nodes[-1].children:
        nodes.append(nodes[-1].children[0])
    return tuple(nodes)
