"""Chooses among the ways in which a list of moves can be read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from tictactoe_tui.games.history import Game
from tictactoe_tui.text import listed, quoted

from .movetext import Played, play_tokens, variant_of
from .notations import Notation, candidates
from .source import Unreadable
from .tokens import Token, plain, tokens_in

#: Two digits with a sign between them mean different things in different notations.
_AMBIGUOUS = "[1-9][-.,][1-9]"
_EXAMPLES = {"super": "53 38", "quantum": "1-9 2-5"}


class Attempt:
    """An attempt reads the moves in one way. With no `notation`, it uses our own."""

    def __init__(
        self,
        text: str,
        line: int,
        variant: str | None,
        start: Callable[[str], Game],
        notation: Notation | None = None,
    ) -> None:
        self._text, self._line, self.variant, self.notation = text, line, variant, notation
        self.played: Played | None = None
        self.error: Unreadable | None = None
        #: This counts the words that had the shape of a move, up to the first fault.
        self.moves_seen = 0
        try:
            self.variant = variant or variant_of(self.tokens())
            # If the tags do not suit our own reading, that is the fault to report.
            self.moves_seen = 0 if notation else len(text)
            game, self.moves_seen = start(self.variant), 0
            self.played = play_tokens(game, self._counted_tokens())
        except Unreadable as error:
            self.error = error

    def tokens(self) -> Iterator[Token]:
        return tokens_in(self._text, self._line, self.notation.spelling if self.notation else None)

    def _counted_tokens(self) -> Iterator[Token]:
        for token in self.tokens():
            if self.notation:
                self.moves_seen += bool(token.written)
            elif token.kind == "word":
                self.moves_seen += bool(re.fullmatch("[1-9](-?[1-9])?", token.text))
            yield token

    @property
    def rank(self) -> tuple[bool, bool, int]:
        if not self.played:
            return False, False, self.moves_seen
        opening = plain(self._text[:200])
        is_typical = self.notation and re.match(self.notation.typical_opening, opening)
        return True, not self.played.misnumbered, bool(is_typical)


def best_reading(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> tuple[Played, Attempt, list[str]]:
    """Return the moves, how they were read and notes on any doubt, or raise `Unreadable`."""
    ours = Attempt(text, line, variant, start)
    attempts = [ours]
    if not ours.played or (not variant and re.search(_AMBIGUOUS, plain(text))):
        attempts += _foreign_attempts(text, line, variant, start)
    best = max(attempts, key=lambda attempt: attempt.rank)
    name, notation = str(best.variant).capitalize(), best.notation
    if not best.played:
        guess = f" (read as {name})" if best.variant and not variant else ""
        if notation and notation.description:
            example = _EXAMPLES[notation.variant]
            guess = f" (read as {name}, in {notation.description}; we write moves like {example})"
        raise Unreadable(f"{best.error}{guess}") from best.error
    notes = [best.played.misnumbered] if best.played.misnumbered else []
    others = {
        str(attempt.variant): _described(attempt.played.game)
        for attempt in reversed(attempts)
        if attempt.played and not attempt.played.misnumbered and attempt.variant != best.variant
    }
    if others:
        flags = listed([f"--variant {other}" for other in others], "or")
        notes.append(
            f"read as {_described(best.played.game)}, but it is also {listed([*others.values()])}: "
            f"for that, use {flags}, or a Variant tag"
        )
    elif notation and notation.description and (notation.has_letters or not variant):
        move = next(token for token in best.tokens() if token.written)
        reading = f"{quoted(move.written)} was read as {name} {move.text}"
        notes.append(f"{reading}, in {notation.description}")
    return best.played, best, notes


def _foreign_attempts(
    text: str, line: int, variant: str | None, start: Callable[[str], Game]
) -> Iterator[Attempt]:
    for notation, moves in candidates(text):
        if variant in (None, notation.variant):
            attempt = Attempt(moves, line, notation.variant, start, notation)
            if attempt.moves_seen:
                yield attempt


def _described(game: Game) -> str:
    opening = " ".join(map(str, game.moves[:3])) + ("..." if game.ply > 3 else "")
    return f"{game.state.variant.capitalize()} ({opening})"
