"""The table of variants."""

from collections.abc import Callable

from tictactoe_tui.text import listed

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
        raise ValueError(f"unknown variant {variant!r}: choose {listed([*VARIANTS], 'or')}")
    tiebreaks = VARIANTS[variant].tiebreaks
    start: Callable[..., State] = VARIANTS[variant]
    if tiebreak is None:
        return start()
    if tiebreak not in tiebreaks:
        advice = f"choose {listed([*tiebreaks], 'or')}" if tiebreaks else "it needs none"
        raise ValueError(f"{variant} has no tiebreak {tiebreak!r}: {advice}")
    return start(tiebreak=tiebreak)
