"""A game between two seats, as pure values: no files, no screens, and time is an argument."""

from .clock import Clock, Controls, TimeControl
from .match import (
    Aids,
    Match,
    Offer,
    OfferKind,
    Refused,
    Result,
    Score,
    Seat,
    Series,
    Termination,
    Terms,
)

__all__ = [
    "Aids",
    "Clock",
    "Controls",
    "Match",
    "Offer",
    "OfferKind",
    "Refused",
    "Result",
    "Score",
    "Seat",
    "Series",
    "Termination",
    "Terms",
    "TimeControl",
]
