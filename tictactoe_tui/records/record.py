"""Holds a match with its tags, and writes it as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, pairwise

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game, Node
from tictactoe_tui.match import Match
from tictactoe_tui.match.actions import NextGame

from .source import SIZE_LIMIT, within_limit
from .tags import ENDED, FORMAT, FORMAT_2_TAGS, LINE_END, UNAIDED, result_tag, tags_of

_LINE_WIDTH = 79


@dataclass(frozen=True)
class Record:
    """A match, with all else that its file says."""

    match: Match
    #: The match does not account for these tags. They are written back as they came.
    tags: Mapping[str, str] = field(default_factory=dict)
    #: A game that was played on from a finished one left it at this ply, and is not tallied.
    branch: int | None = None
    #: In a game between terminals, the server knows X and O by these ids.
    members: tuple[str, str] | None = None

    @staticmethod
    def new(match: Match) -> Record:
        return Record(match, {"Date": date.today().isoformat()})

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def is_resumable(self) -> bool:
        """Tell whether play can go on here. A game between terminals goes on only at its host."""
        return bool(self.match.mover) and not self.members

    @property
    def awaits_next_game(self) -> bool:
        """Tell whether this game is over, and its series goes on at this keyboard."""
        return self.match.awaits_next_game and not self.members

    def next_game(self) -> Record:
        return self.followed_by(self.match.apply(Player.X, NextGame(), 0))

    def followed_by(self, match: Match) -> Record:
        """Return the record of the next game. One that begins where a branch did is a branch."""
        return replace(Record.new(match), branch=self.branch if match.opening else None)

    @property
    def is_unaided(self) -> bool:
        return self.tags.get(UNAIDED) == "yes"

    def aided(self) -> Record:
        return replace(self, tags={k: value for k, value in self.tags.items() if k != UNAIDED})

    def name(self, player: Player) -> str:
        return self.match.seat(player).name

    def with_match(self, match: Match) -> Record:
        """Return this record with `match`. A result that was only stated is dropped at a move."""
        tags = dict(self.tags)
        if match.game.moves != self.game.moves or match.result != self.match.result:
            tags.pop("Result", None)
        if self.match.result and not match.result:
            tags.pop(ENDED, None)
        return replace(self, match=match, tags=tags)

    def played_on(self, game: Game) -> Record:
        """Start a new game between the same players, from where `game` stands in this one."""
        x, o = (seat._replace(is_even=False) for seat in (self.match.x, self.match.o))
        record = Record.new(Match.start(game.with_main_line(game).cut(), x, o).from_here())
        is_branch = self.match.result or self.branch is not None
        return replace(record, branch=game.ply if is_branch else None)

    def encoded(self) -> bytes:
        """Return the bytes to write, or raise `OSError` if they are too many to be read again."""
        return within_limit(str(self).encode(errors="replace"))

    def __str__(self) -> str:
        """Write the record. Near the size limit, move numbers and needless spaces are left out."""
        if not self.game.is_on_main_line:
            return str(self.with_match(replace(self.match, game=self.game.main_line())))
        header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in self._all_tags())
        text = f"{header}\n{_wrapped(_words(self.game, 0, self.game.ply, numbered=True))}"
        if len(text.encode(errors="replace")) > SIZE_LIMIT:
            text = f"{header}\n{_packed(_words(self.game, 0, self.game.ply, numbered=False))}"
        # A file with a NUL in it would not be read back as text.
        return text.replace("\0", "?")

    def _all_tags(self) -> list[tuple[str, str]]:
        game, own, kept = self.game, tags_of(self.match), self.tags
        if self.branch is not None:
            own["Branch"] = str(self.branch)
        if self.members:
            own["Remote"] = " ".join(self.members)
        # These meant nothing in the Format 1 file that they came from, and must not start to.
        kept = {f"Old{n}" if n.lower() in FORMAT_2_TAGS else n: v for n, v in kept.items()}
        claimed = kept.pop("Result", "*")
        tags = {"Format": str(FORMAT), "Variant": game.state.variant}
        if game.state.tiebreak:
            tags["Tiebreak"] = game.state.tiebreak
        if "Date" in kept:
            tags["Date"] = kept["Date"]
        tags |= {"X": own["X"], "O": own["O"]} | kept | own
        tags["Result"] = result_tag(self.match.result) if self.match.result else claimed
        if game.undone:
            tags["Undone"] = " ".join(_words(game, game.ply + 1, len(game.line), numbered=False))
        return list(tags.items())


def _wrapped(words: Iterable[str]) -> str:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _LINE_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "".join(f"{line}\n" for line in lines)


def _packed(words: Iterable[str]) -> str:
    """Join words with a space only where one move's digits would run into the next's."""
    pairs = pairwise(chain(["{}"], words))
    return "".join(f" {b}" if a[-1].isdigit() and b[0].isdigit() else b for a, b in pairs) + "\n"


def _words(game: Game, first: int, last: int, numbered: bool) -> Iterator[str]:
    """Spell positions `first` to `last` of the main line, each with its variations."""
    numbers = (0, *game.numbers)
    for ply in range(first, last + 1):
        if ply:
            yield from _move_with_variations(game.nodes[ply - 1], numbers[ply], numbered)
        else:
            yield from _move_with_comment(game.nodes[0], 0, numbered)


def _move_with_variations(parent: Node, number: int, numbered: bool) -> Iterator[str]:
    """Spell the main move from `parent` as move `number`, and each other as a whole variation."""
    main, *others = parent.children
    yield from _move_with_comment(main, number, numbered)
    for node in others:
        words, later = list(_move_with_comment(node, number, numbered)), number
        while node.children:
            parent, node = node, node.children[0]
            later += bool(node.move and node.move.is_turn)
            words += _move_with_variations(parent, later, numbered)
        words[0] = f"({words[0]}"
        words[-1] += ")"
        yield from words


def _move_with_comment(node: Node, number: int, numbered: bool) -> Iterator[str]:
    if node.move:
        is_new_turn = numbered and node.move.is_turn
        yield f"{number}. {node.move}{node.sign}" if is_new_turn else f"{node.move}{node.sign}"
    if node.comment:
        yield "{" + node.comment.replace("}", "}}") + "}"


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", LINE_END.sub(" ", value))
