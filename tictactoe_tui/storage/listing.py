"""What a list shows of each saved game, read from its tags alone wherever they can be trusted."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Score
from tictactoe_tui.records.header import read_header
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.records.tags import UNAIDED, name_in, result_tag, take_branch, take_members

STATUSES = ("unfinished", "X won", "O won", "draw", "stopped")


@dataclass(slots=True)
class GameSummary:
    """With a `problem`, only its path and time are known."""

    modified: float
    path: str
    variant: str = ""
    x: str = ""
    o: str = ""
    stopped: bool = False
    #: As the Result tag spells it.
    result: str = ""
    #: Played on from a game that has a result of its own.
    is_branch: bool = False
    members: tuple[str, str] | None = None
    is_unaided: bool = False
    #: The day on which it began, if the record says.
    date: str = ""
    problem: str = ""

    @property
    def resumable(self) -> bool:
        return self.result == "*" and not (self.stopped or self.members)

    @property
    def status(self) -> str:
        if self.problem:
            return "damaged"
        if self.result == "*":
            return "stopped" if self.stopped else "unfinished"
        return "draw" if self.result == "draw" else f"{self.result} won"

    @property
    def when(self) -> str:
        try:
            return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.modified))
        except (OverflowError, OSError, ValueError):
            return "no date"


def summarise(modified: float, path: str, check_moves: bool = False) -> GameSummary:
    try:
        header = read_header(decode(read_bytes(path)))
        tags = header.tags
        members = take_members(tags, header.version)
        variant, result = tags.get("Variant", ""), tags.get("Result", "")
        is_ours = header.version and variant in VARIANTS and result in ("X", "O", "draw", "*")
        # A stopped game has no result of its own, so one in its tags was only claimed.
        is_claimed = result != "*" and "Stopped" in tags
        if is_ours and not (check_moves or is_claimed):
            branch = take_branch(tags, header.version)
        else:
            record = parse_record(header.text)
            variant, result = record.game.state.variant, result_tag(record.match.result)
            branch = record.branch
    except Unreadable as error:
        return GameSummary(modified, path, problem=str(error))
    x, o = name_in(tags, Player.X), name_in(tags, Player.O)
    return GameSummary(
        modified,
        path,
        variant,
        x,
        o,
        "Stopped" in tags,
        result,
        branch is not None,
        members,
        tags.get(UNAIDED) == "yes",
        tags.get("Date", ""),
    )


def tally(entries: Iterable[GameSummary], first: str, second: str) -> Score:
    """The wins of `first`, the wins of `second` and their draws, whoever was X."""
    counts = {order: dict.fromkeys(("X", "O", "draw"), 0) for order in (True, False)}
    for entry in entries:
        is_theirs = (entry.x, entry.o) in ((first, second), (second, first))
        if is_theirs and not entry.is_branch and entry.result in counts[True]:
            counts[entry.x == first][entry.result] += 1
    as_x, as_o = counts[True], counts[False]
    return Score(as_x["X"] + as_o["O"], as_x["O"] + as_o["X"], as_x["draw"] + as_o["draw"])


class Filter(NamedTuple):
    """An empty field lets every game through."""

    variant: str = ""
    #: One of `STATUSES`.
    status: str = ""
    #: Part of either name, in any case.
    player: str = ""

    def applied_to(self, entries: Iterable[GameSummary]) -> list[GameSummary]:
        player = self.player.strip().casefold()
        return [
            entry
            for entry in entries
            if self.variant in ("", entry.variant)
            and self.status in ("", entry.status)
            and (player in entry.x.casefold() or player in entry.o.casefold())
        ]
