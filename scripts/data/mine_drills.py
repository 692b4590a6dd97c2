"""Rebuild the Super drills: early positions in which one idea clearly decides.

Games between weak players supply the positions. Searches are limited by counts of positions,
so the seed and the engine's weights decide the result, whatever the machine. Saved progress knows a
drill by its position, so those that are shipped are judged first, and stay if they still pass.
"""

import argparse
from collections import defaultdict
from itertools import count
from random import Random

from tictactoe_tui.coach.contrast import contrast
from tictactoe_tui.coach.drills import Drill, drill_file, drills
from tictactoe_tui.coach.lessons import lesson
from tictactoe_tui.coach.puzzles.collection import images_of
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.coach.verifier import Verifier
from tictactoe_tui.engines.base import Budget, Verdict
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.handicap import wins_a_board
from tictactoe_tui.engines.super.judge import expected_result
from tictactoe_tui.engines.super.network import SCORE_SCALE
from tictactoe_tui.games.history import Game

KINDS = (
    *(Kind.GAVE_BOARD, Kind.MISSED_BOARD, Kind.FREE_MOVE, Kind.GAVE_TWO),
    *(Kind.MISSED_TWO, Kind.MISSED_BLOCK, Kind.WEAK_BOARD),
)
OF_EACH_KIND, MOST_GAMES = 40, 300
PLIES = range(6, 30)
#: A position must pass each of these searches, with the same answers in the last two.
WORK = (60, 600, 6000)
#: A good move loses no more than the first. Any other loses at least the second.
GOOD, BAD = 0.08, 0.13
#: The game is still open while the best score is within this.
UNDECIDED = 0.6
LINE_LENGTH = 5
# Each player's work, noise and greed. They do not follow the levels, since saved progress knows a
# drill by its position, and other games would give other drills.
PLAYERS = ((0, 3, 5), (0, 0.3, 0.4), (0, 0.3, 0.4), (25, 0.1, 0))


def verdicts_on(state, work):
    search = fast.new_search(majority=True)
    scores = search.scores(state, Budget(positions=work))
    verdicts = (
        Verdict(
            move, round(expected_result(score), 2), False, search.line(state, move)[:LINE_LENGTH]
        )
        for move, score in scores.items()
    )
    return sorted(verdicts, key=lambda verdict: -verdict.score)


def answers_in(verdicts):
    """The good moves, or None unless they stand clear of the rest and the game is open."""
    best = verdicts[0].score
    good = {v.move for v in verdicts if best - v.score <= GOOD}
    bad = [v for v in verdicts if best - v.score >= BAD]
    is_clear = len(good) + len(bad) == len(verdicts) and len(good) <= len(bad)
    return good if is_clear and abs(best) <= UNDECIDED else None


def drill_from(game, wanted):
    """Its kind is the first that is the checked cause of a third of the errors."""
    answers = []
    for work in WORK:
        verdicts = verdicts_on(game.state, work)
        answers.append(answers_in(verdicts))
        if not answers[-1]:
            return None
    known = {verdict.move: verdict for verdict in verdicts}
    verifier = Verifier(game.state, {move: verdict.score for move, verdict in known.items()})
    errors = [known[move] for move in verifier.bad if move not in answers[-1]]
    kinds = [contrast(verifier, error, verdicts[0]).kind for error in errors]
    kind = next((kind for kind in KINDS if 3 * kinds.count(kind) >= len(kinds)), None)
    if answers[-1] != answers[-2] or kind not in wanted:
        return None
    judged = tuple(" ".join((f"{v.score:g}", *map(str, v.line))) for v in verdicts)
    return Drill("super", kind, " ".join(map(str, game.moves)), judged)


def weak_move(state, rng, work, noise, greed):
    bonuses = {
        move: round((rng.gauss(0, noise) + greed * wins_a_board(state, move)) * SCORE_SCALE)
        for move in state.legal_moves()
    }
    return fast.new_search(majority=True).best_move(state, Budget(positions=work), bonuses)


def early_positions(seed):
    """Those of one game in which the mover has one board and a real choice, in a random order."""
    rng, game = Random(seed), Game.start("super")
    players = rng.choices(PLAYERS, k=2)
    while game.ply < PLIES.stop and not game.state.outcome:
        game = game.play(weak_move(game.state, rng, *players[game.ply % 2]))
    positions = (game.at(ply).cut() for ply in PLIES if ply < game.ply)
    fitting = [p for p in positions if p.state.target and len(p.state.legal_moves()) > 3]
    return rng.sample(fitting, len(fitting))


def mine(seed):
    """At most one from a game, so that no drill follows on from another."""
    found = defaultdict(list)
    seen = {state for step in lesson("super", "opening") for state in images_of(step.game)}
    for drill in filter(None, (drill_from(old.game, KINDS) for old in drills("super"))):
        found[drill.kind].append(drill)
        seen |= images_of(drill.game)
    for number in count():
        wanted = [kind for kind in KINDS if len(found[kind]) < OF_EACH_KIND]
        if not wanted or number == MOST_GAMES:
            break
        games = (game for game in early_positions(f"{seed} {number}") if game.state not in seen)
        if wanted == [Kind.FREE_MOVE]:
            games = (game for game in games if any(game.state.winners))
        if drill := next(filter(None, (drill_from(game, wanted) for game in games)), None):
            found[drill.kind].append(drill)
            seen |= images_of(drill.game)
    print(", ".join(f"{len(found[kind])} {kind}" for kind in KINDS))
    return [drill for kind in KINDS for drill in sorted(found[kind], key=lambda d: len(d.moves))]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    fast.load_now()
    rows = (f"{drill.row}\n" for drill in mine(options.seed))
    drill_file("super").write_text("".join(rows), "ascii")


if __name__ == "__main__":
    main()
