from tests.support.positions import match_after, notation
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.seating import retry_of, seats_for

CLUB = Seat.computer(Level.CLUB)


def test_the_lone_player_does_not_take_a_name_from_the_pair():
    settings = Settings(first_name="Ada", second_name=" ")
    assert seats_for(settings) == (Seat("Ada"), Seat("Player 2"))
    assert seats_for(settings, Level.CLUB, Player.O) == (CLUB, Seat("You"))


def test_a_retry_seats_a_person_on_the_movers_side():
    record = Record.new(match_after("classic", "1 4 2 5 3", o=Level.CLUB))
    as_x, as_o = (retry_of(record, ply, Settings(own_name="Linus")).match for ply in (2, 3))
    assert (as_x.x, as_x.o, notation(as_x.game.line)) == (Seat("Ada"), CLUB, ["1", "4"])
    assert (as_o.x, as_o.o) == (CLUB, Seat("Linus"))
