"""The commands that judge moves: `analyze` and `review`."""

import json
import sys
from argparse import Namespace

from tictactoe_tui.coach.hints import evaluation_text, explain, score_text
from tictactoe_tui.coach.review import Graded, Review, accuracy, describe_accuracy
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import Player
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.words.moves import spelt

from .records import fields, load

_ANALYSIS_SECONDS = 1.0
_GRAPH_SIZE = (62, 5)


def analyze(options: Namespace) -> None:
    record = load(options)
    state = record.game.state
    verdicts = [] if record.match.result else analyse(state, options.time or _ANALYSIS_SECONDS)
    if options.json:
        analysis = [
            {"move": str(move), "score": score, "proven": proven, "line": [*map(str, line)]}
            for move, score, proven, line in verdicts
        ]
        best = analysis[0]["move"] if analysis else None
        print(json.dumps(fields(record) | {"best": best, "analysis": analysis}))
        return
    # Drawing is imported only here, because a script that asks for JSON waits for start-up.
    from .printing import position_lines, print_lines

    lines = position_lines(record, options)
    if verdicts:
        lines += ["", f"Best: {explain(state, verdicts)}", "", f"move   for {state.turn}  then"]
        lines += [
            f"{v.move!s:<6} {score_text(v):>5}  {spelt(v.line[1:])}".rstrip() for v in verdicts
        ]
    print_lines(lines, options)


def review(options: Namespace) -> None:
    record = load(options)
    graded = Review(record.match, Profile.of_user().reviews, options.time)
    moves = _grade_all(graded)
    if not options.json:
        from .printing import print_lines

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
        | ({"refutation": [*map(str, move.refutation)]} if move.is_error else {})
        for move in moves
    ]
    summary = {
        "accuracy": {str(player): accuracy(moves, player) for player in Player},
        "turning_point": graded.turning_point,
    }
    print(json.dumps(fields(record) | {"review": entries} | summary))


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
    from tictactoe_tui.ui.drawing.charts import draw_graph
    from tictactoe_tui.words.status import match_status

    from .printing import title_line

    game, moves = review.game, review.moves
    lines = [title_line(record), "", str(draw_graph(moves, len(moves), _GRAPH_SIZE)), ""]
    for number, move in zip(game.numbers, moves, strict=True):
        line = (
            f"{number:>3}. {move.player} {f'{move.played.move}{move.sign}':<6} {move.grade!s:<10}"
        )
        line += f" {evaluation_text(move.played, move.player):>11}"
        line += "  proven" if move.proven else " " * 8 if move.loss else ""
        if move.loss:
            line += f"   best {move.best.move}, {evaluation_text(move.best, move.player)}"
        lines.append(line)
    summary = ", ".join(f"{player} {describe_accuracy(moves, player)}" for player in Player)
    lines += ["", f"Accuracy: {summary}.", review.describe_turning_point()]
    return [*lines, str(match_status(record.match))] if record.match.result else lines
