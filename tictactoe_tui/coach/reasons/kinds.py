"""The kinds of error. Saved progress and the JSON know each by its value."""

from enum import Enum


class Kind(Enum):
    MISSED_WIN = "missed-win"
    ALLOWED_WIN = "allowed-win"
    GAVE_BOARD = "gave-board"
    MISSED_BOARD = "missed-board"
    FREE_MOVE = "free-move"
    TRAP = "trap"
    GAVE_TWO = "gave-two"
    MISSED_TWO = "missed-two"
    MISSED_BLOCK = "missed-block"
    WEAK_BOARD = "weak-board"
    BAD_LOOP = "bad-loop"
    MISSED_LOOP = "missed-loop"
    WRONG_COLLAPSE = "wrong-collapse"
    WEAK_SQUARES = "weak-squares"
    LONG_TERM = "long-term"

    def __str__(self) -> str:
        return self.value

    @property
    def label(self) -> str:
        """What a player reads."""
        return _LABELS[self]


_LABELS = {
    Kind.MISSED_WIN: "Missing a win",
    Kind.ALLOWED_WIN: "Allowing a win",
    Kind.GAVE_BOARD: "Giving a board away",
    Kind.MISSED_BOARD: "Missing a board",
    Kind.FREE_MOVE: "Giving a free move",
    Kind.TRAP: "Overlooking a trap",
    Kind.GAVE_TWO: "Allowing two in a row",
    Kind.MISSED_TWO: "Missing two in a row",
    Kind.MISSED_BLOCK: "Missing a block",
    Kind.WEAK_BOARD: "Letting a board slip",
    Kind.BAD_LOOP: "Closing a bad loop",
    Kind.MISSED_LOOP: "Missing a good loop",
    Kind.WRONG_COLLAPSE: "The wrong collapse",
    Kind.WEAK_SQUARES: "Picking weak squares",
    Kind.LONG_TERM: "A long-term matter",
}
