"""The codes in invites. A code is the SSH user name."""

import hashlib
import hmac
import secrets

#: None of these 32 characters looks like another.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz023456789"
_CODE_LENGTH, _GUEST_LENGTH = 12, 8


def new_code() -> str:
    """Return 60 random bits, in groups that are easy to read out."""
    return _grouped(_random(_CODE_LENGTH))


def is_same(given: str, code: str) -> bool:
    return hmac.compare_digest(*(_bare(each).encode(errors="replace") for each in (given, code)))


def personal_code(secret: str, guest: str = "") -> str:
    """Make a code for a visitor with no key. It is signed, so the club need not store it."""
    guest = guest or _random(_GUEST_LENGTH)
    digest = hmac.digest(secret.encode(), guest.encode(errors="replace"), "sha256")
    return _grouped(guest + "".join(_ALPHABET[byte % 32] for byte in digest[:_CODE_LENGTH]))


def as_personal(given: str, secret: str) -> str | None:
    """Return `given` in its proper spelling if it is a valid personal code."""
    code = personal_code(secret, _bare(given)[:_GUEST_LENGTH])
    return code if is_same(given, code) else None


def member_id(credential: str) -> str:
    """Hash a key or a personal code into an id that is safe to show and to name a folder by."""
    return hashlib.sha256(credential.encode()).hexdigest()[:32]


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _grouped(characters: str) -> str:
    return "-".join(characters[start : start + 4] for start in range(0, len(characters), 4))


def _bare(code: str) -> str:
    return code.lower().replace("-", "")
