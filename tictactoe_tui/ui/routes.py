"""Which screen answers each request. A screen is imported when first opened, for a quick start."""

from __future__ import annotations

from textual.dom import DOMNode
from textual.screen import Screen

from . import navigation as go
from .context import Context
from .screen import BaseScreen


def screen_for(request: go.Open, context: Context, asker: Screen[object] | None) -> BaseScreen:
    match request:
        case go.OpenSetup(variant):
            from .play.setup import SetupScreen

            return SetupScreen(context, variant)
        case go.OpenTable(table) if table.is_remote:
            from .online.remote_play import RemotePlayScreen

            return RemotePlayScreen(context, table)
        case go.OpenTable(table) if table.has_a_coach:
            from .play.teaching import TeachingScreen

            return TeachingScreen(context, table)
        case go.OpenTable(table):
            from .play.screen import PlayScreen

            return PlayScreen(context, table)
        case go.OpenHosting(options):
            from .online.hosting import HostingScreen

            return HostingScreen(context, options)
        case go.OpenInvite(table):
            from .online.invite import InviteScreen

            return InviteScreen(context, table)
        case go.OpenNaming():
            from .online.forms import NamingScreen

            return NamingScreen(context)
        case go.OpenLobby():
            from .online.lobby import LobbyScreen

            return LobbyScreen(context)
        case go.OpenPrivateInvite():
            from .online.invite import PrivateInviteScreen

            return PrivateInviteScreen(context, request)
        case go.OpenChallenge(opponent):
            from .online.forms import ChallengeScreen

            return ChallengeScreen(context, opponent)
        case go.OpenAnalysis():
            from .analysis.screen import AnalysisScreen

            return AnalysisScreen(context, request)
        case go.OpenRules():
            return _rules(request, context, asker)
        case go.OpenLearning(at_todays):
            from .learn.menu import LearnScreen

            return LearnScreen(context, at_todays)
        case go.OpenLesson(variant):
            from .learn.lesson import LessonScreen

            return LessonScreen(context, variant)
        case go.OpenProgress():
            from .learn.progress import ProgressScreen

            return ProgressScreen(context)
        case go.OpenPuzzle():
            from .learn.puzzle import PuzzleScreen

            return PuzzleScreen(context, request)
        case go.OpenSavedGames():
            from .saved.screen import SavedGamesScreen

            return SavedGamesScreen(context)
        case go.OpenSettings():
            from .home.settings import SettingsScreen

            return SettingsScreen(context)
    from .home.menu import MenuScreen

    return MenuScreen(context)


def _rules(request: go.OpenRules, context: Context, asker: Screen[object] | None) -> BaseScreen:
    """The rules, with the keys of the board screen that asked, or else with those of a game."""
    from .board.panels import Stage
    from .board.screen import BoardScreen
    from .board.variants import VIEWS
    from .home.rules import RulesScreen
    from .play.screen import PlayScreen

    screen = type(asker) if isinstance(asker, BoardScreen) else PlayScreen
    board = VIEWS[request.state.variant].board
    owners: dict[str, type[DOMNode]] = {"Keys for a move": board, "Other keys": screen}
    if request.at_the_keys:
        owners = {"Keys": screen, "While you choose a move": board}
    return RulesScreen(context, request, owners | {"In a small window": Stage})
