"""The codes in invites. A code is the SSH user name."""

import hashlib
import hmac
import secrets

#: None of these 32 characters looks like another.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz023456789"
_CODE_LENGTH, _PERSONAL_LENGTH = 12, 20


def new_code() -> str:
    """Return 60 random bits, in groups that are easy to read out."""
    return _grouped(_random(_CODE_LENGTH))


def is_same(given: str, code: str) -> bool:
    return hmac.compare_digest(*(_bare(each).encode(errors="replace") for each in (given, code)))


def new_personal_code() -> str:
    """Return a code that stands for one member. The club keeps only its hash."""
    return _grouped(_random(_PERSONAL_LENGTH))


def spelt_properly(code: str) -> str:
    return _grouped(_bare(code[:100]))


def hashed(credential: str) -> str:
    """Hash a key or a code into a text that is safe to keep and to name a folder by."""
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()[:32]


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _grouped(characters: str) -> str:
    return "-".join(characters[start : start + 4] for start in range(0, len(characters), 4))


def _bare(code: str) -> str:
    return code.lower().replace("-", "")
