"""The computer's levels, weakest first."""

LEVELS = ("beginner", "casual", "club", "expert", "master")
