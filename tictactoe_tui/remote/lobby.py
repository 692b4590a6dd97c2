"""A club's lobby as an app knows it, from all the news of it so far."""

from __future__ import annotations

from .protocol import ArenaRow, Challenge, ListedGame, LobbyNews, Standing


class Lobby:
    def __init__(self) -> None:
        #: Each is by id, in the order of arrival.
        self.players: dict[str, Standing] = {}
        self.challenges: dict[str, Challenge] = {}
        self.games: dict[str, ListedGame] = {}
        self.arena: ArenaRow | None = None

    def take(self, news: LobbyNews) -> None:
        for id in news.gone:
            for rows in (self.players, self.challenges, self.games):
                rows.pop(id, None)
            if self.arena and self.arena.id == id:
                self.arena = None
        self.players |= {row.id: row for row in news.players}
        self.challenges |= {row.id: row for row in news.challenges}
        self.games |= {row.id: row for row in news.games}
        self.arena = next(iter(news.arenas), self.arena)

    @property
    def own_games(self) -> list[ListedGame]:
        return [game for game in self.games.values() if game.side]
