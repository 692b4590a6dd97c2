"""Which screen answers each request. A screen is imported when first opened, for a quick start."""

from __future__ import annotations

from textual.screen import Screen

from . import navigation as go
from .context import Context
from .screens.base import BaseScreen


def screen_for(request: go.Open, context: Context, asker: Screen[object] | None) -> BaseScreen:
    match request:
        case go.OpenSetup(variant):
            from .screens.setup import SetupScreen

            return SetupScreen(context, variant)
        case go.OpenTable(table):
            from .screens.play import PlayScreen

            return PlayScreen(context, table)
        case go.OpenHosting(options):
            from .screens.hosting import HostingScreen

            return HostingScreen(context, options)
        case go.OpenInvite(table):
            from .screens.invite import InviteScreen

            return InviteScreen(context, table)
        case go.OpenNaming():
            from .screens.naming import NamingScreen

            return NamingScreen(context)
        case go.OpenLobby():
            from .screens.lobby import LobbyScreen

            return LobbyScreen(context)
        case go.OpenChallenge():
            from .screens.challenge import ChallengeScreen

            return ChallengeScreen(context)
        case go.OpenReplay():
            from .screens.replay import ReplayScreen

            return ReplayScreen(context, request)
        case go.OpenReview(record, is_own):
            from .screens.review import ReviewScreen

            return ReviewScreen(context, record, is_own)
        case go.OpenRules(state):
            return _rules(state.variant, state.tiebreak, context, asker)
        case go.OpenLessons():
            from .screens.lessons import LessonsScreen

            return LessonsScreen(context)
        case go.OpenLesson(variant, strategy):
            from .screens.lesson import LessonScreen

            return LessonScreen(context, variant, strategy)
        case go.OpenStudy(record, moves):
            from .screens.study import StudyScreen

            return StudyScreen(context, record, moves)
        case go.OpenProgress():
            from .screens.progress import ProgressScreen

            return ProgressScreen(context)
        case go.OpenPuzzles():
            from .screens.puzzles import PuzzlesScreen

            return PuzzlesScreen(context)
        case go.OpenPuzzle(variant, daily, theme):
            from .screens.puzzle import PuzzleScreen

            return PuzzleScreen(context, variant, daily, theme)
        case go.OpenSavedGames():
            from .screens.saved_games import SavedGamesScreen

            return SavedGamesScreen(context)
        case go.OpenSettings():
            from .screens.settings import SettingsScreen

            return SettingsScreen(context)
    from .screens.menu import MenuScreen

    return MenuScreen(context)


def _rules(
    variant: str, tiebreak: str | None, context: Context, asker: Screen[object] | None
) -> BaseScreen:
    """With the keys of the board screen that asked, or else with those of a game."""
    from .screens.play import PlayScreen
    from .screens.rules import RulesScreen
    from .variants import VIEWS
    from .widgets.board_view import BoardView

    if asker and isinstance(asker.focused, BoardView):
        stage = [type(node) for node in asker.focused.ancestors if node.id == "stage"]
        return RulesScreen(context, variant, tiebreak, [type(asker.focused), type(asker), *stage])
    return RulesScreen(context, variant, tiebreak, [VIEWS[variant].board, PlayScreen])
