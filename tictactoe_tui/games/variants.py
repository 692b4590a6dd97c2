"""The table of variants."""

from collections.abc import Callable

from .classic import ClassicState
from .core import State
from .quantum import QuantumState
from .super import SuperState

VARIANTS: dict[str, type[State]] = {
    rules.variant: rules for rules in (SuperState, QuantumState, ClassicState)
}


def new_game(variant: str, tiebreak: str | None = None) -> State:
    """The opening position of "super", "quantum" or "classic".

    Raises `ValueError` for an unknown variant, or a tiebreak that the variant does not have.
    """
    if variant not in VARIANTS:
        raise ValueError(f"unknown variant {variant!r}: choose {one_of(tuple(VARIANTS))}")
    tiebreaks = VARIANTS[variant].tiebreaks
    start: Callable[..., State] = VARIANTS[variant]
    if tiebreak is None:
        return start()
    if tiebreak not in tiebreaks:
        advice = f"choose {one_of(tiebreaks)}" if tiebreaks else "it needs none"
        raise ValueError(f"{variant} has no tiebreak {tiebreak!r}: {advice}")
    return start(tiebreak=tiebreak)


def one_of(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"
