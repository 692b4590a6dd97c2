"""Summarises saved games for a list, from their tags alone wherever those can be trusted."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Score, Seat, Series
from tictactoe_tui.records.header import read_header
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.records.tags import (
    ENDED,
    OWNER,
    UNAIDED,
    BadTag,
    name_in,
    result_tag,
    seat_named,
    take_branch,
    take_members,
    take_series,
    winner_in,
)

from .game_ids import game_id, next_id, time_in

STATUSES = ("unfinished", "X won", "O won", "draw", "stopped", "study")


@dataclass(slots=True)
class GameSummary:
    """A list shows this of a game. If it has a `problem`, only its path and time are known."""

    modified: float
    path: str
    variant: str = ""
    x: str = ""
    o: str = ""
    stopped: bool = False
    #: This is spelt as in the Result tag.
    result: str = ""
    #: A branch left another game, or is a copy that disagrees with it. No tally counts it.
    is_branch: bool = False
    members: tuple[str, str] | None = None
    is_unaided: bool = False
    #: This is the day on which the game began, if the record says.
    date: str = ""
    problem: str = ""
    is_study: bool = False
    #: The format decides which names are the computer's.
    version: int | None = None
    series: Series = field(default_factory=Series)
    #: These are the Owner and Ended tags.
    signature: str = ""
    ended: str = ""

    @property
    def begun(self) -> tuple[str, str, int, str]:
        """Sorts games as they began. It leaves out the file's date, which a copy may lose."""
        name = game_id(self.path)
        return self.date, time_in(name), sum(self.series.earlier), name

    @property
    def score(self) -> Score:
        """The score of its series, this game included once it is over."""
        earlier = self.series.earlier
        return earlier if self.result == "*" else earlier.plus(winner_in(self.result))

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return seat_named(self.x, self.version), seat_named(self.o, self.version)

    @property
    def resumable(self) -> bool:
        return self.result == "*" and not (self.stopped or self.members or self.is_study)

    @property
    def status(self) -> str:
        if self.problem:
            return "damaged"
        if self.is_study:
            return "study"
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
        series = take_series(tags, header.version)
    except (Unreadable, BadTag) as error:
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
        version=header.version,
        series=series,
        signature=tags.get(OWNER, ""),
        ended=tags.get(ENDED, ""),
    )


def counted_once(entries: list[GameSummary]) -> list[GameSummary]:
    """Leave out each copy of a game that adds nothing, and mark one that differs as a branch."""
    paths = defaultdict(list)
    for entry in entries:
        paths[game_id(entry.path)].append(entry.path)
    hidden, branches = set(), set()
    for copies in paths.values():
        if len(copies) > 1:
            _, redundant, differing = compare_copies(copies)
            hidden.update(redundant)
            branches.update(differing)
    for entry in entries:
        entry.is_branch |= entry.path in branches
    return [entry for entry in entries if entry.path not in hidden]


def compare_copies(paths: list[str]) -> tuple[str, list[str], list[str]]:
    """Return the file of a game that counts, those that add nothing to it, and those that do.

    The game that ended first counts, or else the longest, and then the shortest name, which is
    the original. The dates of the files are not used, since syncing changes them.
    """
    records = {}
    for path in sorted(paths, key=lambda path: (len(path), path)):
        with suppress(Unreadable):
            records[path] = read_record(path)
    if not records:
        return "", [], []
    main = records.pop(main_path := min(records, key=lambda path: _rank(records[path])))
    redundant = [path for path, copy in records.items() if _is_part_of(main, copy)]
    return main_path, redundant, [*records.keys() - redundant]


def _rank(record: Record) -> tuple[int, str, int, bool]:
    if record.match.result:
        return 0, record.tags.get(ENDED, ""), 0, False
    return 1, "", -len(record.game.line), not record.match.stopped


def _is_part_of(whole: Record, copy: Record) -> bool:
    """Tell whether `copy` is the same game as `whole`, or an earlier state of it."""
    game = whole.game if copy.match.result else whole.game.at(len(copy.game.line)).cut()
    return (
        game.nodes[0] == copy.game.nodes[0]
        and copy.match.result in (None, whole.match.result)
        and (copy.match.x, copy.match.o) == (whole.match.x, whole.match.o)
        and all(whole.tags.get(name) == copy.tags[name] for name in copy.tags.keys() - {UNAIDED})
    )


def by_series(entries: Iterable[GameSummary]) -> list[list[GameSummary]]:
    """Gather the games of each series, first game first. Any other game stands alone."""
    groups: list[list[GameSummary]] = []
    awaited: dict[object, list[GameSummary]] = {}
    for entry in sorted(entries, key=lambda entry: entry.begun):
        best_of, earlier = entry.series
        if not best_of or entry.is_branch or entry.is_study:
            groups.append([entry])
            continue
        # A game's id follows from the last one's, unless that was deleted or played remotely.
        name, terms = game_id(entry.path), (entry.variant, best_of, frozenset((entry.x, entry.o)))
        group = awaited.get(name) or awaited.get(terms)
        if not group or sum(group[-1].series.earlier) >= sum(earlier):
            groups.append(group := [])
        group.append(entry)
        awaited[next_id(name)] = awaited[terms] = group
    return groups


def tally(entries: Iterable[GameSummary], first: str, second: str) -> Score:
    """Count the wins of `first`, the wins of `second` and their draws, whoever was X."""
    counts = {order: dict.fromkeys(("X", "O", "draw"), 0) for order in (True, False)}
    for entry in entries:
        is_theirs = (entry.x, entry.o) in ((first, second), (second, first))
        if is_theirs and not (entry.is_branch or entry.is_study) and entry.result in counts[True]:
            counts[entry.x == first][entry.result] += 1
    as_x, as_o = counts[True], counts[False]
    return Score(as_x["X"] + as_o["O"], as_x["O"] + as_o["X"], as_x["draw"] + as_o["draw"])


class Filter(NamedTuple):
    """An empty field lets every game through."""

    variant: str = ""
    #: This is one of `STATUSES`.
    status: str = ""
    #: This matches part of either name, in any letter case.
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
