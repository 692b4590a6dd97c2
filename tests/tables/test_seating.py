from tests.support.positions import match_after
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Seat
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.seating import practice_level, seats_for

CLUB = Seat.computer(Level.CLUB)


def test_the_lone_player_does_not_take_a_name_from_the_pair():
    settings = Settings(first_name="Ada", second_name=" ")
    assert seats_for(settings) == (Seat("Ada"), Seat("Player 2"))
    assert seats_for(settings, CLUB, Player.O) == (CLUB, Seat("You"))


def test_playing_on_is_against_the_computer_of_the_game_or_else_the_expert():
    against_club = match_after("classic", "1 4", o=Level.CLUB)
    assert [practice_level(against_club, side) for side in Player] == [Level.CLUB] * 2
    assert practice_level(match_after("classic", "1 4"), Player.O) is Level.EXPERT
