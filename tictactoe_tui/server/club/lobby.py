"""Works out what each visitor's lobby shows. `Client` sends only the rows that have changed."""

from __future__ import annotations

import time
from collections import defaultdict

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Terms
from tictactoe_tui.remote.protocol import ArenaRow, Challenge, ListedGame, Row, Standing

from .. import limits
from ..game_server import Client
from .arena import Arena
from .challenges import Posted
from .members import Member
from .state import ClubState
from .tables import ClubTable


def send_lobbies(club: ClubState, clients: list[Client]) -> None:
    """Someone at a table gets only their own rows, which tell them of their other games."""
    here = {client.visitor.member for client in clients}
    arena, own = _arena_on_show(club), _own_rows(club, here)
    in_the_lobby = [client for client in clients if client not in club.tables.seated]
    shared = _shared_rows(club, here, arena) if in_the_lobby else {}
    for client in clients:
        member = client.visitor.member
        rows = own.get(member, []) + ([_arena_row(arena, member)] if arena else [])
        by_id, table = {row.id: row for row in rows}, club.tables.seated.get(client)
        # One result changes most ranks. Lest every app draw at once, a player's waits for a move.
        if not (table and table.match.mover and _unranked(by_id) == _unranked(client.lobby)):
            client.show_lobby(by_id if table else shared | by_id)


def _unranked(rows: dict[str, Row]) -> list[Row]:
    return [row._replace(rank=0) if isinstance(row, ArenaRow) else row for row in rows.values()]


def _arena_on_show(club: ClubState) -> Arena | None:
    arena = club.arena
    is_old = arena and arena.is_over and time.time() > arena.ends_at + limits.ARENA_SHOWN_SECONDS
    return None if is_old else arena


def _shared_rows(club: ClubState, here: set[str], arena: Arena | None) -> dict[str, Row]:
    listed = [member for member in club.members if not member.is_banned]
    if len(listed) > limits.LOBBY_PLAYERS:

        def interest(member: Member) -> tuple[bool, bool, float, float]:
            rating = max(club.results.ratings_of(member.id).values(), default=0)
            is_entrant = bool(arena and member.id in arena.entrants)
            return member.id in here, is_entrant, rating, member.last_seen

        listed = sorted(listed, key=interest, reverse=True)[: max(limits.LOBBY_PLAYERS, len(here))]
    to_watch = [table for table in club.tables if table.match.mover and table.present]
    rows: list[Row] = [
        *(_standing(club, member, member.id in here, arena) for member in listed),
        *(_challenge(club, challenge, "") for challenge in club.challenges if challenge.is_open),
        *(_game(table, "") for table in to_watch[: limits.LOBBY_GAMES]),
    ]
    return {row.id: row for row in rows}


def _own_rows(club: ClubState, here: set[str]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = defaultdict(list)
    for table in club.tables:
        for member in here.intersection(table.members):
            may_want_a_rematch = table.match.result and table.present and not table.origin.arena
            if table.match.goes_on or may_want_a_rematch or member in table.missed_the_result:
                rows[member].append(_game(table, member))
    for challenge in club.challenges:
        for member in here & {challenge.poster, challenge.opponent}:
            rows[member].append(_challenge(club, challenge, member))
    return rows


def _standing(club: ClubState, member: Member, is_here: bool, arena: Arena | None) -> Standing:
    scores = (club.results.score_of(member.id, variant) for variant in VARIANTS)
    ratings = club.results.ratings_of(member.id)
    placing = arena.standings.get(member.id) if arena else None
    return Standing(
        member.public_id,
        member.name,
        is_here,
        [[won, drawn, lost] for won, lost, drawn in scores],
        [round(ratings[variant]) if variant in ratings else None for variant in VARIANTS],
        [placing.points, placing.score.x, placing.score.drawn, placing.score.o] if placing else [],
    )


def _challenge(club: ClubState, challenge: Posted, reader: str) -> Challenge:
    return Challenge(
        challenge.id,
        club.members[challenge.poster].name,
        challenge.terms,
        challenge.poster == reader,
        club.members[challenge.opponent].name if challenge.opponent else "",
        club.address.invite(challenge.code) if challenge.code else "",
    )


def _game(table: ClubTable, reader: str) -> ListedGame:
    match, side = table.match, table.side_of(reader)
    game = ListedGame(table.id, Terms.of(match), match.x.name, match.o.name, None, None, [])
    if not side:
        return game
    return game._replace(side=side, mover=match.mover, moves=[*map(str, match.game.moves)])


def _arena_row(arena: Arena, reader: str) -> ArenaRow:
    placing = arena.standings.get(reader)
    return ArenaRow(
        "arena",
        arena.terms,
        arena.ends_at,
        arena.result,
        arena.is_closed,
        bool(arena.entrants.get(reader)),
        placing.rank if placing else 0,
        placing.points if placing else 0,
    )
