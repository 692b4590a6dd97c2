"""The panels that describe a game, in any variant."""

from collections.abc import Sequence
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.record import Record

from ..boards.base import Board, ink_of
from ..canvas import Span, Text, fitted, padded, prose, width_of
from .panel import Panel

_COLUMN = 13


def players_panel(record: Record, board: Board[Any], width: int) -> Panel:
    state = record.game.state
    standings = {player: board.standing(state, player) for player in Player}
    foot = board.standing(state, None)
    if any(len(record.name(p)) + len(standings[p]) + 5 > width for p in Player):
        # Only the numbers fit beside the names, so what they count goes below.
        foot = foot or max(standings.values(), key=len).partition(" ")[2]
        # "Computer (beginner)" needs the margin too.
        width += any(len(record.name(player)) + 6 > width for player in Player)
        standings = {player: standing.partition(" ")[0] for player, standing in standings.items()}
    lines: list[Text] = []
    for player, standing in standings.items():
        won = state.outcome is not None and state.outcome.winner is player
        active = won or (not state.outcome and state.turn is player)
        name = record.name(player)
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
    return Panel("Players", lines, prose(foot, "muted"))


def moves_panel(game: Game, board: Board[Any], foot: Text, signs: Sequence[str] = ()) -> Panel:
    """X's move and O's to a row, each with its sign. A collapse joins the move that caused it."""
    turns: dict[int, list[Span]] = {}
    numbers = game.numbers
    for ply, (number, move) in enumerate(zip(numbers, game.line, strict=True), 1):
        if number not in turns:
            turns[number] = board.label(game.states[ply - 1].turn, number)
        ink = "text" if ply < game.ply else "muted" if signs else "faint"
        text = Span(f" {move}", "accent" if ply == game.ply else ink)
        if ply == game.ply < len(game.line):
            text = Span(f"▸{move}", "accent")
        turns[number] += [text, Span("".join(signs[ply - 1 : ply]), "orange")]
    lines: list[Text] = [
        [*turn, Span(" " * (_COLUMN - width_of(turn))), *turns.get(number + 1, ())]
        for number, turn in turns.items()
        if number % 2
    ]
    focus = (numbers[game.ply - 1] - 1) // 2 if game.ply else 0
    return Panel("Moves", lines or [[Span("No moves yet", "muted")]], foot, focus=focus, spare=2)


def score_line(record: Record) -> list[Span]:
    score = record.score
    if not any(score):
        return []
    return [
        Span(fitted(record.name(Player.X), 19)),
        Span(f" {score.x} – {score.o} ", "accent"),
        Span(fitted(record.name(Player.O), 19)),
        Span(f" · {score.drawn} drawn" if score.drawn else "", "muted"),
    ]
