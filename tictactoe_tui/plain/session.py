"""Games, lessons and puzzles share this loop over lines, and its questions about the board."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.text import quoted, sentence
from tictactoe_tui.words.quantum import possible_boards
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status
from tictactoe_tui.words.wording import Narration

from .console import Console

_MOST_MOVES_LISTED = 21
_SHORT_FORMS = {"?": "help", "q": "quit", "exit": "quit", "y": "yes", "n": "no"}
_SHORT_FORMS |= dict.fromkeys(("boards", "possible boards"), "possible")


class Command(NamedTuple):
    #: This follows the command's name in the help.
    meaning: str
    run: Callable[[], Awaitable[None] | None]


class Session(ABC):
    def __init__(self, console: Console) -> None:
        self.console, self.say = console, console.say
        self.is_over = False

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @property
    @abstractmethod
    def advice(self) -> Advice: ...

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def own_commands(self) -> dict[str, Command]: ...

    @abstractmethod
    async def play(self, text: str) -> None:
        """Handles a line that looks like a move."""

    async def next_line(self) -> str | None:
        self.say_status()
        return await self.console.read()

    async def run(self) -> None:
        self.begin()
        while not self.is_over and (line := await self.next_line()) is not None:
            await self.run_line(line)

    async def run_line(self, line: str) -> None:
        if command := self._commands().get(_SHORT_FORMS.get(line, line)):
            if waiting := command.run():
                await waiting
        elif square := re.fullmatch(r"(?:board|box|cell) *([1-9])", line):
            self.say(self.narration.square(self.game.state, int(square[1])))
        elif line.startswith("board"):
            self.say("Type board, or board and a number from 1 to 9.")
        elif re.match(r"[@0-9]", line):
            await self.play(line)
        elif line:
            self.say(f"{quoted(line)} is not a move or a command here. Type help for those.")

    def _commands(self) -> dict[str, Command]:
        return {
            "board": Command("describes the position, and board 5 one square", self.say_position),
            "moves": Command("lists the moves so far, and the legal ones", self._say_moves),
            **self._quantum_commands(),
            **self.own_commands(),
            "rules": Command("tells the rules", self._say_rules),
            "help": Command("says this", self._say_help),
            "quit": Command("leaves, with everything saved", self.quit),
        }

    def _quantum_commands(self) -> dict[str, Command]:
        if not isinstance(state := self.game.state, QuantumState):
            return {}
        meaning = "lists the ordinary boards that the position still allows"
        return {"possible": Command(meaning, lambda: self.say(*possible_boards(state)))}

    @property
    def narration(self) -> Narration:
        return WORDINGS[self.game.state.variant].narration

    def legal_move(self, text: str) -> Move | None:
        """Returns the move that `text` names, or says why it is illegal and returns None."""
        state = self.game.state
        # As on the screen, a board that the mover is sent to need not be typed.
        starts = {str(move)[:-1] for move in state.legal_moves()}
        is_short = len(text) == 1 and text.isdigit() and len(starts) == 1
        try:
            return state.parse_move(starts.pop() + text if is_short else text)
        except IllegalMove as error:
            self.say(sentence(str(error)))
            self.say_choices()
            return None

    def say_status(self) -> None:
        if self.console.owes_a_status:
            self.console.say_status(str(position_status(self.game.state, spoken=True)))

    def say_how_to_play(self) -> None:
        self.say(f"{self.narration.notation} Type help for the commands.")

    def say_moves_since(self, ply: int) -> None:
        game = self.game
        for n in range(ply, game.ply):
            state, move, after = game.states[n], game.line[n], game.states[n + 1]
            self.say(f"{state.turn} plays {move}: {self.narration.move(state, move, after)}")

    def say_choices(self) -> None:
        self.say(*self._choices())

    def say_position(self) -> None:
        told = self.narration.position(self.game.state)
        self.say(*told, *(choice for choice in self._choices() if choice not in told))

    def _choices(self) -> list[str]:
        state = self.game.state
        return [] if state.outcome else self.narration.choices(state, not self.advice.is_refused)

    def legal_moves(self) -> tuple[Move, ...]:
        return self.game.state.legal_moves()

    def _say_moves(self) -> None:
        game, legal = self.game, self.legal_moves()
        played = [f"{game.states[ply].turn} {move}" for ply, move in enumerate(game.moves)]
        self.say(f"Played: {', '.join(played)}." if played else "No move has been played.")
        if len(legal) > _MOST_MOVES_LISTED:
            self.say(f"There are {len(legal)} legal moves.")
            self.say_choices()
        elif legal:
            self.say(f"Legal: {', '.join(map(str, legal))}.")

    def _say_rules(self) -> None:
        wording = WORDINGS[self.game.state.variant]
        house_rule = wording.tiebreaks.get(self.game.state.tiebreak or "", "")
        for rule in wording.rules.values():
            self.say(f"{rule.heading}. {(rule.spoken or rule.text).format(house_rule=house_rule)}")

    def _say_help(self) -> None:
        commands = self._commands().items()
        self.say(self.narration.notation, *(f"{name}: {c.meaning}." for name, c in commands))

    def quit(self) -> None:
        self.is_over = True
