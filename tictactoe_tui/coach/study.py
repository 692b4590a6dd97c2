"""A study in progress: a tree of variations, a place in it, and the lines on offer there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.quantum.book import BOOK_MARKS
from tictactoe_tui.engines.super.book import look_up
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.history import SIGNS, Game, Node
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.match import Match
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import UNAIDED

from .hints import evaluation_text

_OF_THE_GAME = ("Result", "Termination", UNAIDED)
_NEXT_SIGN = dict(zip(("", *SIGNS), (*SIGNS, ""), strict=True))


class Line(NamedTuple):
    moves: tuple[Move, ...]
    #: As X sees it. Empty until the engine has looked.
    value: str = ""
    is_book: bool = False


class Study:
    """The methods that return a bool say whether there was anything to do."""

    def __init__(self, record: Record, moves: Sequence[Move] | None = None) -> None:
        """It opens after `moves`, or else where the record's game stands."""
        self._source = record
        self.game = record.game if moves is None else record.game.at(0).along(moves)
        self._kept = self.game.nodes[0]
        self._verdicts: dict[State, Sequence[Verdict]] = {}
        #: The rest of the line being stepped through, which the engine's second thoughts leave be.
        self._following: tuple[Move, ...] = ()
        self._picked: Move | None = None

    # Walking

    def play(self, move: Move) -> None:
        self._go(self.game.branch(move))

    def go_to(self, moves: Sequence[Move]) -> None:
        self._go(self.game.at(0).along(moves))

    def go_to_ply(self, ply: int) -> bool:
        before = self.game.ply
        if (game := self.game.at(ply)).ply != before:
            self._go(game)
        return game.ply != before

    @property
    def depth(self) -> int:
        """How many times the way here turned off a main line."""
        return len(self._turnings())

    def switch(self, step: int) -> bool:
        """To another of the moves tried at the latest fork, or else at the one just ahead."""
        game = self.game
        plies = (*range(game.ply - 1, -1, -1), game.ply)
        fork = next((ply for ply in plies if len(game.nodes[ply].children) > 1), None)
        if fork is None:
            return False
        tried = [child.move for child in game.nodes[fork].children if child.move]
        self._go(game.at(fork).branch(tried[(tried.index(game.line[fork]) + step) % len(tried)]))
        return True

    def to_main_line(self) -> bool:
        """To the position where this line left it."""
        if turnings := self._turnings():
            self._go(self.game.main_line().at(turnings[0]))
        return bool(turnings)

    def _turnings(self) -> list[int]:
        nodes, moves = self.game.nodes, self.game.moves
        return [ply for ply, move in enumerate(moves) if nodes[ply].children[0].move != move]

    def _go(self, game: Game) -> None:
        self.game, self._following, self._picked = game, (), None

    # Editing

    def promote(self) -> bool:
        """Make this variation the main line of the one that it branches from."""
        if not (turnings := self._turnings()):
            return False
        game, fork = self.game, self.game.at(turnings[-1])
        children = sorted(fork.node.children, key=lambda child: child.move != fork.undone[0])
        self.game = fork.continued(children).along(fork.undone).at(game.ply)
        return True

    def delete(self) -> None:
        """The last move, and all that follows it."""
        before, move = self.game.at(self.game.ply - 1), self.game.last_move
        self._go(before.continued(child for child in before.node.children if child.move != move))

    def comment(self, text: str) -> None:
        self.game = self.game.commented(" ".join(text.split()))

    def next_sign(self) -> None:
        self.game = self.game.signed(_NEXT_SIGN[self.game.node.sign])

    # The engine's lines

    def take(self, state: State, verdicts: Sequence[Verdict]) -> None:
        self._verdicts[state] = verdicts

    @property
    def is_exact_opening(self) -> bool:
        """In Quantum the book has every move, so it is the engine's list that is the book."""
        state = self.game.state
        return isinstance(state, QuantumState) and state.next_number <= BOOK_MARKS

    @property
    def lines(self) -> list[Line]:
        """The one being followed, then the book's, then the engine's from best to worst."""
        state = self.game.state
        book = look_up(state) if isinstance(state, SuperState) and not state.outcome else {}
        seen = {verdict.move: verdict for verdict in self._verdicts.get(state, ())}
        lines = []
        for move in dict.fromkeys((*self._following[:1], *book, *seen)):
            verdict = seen.get(move)
            moves = (verdict and verdict.line) or (move,)
            if self._following[:1] == (move,):
                moves = self._following
            if move in book:
                verdict = Verdict(move, book[move], False)
            value = evaluation_text(verdict, state.turn, name_the_side=False) if verdict else ""
            lines.append(Line(moves, value, move in book))
        return lines

    @property
    def picked(self) -> int:
        """A place in `lines`. It keeps to its move when a longer look changes the order."""
        return next((n for n, line in enumerate(self.lines) if line.moves[0] == self._picked), 0)

    def pick(self, place: int) -> None:
        if lines := self.lines:
            self._picked = lines[place % len(lines)].moves[0]

    def follow(self) -> bool:
        """Play one move of the picked line."""
        if not (lines := self.lines):
            return False
        moves = lines[self.picked].moves
        self.play(moves[0])
        self._following = moves[1:]
        return True

    # Keeping

    @property
    def is_unsaved(self) -> bool:
        return self.game.nodes[0] != self._kept

    def mark_kept(self) -> None:
        self._kept = self.game.nodes[0]

    @property
    def record(self) -> Record:
        """The whole tree. A game's result and clock hold only while it is still the main line."""
        source, main = self._source, self.game.main_line()
        if main.moves == source.game.moves:
            return replace(source, match=replace(source.match, game=main), members=None)
        tags = {name: value for name, value in source.tags.items() if name not in _OF_THE_GAME}
        return Record(Match.start(main, source.match.x, source.match.o), tags)


def size_of(node: Node) -> int:
    """In moves, with its own."""
    return 1 + sum(map(size_of, node.children))
