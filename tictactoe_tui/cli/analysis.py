"""The commands that judge moves: `analyze` and `review`."""

import json
import sys
from argparse import Namespace
from textwrap import wrap

from tictactoe_tui.coach.grades import chances
from tictactoe_tui.coach.hints import hint_from
from tictactoe_tui.coach.review import Graded, Review, accuracy, describe_accuracy
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.engine import EXACT_CELLS
from tictactoe_tui.engines.super.forecast import forecast
from tictactoe_tui.games import Player, State
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.drawing.charts import draw_graph
from tictactoe_tui.words.registry import spelt
from tictactoe_tui.words.status import match_status

from .printing import position_fields, position_lines, print_lines, title_line
from .records import load

_ANALYSIS_SECONDS = 1.0
_GRAPH_SIZE, _WIDTH = (62, 5), 78


def analyze(options: Namespace) -> None:
    record = load(options)
    state = record.game.state
    seconds = options.time or _ANALYSIS_SECONDS
    is_a_long_search = isinstance(state, SuperState) and state.empty_cells > EXACT_CELLS
    if is_a_long_search and seconds >= _ANALYSIS_SECONDS and not record.match.result:
        fast.load_if_compiled()
    verdicts = [] if record.match.result else analyse(state, seconds)
    hint = hint_from(state, verdicts) if verdicts else None
    if options.json:
        analysis = [
            {"move": str(move), "score": score, "proven": proven, "line": [*map(str, line)]}
            for move, score, proven, line in verdicts
        ]
        best = analysis[0]["move"] if analysis else None
        advice = {"best": best, "idea": hint and hint.idea, "why": hint and hint.why}
        print(
            json.dumps(position_fields(record) | advice | _forecast(state) | {"analysis": analysis})
        )
        return

    lines = position_lines(record)
    if hint:
        lines += ["", *wrap(f"Best: {hint.why}", _WIDTH), "", "move  chances  then"]
        for verdict in verdicts:
            standing = chances(verdict, state.turn, brief=True)
            lines.append(f"{verdict.move!s:<5} {standing:<7}  {spelt(verdict.line[1:])}".rstrip())
    print_lines(lines, options)


def _forecast(state: State) -> dict[str, object]:
    if not isinstance(state, SuperState):
        return {}
    # They are rounded down, so that the two never add up to more than 1.
    boards = ({str(p): int(1000 * board.of(p)) / 1000 for p in Player} for board in forecast(state))
    return {"forecast": [*boards]}


def _error_fields(move: Graded) -> dict[str, object]:
    if not (reason := move.reason):
        return {}
    return {
        "refutation": [*map(str, move.refutation)],
        "why": str(reason),
        "kind": str(reason.kind),
    }


def review(options: Namespace) -> None:
    record = load(options)
    graded = Review(record.match, Profile.of_user().reviews, options.time)
    if isinstance(record.game.state, SuperState) and not graded.is_complete:
        fast.load_if_compiled()
    moves = _grade_all(graded)
    if not options.json:
        print_lines(_review_lines(record, graded), options)
        return
    entries = [
        {
            "move": str(move.played.move),
            "player": str(move.player),
            "best": str(move.best.move),
            "loss": move.loss,
            "grade": str(move.grade),
            "score": move.played.score,
            "proven": move.proven,
        }
        | _error_fields(move)
        for move in moves
    ]
    summary = {
        "accuracy": {str(player): accuracy(moves, player) for player in Player},
        "turning_point": graded.turning_point,
    }
    print(json.dumps(position_fields(record) | {"review": entries} | summary))


def _grade_all(review: Review) -> list[Graded]:
    watched = sys.stderr is not None and sys.stderr.isatty()
    while not review.is_complete:
        if watched:
            progress = f"{len(review.moves) + 1} of {review.game.ply}"
            print(f"\rGrading {progress}", end="", file=sys.stderr, flush=True)
        review.take(review.next_job()())
    if watched:
        print(f"\r{'':20}\r", end="", file=sys.stderr, flush=True)
    return review.moves


def _review_lines(record: Record, review: Review) -> list[str]:
    game, moves = review.game, review.moves
    lines = [title_line(record), "", str(draw_graph(moves, len(moves), _GRAPH_SIZE)), ""]
    for number, move in zip(game.numbers, moves, strict=False):
        word = "opening" if move.is_opening_knowledge else str(move.grade)
        line = f"{number:>3}. {move.player} {f'{move.played.move}{move.sign}':<6} {word:<10}"
        line += f" {chances(move.played, move.player, brief=True):>6}"
        line += "  proven" if move.proven else " " * 8 if move.loss else ""
        if move.loss:
            line += f"   best {move.best.move}, {chances(move.best, move.player)}"
        lines.append(line)
        if move.reason:
            lines += (f"{'':7}{part}" for part in wrap(str(move.reason), _WIDTH - 7))
    summary = ", ".join(f"{player} {describe_accuracy(moves, player)}" for player in Player)
    lines += ["", f"Accuracy: {summary}.", review.describe_turning_point()]
    return [*lines, str(match_status(record.match))] if record.match.result else lines
