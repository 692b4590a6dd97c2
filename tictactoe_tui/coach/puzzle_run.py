"""A puzzle being solved: keep the result against the best defence, or see the move punished.

Proofs take equal moves in the rules' order, so no answer depends on an engine's weights.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from math import inf
from typing import NamedTuple

from tictactoe_tui.engines.base import Budget, Spent, Verdict, result_for
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.engines.super.fast import new_prover
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import WORDINGS, effect_of

from .contrast import contrast
from .exercise import Exercise
from .hints import Hint, known_hint, only
from .lessons import idea_about
from .practice import PRACTICE, next_exercise
from .puzzles.collection import DAILY, OWN_GAMES, Puzzle, puzzle_of_the_day, puzzles_about
from .puzzles.ratings import Scorecard
from .reasons.reason import Kind, Reason
from .registry import COACHING
from .review import grade_again
from .verifier import Verifier

_SECONDS_TO_JUDGE, _SECONDS_FOR_A_LINE = 4.0, 0.75
#: How many moves are shown of a refutation that wins, and of one that draws.
_REFUTATION_LENGTH = {1: 11, 0: 5}


class Ruling(NamedTuple):
    #: The most that the mover can still get, up to the goal. None if time ran out.
    value: int | None
    #: What follows the move: the refutation, or else the defence and the answer to it.
    line: tuple[Move, ...] = ()
    #: What is wrong with the move, if that has been checked and can be seen.
    fault: str = ""


class Proofs:
    """Proofs about the positions of one game. Its methods raise `Spent` once the time is up."""

    def __init__(self, state: State, seconds: float = inf) -> None:
        self._engine, self._prover = engine_for(state.variant), None
        if isinstance(state, SuperState):
            self._prover = new_prover(state.tiebreak == "majority", Budget())
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        self._budget = Budget(seconds)
        if self._prover:
            self._prover.budget = self._budget

    def keeps(self, state: State, move: Move, goal: int, turns: int | None = None) -> bool:
        """Whether `move` forces at least `goal`. With `turns`, a longer game is drawn."""
        after = state.play(move)
        if after.outcome or goal < 0:
            return goal < 0 or result_for(state.turn, after) >= goal
        self._budget.spend()
        if self._prover and isinstance(after, SuperState):
            if turns is None:
                return not self._prover.achieves(after, 1 - goal)
            return not self._prover.achieves(after, 1 - goal, max(turns - 1, 0))
        return self._engine.solve_move(state, move, turns) >= goal

    def best(self, state: State, value: int) -> Move:
        """The quickest win, the longest defence or the trickiest draw, as `value` has it."""
        moves, horizon = list(state.legal_moves()), range(COACHING[state.variant].proof_horizon + 1)
        if value > 0:
            wins = (m for n in (*horizon, None) for m in moves if self.keeps(state, m, 1, n))
            return next(wins)
        if value == 0:
            moves.sort(key=lambda move: self._share_of_safe_replies(state.play(move)))
            return next(move for move in moves if self.keeps(state, move, 0))
        longest = moves[0]
        for turns in horizon:
            lasting = (m for m in moves[moves.index(longest) :] if self.keeps(state, m, 0, turns))
            if not (found := next(lasting, None)):
                break
            longest = found
        return longest

    def line(self, state: State, value: int) -> Iterator[Move]:
        """Best play to the end, from a position that is worth `value` to the mover."""
        mover = state.turn
        while not state.outcome:
            move = self.best(state, value if state.turn is mover else -value)
            yield move
            state = state.play(move)

    def any_line(self, state: State, value: int) -> Iterator[Move]:
        """Like `line`, but any move that keeps the value will do, which is far quicker to find."""
        mover = state.turn
        while not state.outcome:
            goal = value if state.turn is mover else -value
            if self._prover and isinstance(state, SuperState):
                move = self._prover.move_for(state, goal)
            else:
                move = next(m for m in state.legal_moves() if self.keeps(state, m, goal))
            yield move
            state = state.play(move)

    def _share_of_safe_replies(self, state: State) -> float:
        replies = state.legal_moves()
        return sum(self.keeps(state, m, 0, 2) for m in replies) / len(replies) if replies else 1


def rule_on(state: State, move: Move, goal: int, is_wrong: bool = False) -> Ruling:
    """Judge a move where `goal` was the most to be had. `is_wrong` says that it falls short."""
    proofs, value = Proofs(state, _SECONDS_TO_JUDGE), goal - is_wrong
    after = state.play(move)
    try:
        while not proofs.keeps(state, move, value):
            value -= 1
    except Spent:
        # A move that is known to be wrong is still answered, by the engine's best guess.
        guesses = analyse(after, _SECONDS_FOR_A_LINE) if is_wrong else []
        return Ruling(None, guesses[0].line if guesses else ())
    for_next = value if after.turn is state.turn else -value
    # Four moves reach the solver's next one even through two collapses.
    length = 4 if value == goal else _REFUTATION_LENGTH[-value]
    line: list[Move] = []
    for find in (proofs.line, proofs.any_line):
        proofs.allow(_SECONDS_FOR_A_LINE)
        with suppress(Spent):
            moves = find(after, for_next)
            while len(line) < length and (found := next(moves, None)):
                line.append(found)
                before, after = after, after.play(found)
                for_next *= 1 if after.turn is before.turn else -1
    return Ruling(value, tuple(line))


def _rule_and_explain(
    state: State, move: Move, right: tuple[Move, ...], goal: int, is_wrong: bool
) -> Ruling:
    ruling = rule_on(state, move, goal, is_wrong)
    if ruling.value in (None, goal) or not right:
        return ruling
    worse = Verdict(move, ruling.value or 0, True, (move, *ruling.line))
    reason = contrast(Verifier(state), worse, Verdict(right[0], goal, True, right))
    return ruling._replace(fault=_if_seen(reason))


def _rule_by_search(state: State, move: Move, is_wrong: bool) -> Ruling:
    """Any move will do that a review would call good. The goal counts as 0."""
    graded = grade_again(state, move, by_proof=False)
    if not (graded.is_error or is_wrong):
        return Ruling(0)
    return Ruling(-1, graded.played.line[1:2], _if_seen(graded.reason))


def _if_seen(reason: Reason | None) -> str:
    return reason.fault if reason and reason.kind is not Kind.LONG_TERM else ""


#: A draw is saved once it has been held for this many moves; the rest is filling in.
_MOVES_TO_HOLD = 3
_HEADINGS = {"win": "Find the win", "draw": "Save the draw", "good": "Find a good move"}
_BY_SEARCH = ", as judged by the computer's search"


class PuzzleRun(Exercise):
    """A front end calls `play` with the solver's move, and then awaits `respond`."""

    def __init__(
        self,
        variant: str,
        progress: Progress,
        daily: bool = False,
        theme: str = "",
        errors: tuple[Puzzle, ...] = (),
    ) -> None:
        """With `errors`, it is a second try at those moves of a game, and at nothing else."""
        self.variant, self._progress, self.is_a_second_try = variant, progress, bool(errors)
        self.todays = puzzle_of_the_day(variant, date.today()) if variant in DAILY else None
        #: The theme that comes after all the others.
        self._home = PRACTICE if theme == PRACTICE else ""
        if errors:
            self.theme, self.puzzles = OWN_GAMES, errors
            self.open(0)
        else:
            self.open_todays() if daily else self.practise(theme)

    @property
    def card(self) -> Scorecard:
        return Scorecard(self.variant, self._progress, self.puzzle.source)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.index]

    @property
    def is_solved(self) -> bool:
        """Whether it is solved on the board. The scorecard decides whether that counts."""
        return self._is_right is True

    @property
    def has_failed(self) -> bool:
        return self._is_right is False

    @property
    def is_finished(self) -> bool:
        return self._is_right is not None

    @property
    def is_untouched(self) -> bool:
        return self.game.ply == self._start.ply and not (self.idea or self.answer)

    @property
    def is_replying(self) -> bool:
        return bool(self._replies)

    def practise(self, theme: str) -> None:
        """Go on with the puzzles of `theme`, or with all of them if it has none."""
        if theme == PRACTICE:
            self._home, self.theme, self.puzzles = theme, theme, ()
            self.open(0)
            return
        chosen = puzzles_about(theme, self.variant, self._progress)
        self.theme = theme if chosen else ""
        self.puzzles = chosen or puzzles_about("", self.variant, self._progress)
        card = Scorecard(self.variant, self._progress, self.puzzles[0].source)
        self.open(self.puzzles.index(card.next_of(self.puzzles)))

    def practise_the_next_theme(self) -> None:
        every = (self._home, *COACHING[self.variant].puzzle_themes, OWN_GAMES)
        later = every[every.index(self.theme) + 1 :] if self.theme in every else every[1:]
        offered = (theme for theme in later if puzzles_about(theme, self.variant, self._progress))
        self.practise(next(offered, self._home))

    def open(self, index: int) -> None:
        """In practice, the list is what has been shown, and it grows at its end."""
        if self.theme == PRACTICE and index == len(self.puzzles):
            self.puzzles += (next_exercise(self.variant, self._progress, self.puzzles),)
        super().open(max(index, 0) if self.theme == PRACTICE else index % len(self.puzzles))

    def go_back(self) -> None:
        self.open(self.index - self.is_untouched)

    def _set_up(self) -> None:
        self._start = self.puzzle.game
        self.solver, self._goal = self._start.state.turn, int(self.puzzle.goal == "win")
        #: The latest position known to reach the goal, and best play from there.
        self._sound, self._expected = self._start, self.puzzle.line
        #: What this attempt did to the rating.
        self.change = 0.0
        self._praise = ""
        self.take_back()

    def open_todays(self) -> None:
        if not self.todays:
            self.practise(self._home)
        elif self._home:
            self.theme, self.puzzles = PRACTICE, (self.todays,)
            self.open(0)
        else:
            self.practise("")
            self.open(self.puzzles.index(self.todays))

    def open_next(self) -> None:
        if self.theme == PRACTICE or self.is_a_second_try:
            self.open(self.index + 1)
        else:
            self.open(self.puzzles.index(self.card.next_of(self.puzzles, self.puzzle)))

    def take_back(self) -> None:
        self.game = self._sound
        #: The job that will judge the move just played, while it waits for that.
        self.job: partial[Ruling] | None = None
        self.idea, self.answer = "", None
        self._replies: tuple[Move, ...] = ()
        self._is_right: bool | None = None
        self._ruling: Ruling | None = None

    def play(self, move: Move) -> None:
        self.take_back()
        state, self.game = self.game.state, self.game.play(move)
        if self._expected[:1] == (move,) or str(move) in self.puzzle.answers.split():
            self.take(Ruling(self._goal, self._expected[1:]))
        elif self.game.state.outcome and self.puzzle.goal != "good":
            self.take(Ruling(result_for(self.solver, self.game.state)))
        else:
            if is_wrong := self._is_known_to_be_wrong:
                # At once, or leaving before the refutation would undo the miss.
                self._record(False)
            if self.puzzle.goal == "good":
                self.job = partial(_rule_by_search, state, move, is_wrong)
            else:
                right, goal = self._expected, self._goal
                self.job = partial(_rule_and_explain, state, move, right, goal, is_wrong)

    async def respond(
        self, engine: EngineProcess, before_a_reply: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Judge the move if need be, and play the replies.

        If the engine fails, this takes the move back and raises `WorkerFailed`.
        """
        try:
            if self.job:
                self.take(await engine.run(self.job))
        except WorkerFailed:
            self.take_back()
            raise
        while self.is_replying:
            if before_a_reply:
                await before_a_reply()
            self.reply()

    def take(self, ruling: Ruling) -> None:
        self.job, self._ruling = None, ruling
        value = -1 if ruling.value is None else ruling.value
        if value < self._goal and (ruling.value is not None or self._is_known_to_be_wrong):
            self._is_right, self._replies = False, ruling.line
            self._record(False)
        elif value < self._goal or not self._carry_on(ruling.line):
            self.take_back()
            self._ruling = Ruling(None)

    def reply(self) -> None:
        self.game, self._replies = self.game.play(self._replies[0]), self._replies[1:]
        if self.game.state.outcome and not self.has_failed:
            self._succeed()

    def _give_the_idea(self) -> bool:
        if self._expected:
            self.take_back()
            self.idea = self._hint().idea
            self.card.note_a_hint(self.puzzle)
        return bool(self._expected)

    def _give_the_answer(self) -> None:
        self.take_back()
        if self._expected:
            self.answer = self._hint()
            self._record(False)
        else:
            self._ruling = Ruling(None)

    def _hint(self, move: Move | None = None) -> Hint:
        """The hint for the expected move, or for another `move` that is right."""
        state, line = self._sound.state, (move,) if move else self._expected
        if isinstance(state, SuperState) and (self.puzzle.goal != "good" or self.puzzle.kind):
            # A glance would not see as far as the miner did.
            right = (line[0], *map(state.parse_move, self.puzzle.answers.split()))
            return known_hint(state, line, only(right, state))
        scores = engine_for(self.variant).glance(state)
        if self.puzzle.goal == "good":
            scores[state.parse_move(self.puzzle.error)] = max(scores.values()) - 0.2
        return known_hint(state, line, scores)

    @property
    def _is_known_to_be_wrong(self) -> bool:
        """Whether the move just played, which is not the expected one, needs no proof to fail."""
        is_first, error = self._sound.ply == self._start.ply, self.puzzle.error
        return is_first and (not error or error == str(self.game.last_move))

    def _carry_on(self, line: tuple[Move, ...]) -> bool:
        """Line up the replies to a right move. False if `line` ends before the solver's turn."""
        game = self.game
        held = sum(
            game.states[ply].turn is self.solver and game.line[ply].is_turn
            for ply in range(self._start.ply, game.ply)
        )
        is_held = not self._goal and held >= _MOVES_TO_HOLD
        if game.state.outcome or self.puzzle.source != "puzzles" or is_held:
            self._succeed()
            return True
        while not game.state.outcome and game.state.turn is not self.solver:
            if not line:
                return False
            game, line = game.play(line[0]), line[1:]
        self._replies = game.moves[self.game.ply :]
        if not game.state.outcome:
            self._sound, self._expected = game, line
        return True

    def _succeed(self) -> None:
        self._is_right = True
        if self.puzzle.source == "puzzles":
            self._praise = f"Themes: {', '.join(self.puzzle.themes)}."
        else:
            self._praise = self._hint(self.game.last_move).merit
        self._record(True)

    def _record(self, is_solved: bool) -> None:
        self.change += self.card.record(self.puzzle, is_solved)

    def message(self, spoken: bool = False) -> tuple[str, str]:
        """A heading, and what to say under it. When `spoken`, it has no signs or line breaks."""
        star, solved, gap = ("", "Solved", " ") if spoken else ("★ ", "✓ Solved", "\n\n")
        if self.answer:
            return "Answer", f"{star}{self.answer.why}"
        if self.idea:
            return "Hint", self.idea
        if self.has_failed:
            return "Not that one", self._punishment()
        if not self.is_solved and self.puzzle.error:
            return "Find a better move", self._task(gap)
        if not self.is_solved:
            return _HEADINGS[self.puzzle.goal], self._task(gap)
        if self.card.was_missed_today(self.puzzle):
            later = "After a miss or the answer it does not count, and it comes back another day."
            praise = "" if self.puzzle.source == "puzzles" else f"{self._praise}{gap}"
            return "Played out", f"{praise}{later}"
        return solved, f"Well found.{gap}{self._praise}"

    def _task(self, gap: str) -> str:
        puzzle, state = self.puzzle, self._start.state
        task = f"{'Win' if self._goal else 'Hold the draw'}, as {self.solver}."
        if puzzle.goal == "good":
            is_new = puzzle.kind and not self.card.tried
            task = f"You are {self.solver}. Any good move will do{_BY_SEARCH if is_new else ''}."
        rule = state.tiebreak if state.tiebreak not in state.tiebreaks[:1] else None
        if self.job:
            advice = ""
        elif self._ruling and self._ruling.value is None:
            advice = "No proof in time. Try another move, at no cost."
        elif rule and self.game.ply == self._start.ply:
            # The card has room for this or the advice, and the answer may turn on this.
            advice = WORDINGS[self.variant].tiebreaks[rule]
        elif self.game.ply > self._start.ply:
            advice = "So far so good."
        elif puzzle.error:
            advice = f"The move in the game was {puzzle.error}."
        elif puzzle.kind:
            advice = idea_about(puzzle.kind, self.variant)
        else:
            advice = "Only one move here does it."
        return f"{task}{gap}{advice}"

    def _punishment(self) -> str:
        assert self._ruling
        wrong, *shown = self.game.moves[self._sound.ply :]
        if self.game.state.outcome and not shown:
            return f"{wrong} {effect_of(self._sound.state, wrong)}."
        fates = {-1: f"lets {self.solver.opponent} win", 0: f"lets {self.solver.opponent} draw"}
        value = self._ruling.value
        fate = f"gives up the {self.puzzle.goal}" if value is None else fates[value]
        if self.puzzle.goal == "good":
            fate = "is not good enough"
        return f"{wrong} {self._ruling.fault or f'{fate}.'}"
