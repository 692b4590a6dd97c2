"""`club`: the operator's commands."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.match import Refused, Terms
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.hosting import why_no_sharing
from tictactoe_tui.remote.protocol import TermsText
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.storage.profile import users_data_folder
from tictactoe_tui.text import counted, printable
from tictactoe_tui.ui.terminal.glyphs import padded

from .arguments import Refusal, complain
from .printing import print_lines
from .records import fields

_NAME_WIDTH = 24
#: These go to stderr, so that stdout holds the line alone.
_NOTES = {
    "recover": "give this line to them alone; their old line or key no longer works",
    "new-code": "newcomers need this invite; members get in as before",
}


def club(options: Namespace) -> None:
    action = options.action
    try:
        answer = _run(action.replace("-", "_"), _arguments(options))
    except (Refused, CannotStart) as error:
        raise Refusal(str(error)) from error
    if isinstance(answer, str):
        print_lines([answer], options)
        if action in _NOTES:
            complain(_NOTES[action])
    elif options.json:
        print(json.dumps([*map(_with_its_record, answer)] if action == "games" else answer))
    else:
        print_lines([*map(printable, _LINES[action](answer))], options)


def _run(name: str, arguments: list[object]) -> Any:
    if sys.platform != "win32":
        from tictactoe_tui.server.club.control import run_command

        return run_command(users_data_folder() / "club", name, *arguments)
    raise Refusal(str(why_no_sharing()))


def _arguments(options: Namespace) -> list[object]:
    if options.action == "arena":
        return [
            TermsText.of(Terms(options.variant, clock=options.clock).checked()),
            options.minutes,
        ]
    if options.action == "say":
        return [" ".join(options.text)[:1000]]
    return [getattr(options, name)[:200] for name in ("name", "new", "table") if name in options]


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
    lines = [
        f"The club is {'running' if status['running'] else 'not running'}. Its invite is:",
        f"  {status['invite']}",
        f"{counted(len(here), 'visitor')} here{':' if here else '.'}",
        *(f"  {padded(each['name'], _NAME_WIDTH)} {each['address']}" for each in here),
        f"{counted(len(tables), 'game')} under way{':' if tables else '.'}",
        *map(_table_line, tables),
    ]
    if arena:
        state = (
            f"ended {_when(arena['ends'])}. {arena['result']}"
            if arena["result"]
            else f"ends {_when(arena['ends'])}."
        )
        lines.append(f"The arena of {arena['terms']} {state}")
        for row in arena["standings"]:
            lines.append(
                f"  {row['rank']:>3}. {padded(row['name'], _NAME_WIDTH)} {row['points']:>3}"
            )
    return lines


def _member_lines(members: list[dict[str, Any]]) -> list[str]:
    if not members:
        return ["No members yet."]
    variants = "".join(f"{variant:>8}" for variant in members[0]["ratings"])
    lines = [f"{'name':<{_NAME_WIDTH}}{variants}  won drawn  lost  last seen"]
    for member in members:
        ratings = "".join(f"{rating:>8}" for rating in member["ratings"].values())
        results = f"{member['won']:>5}{member['drawn']:>6}{member['lost']:>6}"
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


_LINES: dict[str, Any] = {"status": _status_lines, "members": _member_lines, "games": _game_lines}
