"""`serve`, which runs a club, and `club`: the commands of its operator."""

import asyncio
import csv
import json
import sys
import unicodedata
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.coach.lessons import parts_done
from tictactoe_tui.coach.puzzles.collection import solved_count
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Refused
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.address import Listening, default_bind, limit_of
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.club.commands import run_command
from tictactoe_tui.server.log import log, start_the_log
from tictactoe_tui.server.run import run_club
from tictactoe_tui.storage.profile import users_data_folder
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.text import counted, printable
from tictactoe_tui.ui.terminal.glyphs import padded

from .arguments import VISITOR_COMMAND, complain
from .printing import print_lines
from .records import fields, terms_in

_NAME_WIDTH = 24
#: These go to stderr, so that stdout holds the line alone.
_NOTES = {
    "recover": "give this invite to them alone; it works once, and voids their key and password",
    "new-code": "newcomers need this invite; members get in as before",
}
#: The columns of each CSV. A dot leads into a field of the JSON that has fields of its own.
_COLUMNS = {
    "members": f"name {' '.join(f'ratings.{v}' for v in VARIANTS)} won drawn lost lessons puzzles "
    "last_seen banned",
    "games": "ended variant players.X players.O result rated arena points.X points.O path",
    "standings": "rank name points won drawn lost",
}


def club(options: Namespace) -> None:
    action = options.action
    try:
        answer = run_command(
            users_data_folder() / "club", action.replace("-", "_"), *_arguments(options)
        )
    except CannotStart as error:
        raise Refused(str(error)) from error
    if action == "members":
        answer = [*map(_with_their_progress, answer)]
    if isinstance(answer, str):
        print_lines([answer], options)
        if action in _NOTES:
            complain(_NOTES[action])
    elif getattr(options, "csv", False):
        _print_csv(
            answer["standings"] if action == "standings" else answer, _COLUMNS[action].split()
        )
    elif options.json:
        print(json.dumps([*map(_with_its_record, answer)] if action == "games" else answer))
    else:
        print_lines([*map(printable, _LINES[action](answer))], options)


def _arguments(options: Namespace) -> list[object]:
    if options.action == "arena":
        return [terms_in(options, options.variant).stored(), options.minutes]
    if options.action == "standings":
        return [options.number]
    if "folder" in options:
        return [options.folder]
    if options.action == "say":
        return [" ".join(options.text)[:1000]]
    return [getattr(options, name)[:200] for name in ("name", "new", "table") if name in options]


def _with_their_progress(member: dict[str, Any]) -> dict[str, Any]:
    progress = Progress(Path(member.pop("folder", ""), "progress.json"))
    return member | {
        "lessons": sum(parts_done(variant, progress) for variant in VARIANTS),
        "puzzles": sum(solved_count(variant, progress) for variant in VARIANTS),
    }


def _print_csv(rows: list[dict[str, Any]], columns: list[str]) -> None:
    def cell(row: dict[str, Any], column: str) -> object:
        field, _, part = column.partition(".")
        value = row[field][part] if part and row[field] else row[field]
        if not isinstance(value, str):
            return int(value) if isinstance(value, bool) else value
        # A spreadsheet would run it as a formula.
        is_a_formula = unicodedata.normalize("NFKC", value).lstrip()[:1] in (*"=+-@",)
        return "'" * is_a_formula + printable(value)

    # Quoted, so that a spreadsheet that splits at semicolons cannot find a formula inside a name.
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(column.replace(".", "_") for column in columns)
    writer.writerows([cell(row, column) for column in columns] for row in rows)


def _with_its_record(game: dict[str, Any]) -> dict[str, Any]:
    with suppress(Unreadable):  # The club still knows the result of a game whose file is gone.
        return fields(read_record(Path(game["path"]))) | game
    return game


def _when(time: str | None) -> str:
    return (time or "")[:16].replace("T", " ")


def _against(game: dict[str, Any]) -> str:
    return f"{game['players']['X']} (X) against {game['players']['O']} (O)"


def _table_line(table: dict[str, Any]) -> str:
    moves = counted(len(table["moves"]), "move")
    return f"  {table['table']}  {_against(table)}, {table['terms']}, {moves}"


def _status_lines(status: dict[str, Any]) -> list[str]:
    here, tables, arena = status["here"], status["tables"], status["arena"]
    return [
        f"The club is {'running' if status['running'] else 'not running'}. Its invite is:",
        f"  {status['invite']}",
        f"{counted(len(here), 'visitor')} here{':' if here else '.'}",
        *(f"  {padded(each['name'], _NAME_WIDTH)} {each['address']}" for each in here),
        f"{counted(len(tables), 'game')} under way{':' if tables else '.'}",
        *map(_table_line, tables),
        *(_standings_lines(arena) if arena else ()),
    ]


def _standings_lines(arena: dict[str, Any]) -> list[str]:
    state = f"{'ended' if arena['result'] else 'ends'} {_when(arena['ends'])}."
    return [
        f"Arena {arena['number']}, of {arena['terms']}, {state} {arena['result'] or ''}".rstrip(),
        f"{'':<{_NAME_WIDTH + 6}}points  won drawn  lost",
        *(
            f"{row['rank']:>4}. {padded(row['name'], _NAME_WIDTH)}{row['points']:>6}{_results(row)}"
            for row in arena["standings"]
        ),
    ]


def _results(row: dict[str, Any]) -> str:
    return f"{row['won']:>5}{row['drawn']:>6}{row['lost']:>6}"


def _member_lines(members: list[dict[str, Any]]) -> list[str]:
    if not members:
        return ["No members yet."]
    variants = "".join(f"{variant:>8}" for variant in members[0]["ratings"])
    lines = [f"{'name':<{_NAME_WIDTH}}{variants}  won drawn  lost lessons puzzles  last seen"]
    for member in members:
        ratings = "".join(f"{rating:>8}" for rating in member["ratings"].values())
        results = f"{_results(member)}{member['lessons']:>8}{member['puzzles']:>8}"
        seen = "banned" if member["banned"] else _when(member["last_seen"])[:10]
        lines.append(f"{padded(member['name'], _NAME_WIDTH)}{ratings}{results}  {seen}")
    return lines


def _game_lines(games: list[dict[str, Any]]) -> list[str]:
    return [
        f"{_when(game['ended'])}  {game['variant']:<8} {padded(game['players']['X'], _NAME_WIDTH)} "
        f"{padded(game['players']['O'], _NAME_WIDTH)} "
        f"{'draw' if game['result'] == 'draw' else game['result'] + ' won':<5}  {game['path']}"
        for game in games
    ] or ["No finished games yet."]


_LINES: dict[str, Any] = {
    "status": _status_lines,
    "members": _member_lines,
    "games": _game_lines,
    "standings": _standings_lines,
}


def serve(options: Namespace) -> None:
    start_the_log()
    listening = Listening(options.port, options.bind or default_bind(), options.advertise)
    folder = users_data_folder() / "club"
    try:
        asyncio.run(
            run_club(folder, listening, options.open, options.visitors, VISITOR_COMMAND, _ready)
        )
    except CannotStart as error:
        raise Refused(str(error)) from error


def _ready(invite: str, fingerprint: str) -> None:
    print(invite, flush=True)
    log.info("The club is open. Its host key is %s", fingerprint)
    if limit := limit_of(invite):
        log.info(limit)
