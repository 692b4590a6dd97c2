"""The panels that describe a game, in any variant."""

from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.record import Record

from ..boards.base import Board, ink_of
from ..canvas import Span, Text, fitted, padded, width_of
from .panel import Panel

_COLUMN = 13


def players_panel(record: Record, board: Board[Any], width: int) -> Panel:
    state = record.game.state
    standings = {player: board.standing(state, player) for player in Player}
    lines: list[Text] = []
    for player, standing in standings.items():
        won = state.outcome is not None and state.outcome.winner is player
        active = won or (not state.outcome and state.turn is player)
        name = record.name(player)
        if len(name) + len(standing) + 5 > width:
            standing = standing.partition(" ")[0]
        name = padded(name, width - 4 - len(standing) - bool(standing)) + " " * bool(standing)
        paper = "select" if active else None
        lines.append(
            [
                Span("★ " if won else "▸ " if active else "  ", "accent", paper),
                Span(f"{player} ", ink_of(player), paper),
                Span(name, "strong" if active else "text", paper),
                Span(standing, "text" if active else "muted", paper),
            ]
        )
    neither = board.standing(state, None)
    return Panel("Players", lines, [Span(neither, "muted")] if neither else ())


def moves_panel(game: Game, board: Board[Any], foot: Text) -> Panel:
    """X's move and O's to a row. A collapse joins the move that caused it."""
    turns: dict[int, list[Span]] = {}
    numbers = game.numbers
    for ply, (number, move) in enumerate(zip(numbers, game.line, strict=True), 1):
        if number not in turns:
            turns[number] = board.label(game.states[ply - 1].turn, number)
        ink = "accent" if ply == game.ply else "text" if ply < game.ply else "faint"
        turns[number].append(Span(f" {move}", ink))
    lines: list[Text] = [
        [*turn, Span(" " * (_COLUMN - width_of(turn))), *turns.get(number + 1, ())]
        for number, turn in turns.items()
        if number % 2
    ]
    focus = (numbers[game.ply - 1] - 1) // 2 if game.ply else 0
    return Panel("Moves", lines or [[Span("No moves yet", "muted")]], foot, focus=focus)


def score_line(record: Record) -> list[Span]:
    score = record.score
    if not any(score):
        return []
    return [
        Span(fitted(record.name(Player.X), 17)),
        Span(f" {score.x} – {score.o} ", "accent"),
        Span(fitted(record.name(Player.O), 17)),
        Span(f" · {score.drawn} drawn" if score.drawn else "", "muted"),
    ]
