"""The codes that open the door. A code is the SSH user name."""

import hashlib
import hmac
import secrets

#: 32 signs, none of which looks like another.
_SIGNS = "abcdefghjkmnpqrstuvwxyz023456789"
_CODE_SIGNS, _GUEST_SIGNS = 12, 8


def new_code() -> str:
    """60 bits, in groups that are easy to read out."""
    return _grouped(_random(_CODE_SIGNS))


def is_same(given: str, code: str) -> bool:
    return hmac.compare_digest(*(_bare(each).encode(errors="replace") for each in (given, code)))


def personal_code(secret: str, guest: str = "") -> str:
    """A keyless guest's own code. It is signed, so the club need not remember having given it."""
    guest = guest or _random(_GUEST_SIGNS)
    digest = hmac.digest(secret.encode(), guest.encode(errors="replace"), "sha256")
    return _grouped(guest + "".join(_SIGNS[byte % 32] for byte in digest[:_CODE_SIGNS]))


def as_personal(given: str, secret: str) -> str | None:
    """`given` in its proper spelling, if it is a guest's own code."""
    code = personal_code(secret, _bare(given)[:_GUEST_SIGNS])
    return code if is_same(given, code) else None


def member_id(proof: str) -> str:
    """From a key or a personal code. It is safe to show, and to use as a folder's name."""
    return hashlib.sha256(proof.encode()).hexdigest()[:32]


def _random(length: int) -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(length))


def _grouped(signs: str) -> str:
    return "-".join(signs[start : start + 4] for start in range(0, len(signs), 4))


def _bare(code: str) -> str:
    return code.lower().replace("-", "")
