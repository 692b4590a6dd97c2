"""Hashes passwords off the event loop, and slows down whoever guesses at them."""

from __future__ import annotations

import asyncio
import hashlib
import hmac
import os
import re
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from weakref import WeakValueDictionary

from .. import limits

#: scrypt's n, r and p: the lightest in memory but one of OWASP's equal choices, at 16 MB.
_COST = (2**14, 8, 5)


def _step_back() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process.
        os.nice(10)


#: One hash at a time leaves a core to the games, however many log in at once.
_hasher = ThreadPoolExecutor(1, initializer=_step_back)


def is_a_hash(text: str) -> bool:
    cost = re.escape("$".join(map(str, _COST)))
    return bool(re.fullmatch(rf"{cost}\$[0-9a-f]{{32}}\$[0-9a-f]{{64}}", text))


async def hashed(password: str, like: str = "") -> str:
    """Return `n$r$p$salt$hash`, with a new salt or else with the cost and salt of `like`."""
    n, r, p, salt = like.split("$")[:4] if like else (*map(str, _COST), os.urandom(16).hex())
    secret = unicodedata.normalize("NFKC", password).encode(errors="replace")

    def work() -> bytes:
        return hashlib.scrypt(secret, salt=salt.encode(), n=int(n), r=int(r), p=int(p), dklen=32)

    digest = await asyncio.get_running_loop().run_in_executor(_hasher, work)
    return "$".join((n, r, p, salt, digest.hex()))


class Guesses:
    """A try is never refused, only kept waiting, so that nobody can lock a member out.

    Wrong ones drain a bucket for the name and one for the address. A name has no queue, since a
    guesser could make it as long as they liked. An address's queue is no longer than the limit on
    pending connections.
    """

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._of_member = lru_cache(limits.MEMBERS)(
            lambda _: limits.TokenBucket(limits.GUESSES_A_NAME)
        )
        self._of_address = lru_cache(4096)(lambda _: limits.TokenBucket(limits.GUESSES_AN_ADDRESS))

    async def is_right(self, password: str, stored: str, member: str, address: str) -> bool:
        of_the_name, of_the_address = self._of_member(member), self._of_address(address)
        if not of_the_name.left:
            await asyncio.sleep(1 / limits.GUESSES_A_NAME[0])
        async with self._queues.setdefault(address, asyncio.Lock()):
            if not of_the_address.left:
                await asyncio.sleep(1 / limits.GUESSES_AN_ADDRESS[0])
            is_right = False
            try:
                is_right = hmac.compare_digest(await hashed(password, stored), stored)
            finally:
                if not is_right:  # Hanging up before the answer costs as much as a wrong guess.
                    of_the_name.take()
                    of_the_address.take()
        return is_right
