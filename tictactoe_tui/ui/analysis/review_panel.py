"""A review on screen: the graph as the grades come in, and the two lines that explain an error."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from textual import events
from textual.content import Content
from textual.message import Message

from tictactoe_tui.coach.grades import chances
from tictactoe_tui.coach.reasons.reason import squares_named
from tictactoe_tui.coach.review import Graded, Review, describe_accuracy, grade_again
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.text import sentence

from ..context import Context
from ..drawing.canvas import Canvas
from ..drawing.charts import GRAPH_MARGIN, draw_graph
from ..drawing.scene import Sketch
from ..prose import NOTHING, key_hint, prose
from ..widgets.canvas_view import CanvasView
from ..widgets.card import Titled


class WhyLine:
    """First the line of `error`, which was played where `before` stands, and then the better."""

    def __init__(self, before: Game, error: Graded) -> None:
        assert error.reason is not None
        self.before, self.error, self.reason = before, error, error.reason
        self.is_the_better = False
        #: How many moves of the line have been played. The rest are ghosts.
        self._steps = 0

    @property
    def line(self) -> tuple[Move, ...]:
        verdict = self.error.best if self.is_the_better else self.error.played
        return verdict.line or (verdict.move,)

    @property
    def game(self) -> Game:
        game = self.before
        for move in self.line[: self._steps]:
            game = game.play(move)
        return game

    @property
    def sketch(self) -> Sketch:
        squares = squares_named(self.reason.merit if self.is_the_better else self.reason.fault)
        return Sketch(self.line[self._steps :], squares, self._steps + 1)

    def show_the_better(self) -> None:
        self.is_the_better, self._steps = True, 0

    def step(self, plies: int) -> bool:
        """Go back or on. False if the line is at that end already."""
        old, self._steps = self._steps, min(max(self._steps + plies, 0), len(self.line))
        return self._steps != old


class ReviewPanel(CanvasView, Titled):
    """Shows the graph. Its `review` is None until the player asks for one."""

    @dataclass
    class Changed(Message):
        """A grade has come in, or the engine has failed and `trouble` says so."""

        trouble: str = ""

    class Finished(Message):
        pass

    @dataclass
    class Picked(Message):
        ply: int

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._engine, self._grader = context.engine, context.grader
        self.review: Review | None = None
        self.is_grading = False
        #: The ply on the board, or the last one that its line shares with the reviewed game.
        self._ply = 0
        #: The grade of each move that was tried in place of a reviewed one, once it is known.
        self._retries: dict[tuple[State, Move], Graded | None] = {}

    def start(self, review: Review) -> None:
        self.review, self.is_grading = review, True
        self.run_worker(partial(self._grade, review), group="grading", exclusive=True)  # type: ignore[arg-type]

    def stop(self) -> None:
        self.workers.cancel_group(self, "grading")
        self.is_grading = False

    async def _grade(self, review: Review) -> None:
        try:
            await self._grader.finish(review, lambda: self.post_message(self.Changed()))
        except WorkerFailed as failure:
            self.post_message(self.Changed(sentence(str(failure))))
        else:
            self.post_message(self.Finished())
        self.is_grading = False

    def follow(self, game: Game) -> None:
        """Mark where `game` stands, and drop a review of moves that have left its main line."""
        review = self.review
        if review and game.main_line().line[: len(review.game.line)] != review.game.line:
            self.stop()
            review = self.review = None
        self.screen.set_class(review is not None, "-review")
        if not review:
            return
        pairs = zip(game.moves, review.game.line, strict=False)
        shared = min(game.ply, len(review.game.line))
        self._ply = next((n for n, (move, played) in enumerate(pairs) if move != played), shared)
        self.redraw()
        if review.is_complete:
            x, o = (describe_accuracy(review.moves, player) for player in Player)
            # One game of Quantum has too few decisions for a percentage.
            is_counted = isinstance(review.game.state, QuantumState)
            title = "Who could win" if is_counted else f"Accuracy X {x} O {o}"
            self.retitle(title, _change(self.next_move(game)))
        else:
            title = f"Graded {100 * len(review.moves) // review.game.ply}%"
            self.retitle(title, NOTHING if self.is_grading else key_hint("v", "Go on"))

    def is_on_the_line(self, game: Game) -> bool:
        """Whether the reviewed game passed through the position of `game`."""
        return self.review is not None and game.ply == self._ply

    def next_move(self, game: Game) -> Graded | None:
        """The move that the reviewed game played in this position, once it is graded."""
        return self.review.at(game.ply) if self.review and self.is_on_the_line(game) else None

    def retry(self, game: Game, within: int) -> tuple[Game, Graded] | None:
        """The move by which `game` left the reviewed line, if it is `within` the last plies.

        It comes with the position before it. Asking starts its grading, so it is None at first.
        """
        if not (self.review and 0 < game.ply - self._ply <= within):
            return None
        if not (replaced := self.review.at(self._ply)):
            return None
        before = game.at(self._ply)
        if (key := (before.state, before.undone[0])) not in self._retries:
            self._retries[key] = None
            self.run_worker(partial(self._grade_retry, *key, replaced))  # type: ignore[arg-type]
        return (before, graded) if (graded := self._retries[key]) else None

    async def _grade_retry(self, state: State, move: Move, replaced: Graded) -> None:
        try:
            graded = Graded(replaced.player, replaced.best, replaced.best, True, replaced.proven)
            if move != replaced.best.move:
                graded = await self._engine().run(
                    partial(grade_again, state, move, replaced.proven)
                )
            self._retries[state, move] = graded
            self.post_message(self.Changed())
        except WorkerFailed as failure:
            self.post_message(self.Changed(sentence(str(failure))))

    def draw(self, width: int, height: int) -> Canvas:
        if not (review := self.review):
            return Canvas(0, 0)
        return draw_graph(review.moves, len(review.game.line), (width, height), self._ply)

    def on_click(self, event: events.Click) -> None:
        if self.review and (place := event.get_content_offset(self)):
            room, total = max(self.size.width - GRAPH_MARGIN, 1), len(self.review.game.line)
            self.post_message(self.Picked(max(place.x - GRAPH_MARGIN, 0) * total // room))


def _change(graded: Graded | None) -> Content:
    """What a move did to the chances."""
    if not graded:
        return NOTHING
    best, played = (
        chances(verdict, graded.player, brief=True) for verdict in (graded.best, graded.played)
    )
    return prose(played if best == played else f"{best} → {played}", "muted")
