"""Challenges: to anyone, to one member, or to whoever has a private invite."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tictactoe_tui.match import Refused, Terms

from .. import codes, limits
from .database import Database


class Posted(NamedTuple):
    id: str
    poster: str
    terms: Terms
    #: The only member who may take it, or the code of its private invite. With neither, it is open.
    opponent: str
    code: str
    posted_at: float

    @property
    def is_open(self) -> bool:
        return not (self.opponent or self.code)


class Challenges:
    """An open challenge lasts while its poster is here. The others are stored, and wait."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_id = {
            id: Posted(id, poster, Terms.from_stored(json.loads(terms)), *rest)
            for id, poster, terms, *rest in database.rows("SELECT * FROM challenges")
        }

    def __iter__(self) -> Iterator[Posted]:
        return iter(self._by_id.values())

    def get(self, id: str) -> Posted | None:
        return self._by_id.get(id)

    def with_code(self, code: str) -> Posted | None:
        return next((c for c in self if c.code and codes.is_same(code, c.code)), None)

    def post(self, poster: str, terms: Terms, opponent: str, is_private: bool) -> None:
        """Post a challenge, in place of any of theirs to the same people. Raises `Refused`."""
        code = codes.new_code() if is_private else ""
        new = Posted(secrets.token_hex(4), poster, terms, opponent, code, time.time())

        def is_replaced(old: Posted) -> bool:
            return (old.poster, old.opponent, old.code) == (poster, opponent, code)

        others = [old for old in self if not is_replaced(old)]
        if sum(old.poster == poster for old in others) >= limits.CHALLENGES_A_MEMBER:
            raise Refused(
                f"you have {limits.CHALLENGES_A_MEMBER} challenges out: withdraw one first"
            )
        if opponent and sum(old.opponent == opponent for old in others) >= limits.CHALLENGES_TO_ONE:
            raise Refused("they have too many challenges to answer: try again later")
        if not new.is_open:
            row = new.id, poster, json.dumps(terms.stored()), *new[3:]
            self._database.change("INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?)", *row)
        self.remove(is_replaced)
        self._by_id[new.id] = new

    def address_to(self, challenge: Posted, opponent: str) -> None:
        """Spend the challenge's private invite on `opponent`. Raises `Refused`."""
        statement = "UPDATE challenges SET opponent = ?, code = '' WHERE id = ?"
        self._database.change(statement, opponent, challenge.id)
        self._by_id[challenge.id] = challenge._replace(opponent=opponent, code="")

    def remove(self, is_gone: Callable[[Posted], bool]) -> None:
        for challenge in [*filter(is_gone, self)]:
            del self._by_id[challenge.id]
            if not challenge.is_open:
                with suppress(Refused):
                    self._database.change("DELETE FROM challenges WHERE id = ?", challenge.id)

    def expire(self) -> None:
        self.remove(lambda old: time.time() - old.posted_at > limits.CHALLENGE_SECONDS)
