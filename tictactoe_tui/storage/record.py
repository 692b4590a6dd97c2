"""A game with its tags, and how it is written."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from tictactoe_tui.games import Player, State
from tictactoe_tui.games.history import Game

FORMAT = 1
LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_LINE_WIDTH = 79


class Score(NamedTuple):
    """Games won by whoever is X now, won by whoever is O, and drawn."""

    x: int = 0
    o: int = 0
    drawn: int = 0

    def plus(self, result: str) -> Score:
        return Score(
            self.x + (result == "X"), self.o + (result == "O"), self.drawn + (result == "draw")
        )

    def swapped(self) -> Score:
        return Score(self.o, self.x, self.drawn)


def result_of(state: State) -> str:
    """The value of the Result tag."""
    return str(state.outcome.winner or "draw") if state.outcome else "*"


@dataclass(frozen=True)
class Record:
    game: Game
    #: Every tag that does not follow from the game itself.
    tags: Mapping[str, str] = field(default_factory=dict)
    #: By the number of plies before them.
    comments: Mapping[int, str] = field(default_factory=dict)

    @staticmethod
    def new(game: Game, x: str, o: str, score: Score | None = None) -> Record:
        tags = {"Date": date.today().isoformat(), "X": x, "O": o}
        if score and any(score):
            tags["Score"] = "-".join(map(str, score))
        return Record(game, tags)

    def name(self, player: Player) -> str:
        return name_in(self.tags, player)

    @property
    def stopped(self) -> bool:
        return "Stopped" in self.tags

    @property
    def resumable(self) -> bool:
        return not (self.game.state.outcome or self.stopped)

    @property
    def score(self) -> Score:
        """The running score of a series of rematches, this game included once it is over."""
        earlier = re.fullmatch(r"(\d{1,6})-(\d{1,6})-(\d{1,6})", self.tags.get("Score", ""))
        score = Score(*map(int, earlier.groups())) if earlier else Score()
        return score.plus(result_of(self.game.state))

    def stop(self) -> Record:
        return replace(self, tags={**self.tags, "Stopped": "yes"})

    def with_game(self, game: Game) -> Record:
        """The same record about `game`, less the comments on moves that it no longer has."""
        old = self.game.line
        kept = {ply: text for ply, text in self.comments.items() if game.line[:ply] == old[:ply]}
        return Record(game, self.tags, kept)

    def __str__(self) -> str:
        game = self.game
        tags = {"Format": str(FORMAT), "Variant": game.state.variant}
        if game.state.tiebreak:
            tags["Tiebreak"] = game.state.tiebreak
        tags |= {**self.tags, "Result": result_of(game.state)}
        if game.undone:
            tags["Undone"] = " ".join(self._words(game.ply + 1, len(game.line), numbered=False))
        header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
        lines: list[str] = []
        for word in self._words(0, game.ply, numbered=True):
            if lines and len(lines[-1]) + len(word) < _LINE_WIDTH:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        # A file with a NUL in it would not be read back as text.
        return (header + "\n" + "".join(f"{line}\n" for line in lines)).replace("\0", "?")

    def _words(self, first: int, last: int, numbered: bool) -> list[str]:
        numbers = [0, *self.game.numbers]
        words = []
        for ply in range(first, last + 1):
            if ply:
                new_turn = numbered and numbers[ply] != numbers[ply - 1]
                words.append(f"{numbers[ply]}. " * new_turn + str(self.game.line[ply - 1]))
            if ply in self.comments:
                words.append(f"{{{self.comments[ply]}}}")
        return words


def name_in(tags: Mapping[str, str], player: Player) -> str:
    return tags.get(player.value, "").strip() or f"Player {1 if player is Player.X else 2}"


def _escaped(value: str) -> str:
    return LINE_END.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')


def unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value
