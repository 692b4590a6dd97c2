"""How much a visitor may take. docs/internals/remote.md states each of these."""

from __future__ import annotations

import time

VISITORS = 64
WATCHERS_OF_A_HOST = 8
#: A guest's newer link replaces an older one, but they overlap while the older is closing.
LINKS_A_GUEST = 4
#: A full club has these seats more for members whose earlier link has dropped without a sound.
SPARE_SEATS = 4
#: A connection is pending until it opens the game, and a whole class may be typing passwords.
#: A newer one pushes out an older.
PENDING_CONNECTIONS = 128
#: This time runs while a newcomer reads the question about the host key, and answers ours.
LOGIN_SECONDS = 300
SECONDS_TO_ASK_FOR_THE_GAME = 10
#: A connection gets one try at a code, and a wrong one is answered this late.
WRONG_CODE_SECONDS = 1.0
LOGIN_TRIES, NAMES_A_LOGIN, PASSWORDS_A_LOGIN, SHORTEST_PASSWORD = 20, 5, 3, 6
#: An app whose link has ended gets this long before SIGTERM, and again before SIGKILL.
SECONDS_TO_EXIT = 2.0
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 10, 3

#: Each is a steady rate a second, and the burst that is allowed on top.
NEW_CONNECTIONS, NEW_CONNECTIONS_AN_ADDRESS = (20, 160), (10, 80)
GUESSES_A_NAME, GUESSES_AN_ADDRESS = (0.1, 5), (1, 30)
LINK_BYTES = (16_384, 262_144)
#: Input beyond the first of these is thinned and waits. Beyond the second, it disconnects.
INPUT_BYTES, RAW_INPUT_BYTES = (120, 1_000), (8_192, 65_536)
MESSAGES = (20, 100)
#: A visitor with more input than this waiting is disconnected.
INPUT_BACKLOG = 8_192
#: A visitor's app waits while they have more output than this unread.
OUTPUT_BACKLOG = 65_536

DAY = 86_400
#: A game can be claimed once the opponent has been gone this long with a clock running, or with
#: none running once they have not moved for this long.
CLAIM_SECONDS, CLAIM_SECONDS_UNTIMED = 60, 7 * DAY

DEFAULT_WINDOW, LARGEST_WINDOW = (80, 24), (300, 100)
MEMBERS, NEW_MEMBERS_AN_ADDRESS = 2_000, 200
TABLES, TABLES_A_MEMBER = 500, 5
#: A club stops a game, with no result, when nobody has moved for this long.
LAPSE_SECONDS = 30 * DAY
CHALLENGES_A_MEMBER, CHALLENGES_TO_ONE, CHALLENGE_SECONDS = 5, 20, 7 * DAY
#: These count the games of the last 24 hours.
GAMES_A_PAIR, GAMES_A_MEMBER, RATED_GAMES_A_PAIR = 30, 300, 10
#: A game is rated only once each side has moved twice.
RATED_PLIES = 4
#: The lobby lists this many players, and this many games to watch.
LOBBY_PLAYERS, LOBBY_GAMES = 200, 64
#: In an arena: the time to see a result, to start a game, and to come back after a restart.
ARENA_PAUSE_SECONDS, ARENA_NO_SHOW_SECONDS, ARENA_RESTART_SECONDS = 3, 30, 120
#: An arena's final standings stay in the lobby for this long.
ARENA_SHOWN_SECONDS = 3600
#: Of its own copies of the database, a club keeps the first of so many days, and so many latest.
DAILY_COPIES, LATEST_COPIES = 7, 3


def share_of(places: int) -> int:
    """Return how many seats or tables one address may have: two thirds, or enough for a game."""
    return max(2 * places // 3, min(places, 2))


class TokenBucket:
    def __init__(self, limit: tuple[float, int]) -> None:
        self._rate, self._burst = limit
        self._left, self._at = float(self._burst), time.monotonic()

    @property
    def left(self) -> int:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._burst), now
        return int(self._left)

    def take(self, wanted: int = 1) -> int:
        """Return as much of `wanted` as the rate allows now."""
        given = min(wanted, self.left)
        self._left -= given
        return given
