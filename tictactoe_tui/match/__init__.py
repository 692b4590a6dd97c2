"""A game between two seats, as pure values: no files, no screens, and time is an argument."""

from .aids import Aids
from .clock import Clock, Controls, TimeControl
from .match import Match, Refused
from .offers import Offer, OfferKind
from .result import Result, Termination
from .seats import Seat
from .series import Score, Series
from .terms import Terms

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
