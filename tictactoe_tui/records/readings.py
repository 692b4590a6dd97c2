"""Chooses among the ways in which a list of moves can be read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tictactoe_tui.games.history import Game
from tictactoe_tui.text import listed

from .movetext import Played, play_tokens, variant_of
from .source import Unreadable
from .tokens import Spelling, Token, plain, tokens_in

#: Two digits with a sign between them mean different things in different notations.
_IN_DOUBT = "[1-9][-.,][1-9]"


@dataclass
class Attempt:
    """One way to read the moves. With no `spelling`, it is our own notation."""

    text: str
    variant: str | None
    spelling: Spelling | None = None
    is_sure: bool = False
    played: Played | None = None
    error: Unreadable | None = None
    #: How far it got, in moves that it knew the shape of.
    reach: int = 0

    def make(self, start: Callable[[str], Game], line: int) -> Attempt:
        try:
            self.variant = self.variant or variant_of(tokens_in(self.text, line))
            # If the tags do not suit our own reading, that is the fault to report.
            self.reach = 0 if self.spelling else len(self.text)
            game, self.reach = start(self.variant), 0
            self.played = play_tokens(game, self._counted(line))
        except Unreadable as error:
            self.error = error
        return self

    def _counted(self, line: int) -> Iterator[Token]:
        for token in tokens_in(self.text, line, self.spelling):
            if self.spelling:
                self.reach += bool(token.written)
            elif token.kind == "word":
                self.reach += bool(re.fullmatch("[1-9](-?[1-9])?", token.text))
            yield token

    @property
    def rank(self) -> tuple[bool, bool, int]:
        if self.played:
            return True, not self.played.misnumbered, self.is_sure
        return False, False, self.reach


def best_reading(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> tuple[Played, Attempt, list[str]]:
    """The moves, how they were read, and notes on any doubt. Raises `Unreadable`."""
    ours = Attempt(text, variant).make(start, line)
    attempts = [ours]
    if not ours.played or (not variant and re.search(_IN_DOUBT, plain(text))):
        attempts += _foreign(text, line, variant, start)
    best = max(attempts, key=lambda attempt: attempt.rank)
    if not best.played:
        guess = f" (read as {best.variant.capitalize()})" if best.variant and not variant else ""
        raise Unreadable(f"{best.error}{guess}") from best.error
    notes = [best.played.misnumbered] if best.played.misnumbered else []
    rivals = {
        str(attempt.variant): _named(attempt.played.game)
        for attempt in reversed(attempts)
        if attempt.played and not attempt.played.misnumbered and attempt.variant != best.variant
    }
    if rivals:
        flags = listed([f"--variant {name}" for name in rivals], "or")
        notes.append(
            f"read as {_named(best.played.game)}, but it is also {listed([*rivals.values()])}: "
            f"for that, use {flags}, or a Variant tag"
        )
    return best.played, best, notes


def _foreign(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> Iterator[Attempt]:
    from .notations import candidates

    for notation, moves in candidates(text):
        if variant in (None, notation.variant):
            is_sure = bool(re.match(notation.sure_sign, plain(text[:200])))
            attempt = Attempt(moves, notation.variant, notation.spelling, is_sure).make(start, line)
            if attempt.reach:
                yield attempt


def _named(game: Game) -> str:
    opening = " ".join(map(str, game.moves[:3])) + ("..." if game.ply > 3 else "")
    return f"{game.state.variant.capitalize()} ({opening})"
