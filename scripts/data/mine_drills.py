"""Rebuild the drills: early and middle positions in which one idea clearly decides.

Games between weak players supply the positions. Searches are limited by counts of positions,
so the seed and the engine's weights decide the result, whatever the machine. Saved progress knows a
drill by its position, so those that are shipped are judged first, and stay if they still pass.
"""

import argparse
from collections import defaultdict
from itertools import count
from random import Random

from tictactoe_tui.coach.contrast import contrast
from tictactoe_tui.coach.lessons import course
from tictactoe_tui.coach.puzzles.collection import Puzzle, drills, images_of, puzzle_file, puzzles
from tictactoe_tui.coach.reasons.proofs import haste
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.coach.verifier import Verifier
from tictactoe_tui.engines.base import Budget, Effort, Verdict
from tictactoe_tui.engines.registry import judge
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.handicap import wins_a_board
from tictactoe_tui.engines.super.judge import expected_result
from tictactoe_tui.engines.super.network import SCORE_SCALE
from tictactoe_tui.games.history import Game
from tictactoe_tui.tactics.quantum import wins_either_way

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
    return drill(game, "good", [v.move for v in verdicts if v.move in answers[-1]], kind)


def drill(game, goal, right, kind):
    answers, moves = (" ".join(map(str, some)) for some in (right, game.moves))
    return Puzzle(game.state.variant, None, goal, str(right[0]), moves, answers=answers, kind=kind)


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


def mine_super(seed):
    """At most one from a game, so that no drill follows on from another."""
    found = defaultdict(list)
    seen = {state for step in course("super") if step.then for state in images_of(step.game)}
    for kept in filter(None, (drill_from(old.game, KINDS) for old in drills("super"))):
        found[kept.kind].append(kept)
        seen |= images_of(kept.game)
    for number in count():
        wanted = [kind for kind in KINDS if len(found[kind]) < OF_EACH_KIND]
        if not wanted or number == MOST_GAMES:
            break
        games = (game for game in early_positions(f"{seed} {number}") if game.state not in seen)
        if wanted == [Kind.FREE_MOVE]:
            games = (game for game in games if any(game.state.winners))
        if new := next(filter(None, (drill_from(game, wanted) for game in games)), None):
            found[new.kind].append(new)
            seen |= images_of(new.game)
    print(", ".join(f"{len(found[kind])} {kind}" for kind in KINDS))
    return [one for kind in KINDS for one in sorted(found[kind], key=lambda d: len(d.moves))]


QUANTUM_KINDS = (
    *(Kind.MISSED_WIN, Kind.BAD_LOOP, Kind.ALLOWED_WIN, Kind.WRONG_COLLAPSE),
    *(Kind.WEAK_SQUARES, Kind.MISSED_BLOCK, Kind.MISSED_LOOP),
)
#: The marks that count as middle and as early, how many of a kind each gives, and from what games.
STAGES, OF_EACH_STAGE, QUANTUM_GAMES = ((5, 6), (3, 4)), 10, 600


def quantum_drill(game, wanted):
    """Its answer shows within three turns. Its kind is that of a tempting loop, or quiet move."""
    state, verifier = game.state, Verifier(game.state)
    good, bad = verifier.good, verifier.bad
    if not bad or len(good) > max(len(bad) // 3, 1):
        return None
    is_won = verifier.scores[good[0]] > 0
    if haste(state, good[0]) <= 0 if is_won else not all(haste(state, move) for move in bad):
        return None
    closes = {verifier.option(move).closes for move in good}
    # The idea that goes with a kind must lead to the answer.
    fits = {
        Kind.MISSED_WIN: wins_either_way(state.play(good[0]), state.turn),
        Kind.BAD_LOOP: closes == {False},
        Kind.MISSED_LOOP: closes == {True},
    }
    tempting = {verifier.option(move).closes: move for move in reversed(bad)}
    for _, move in sorted(tempting.items()):
        kind = contrast(verifier, *judge(state, move, Effort())[:2]).kind
        if kind in wanted and fits.get(kind, True):
            return drill(game, "win" if is_won else "draw", good, kind)
    return None


def mine_quantum(seed):
    """One position of a random game. Those of the middle come first, as they are the easier."""
    rng, found = Random(seed), defaultdict(list)
    seen = {state for puzzle in puzzles("quantum") for state in images_of(puzzle.game)}
    for marks in STAGES:
        for _ in range(QUANTUM_GAMES):
            wanted = [kind for kind in QUANTUM_KINDS if len(found[kind, marks]) < OF_EACH_STAGE]
            game, mark = Game.start("quantum"), rng.choice(marks)
            while game.state.next_number < mark or (game.state.closing and rng.random() < 0.3):
                game = game.play(rng.choice(game.state.legal_moves()))
            new = not game.state.outcome and game.state not in seen and quantum_drill(game, wanted)
            seen |= images_of(game)
            if new:
                found[new.kind, marks].append(new)
    print(", ".join(f"{len(some)} {kind} at {marks}" for (kind, marks), some in found.items()))
    return [one for kind in QUANTUM_KINDS for marks in STAGES for one in found[kind, marks]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", choices=("super", "quantum"))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.variant == "super":
        fast.load_now()
    found = (mine_super if options.variant == "super" else mine_quantum)(options.seed)
    rows = "".join(f"{one.row}\n" for one in found)
    puzzle_file(options.variant, "drills").write_text(rows, "ascii")


if __name__ == "__main__":
    main()
