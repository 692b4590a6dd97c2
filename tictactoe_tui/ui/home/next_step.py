"""Where the coach's next step leads."""

from tictactoe_tui.coach.next_step import NextStep
from tictactoe_tui.coach.practice import PRACTICE
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.seating import seats_for

from .. import navigation as go
from ..context import Context


def request_for(step: NextStep, context: Context) -> go.Open:
    if step.kind == "course":
        return go.OpenLesson(step.variant)
    if step.kind != "game":
        return go.OpenPuzzle(step.variant, step.kind == "daily", PRACTICE)
    match = Match.start(
        Game.start(step.variant), *seats_for(context.settings, Seat.even(step.variant))
    )
    return go.OpenTable(context.table_for(Record.new(match)))
