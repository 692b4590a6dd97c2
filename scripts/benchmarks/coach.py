"""Measure the coach: whether its ideas and reasons hold, and the accuracy of each level.

`--sample N` prints N hints and N reasons for errors, each with its position, to be read cold.
"""

import argparse
import gc
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean, median, stdev

from tests.support.matches import play_game, progress, random_game
from tictactoe_tui.coach.analysis import HINT_SECONDS
from tictactoe_tui.coach.grades import Grade
from tictactoe_tui.coach.hints import hint_from
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.coach.review import Review, accuracy
from tictactoe_tui.coach.teacher import comment_on
from tictactoe_tui.coach.verifier import Verifier
from tictactoe_tui.engines.base import Budget
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.engine import GLANCE
from tictactoe_tui.engines.super.judge import expected_result
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

LOWER_LEVELS = (Level.BEGINNER, Level.CASUAL, Level.CLUB)
#: About as many positions as pure Python searches for a hint.
WORK_OF_A_HINT = 32_000
GOOD = Grade.GOOD.most_lost


def played(variant, levels, seed):
    rng, choose = Random(seed), engine_for(variant).choose
    return play_game(Game.start(variant), *(partial(choose, level=n, rng=rng) for n in levels))


def reviewed(game):
    review = Review(Match(game, Seat(""), Seat("")))
    while not review.is_complete:
        review.take(review.next_job()())
    return review


def print_accuracies(variant, games, seed):
    """Each level plays itself, and both sides count."""
    for level in Level:
        numbers = progress(range(games), str(level))
        reviews = [reviewed(played(variant, (level,) * 2, f"{seed} {level} {n}")) for n in numbers]
        figures = [accuracy(review.moves, player) for review in reviews for player in Player]
        figures = [figure for figure in figures if figure is not None]
        error = 1.96 * stdev(figures) / len(figures) ** 0.5
        print(f"{level}: {fmean(figures):.0f}% ± {error:.0f}", flush=True)


def print_waits(variant, games):
    """How long a teaching game's coach takes over a move, in random games."""
    seconds = []
    for game in (random_game(variant, seed=seed) for seed in range(games)):
        for ply, move in enumerate(game.line):
            started = time.process_time()
            comment_on(game.states[ply], move, may_praise=ply % 8 == 0)
            seconds.append(time.process_time() - started)
    print(f"median {median(seconds):.2f} s, at most {max(seconds):.2f} s")


def long_look(state):
    """Every move's score, by ten times the work of a hint's search, or exactly."""
    verdicts = analyse(state, 0.05)
    if all(verdict.proven for verdict in verdicts):
        return {verdict.move: verdict.score for verdict in verdicts}
    return search_scores(state, 10 * WORK_OF_A_HINT)


def search_scores(state, work):
    search = fast.new_search(state.tiebreak == "majority")
    scores = search.scores(state, Budget(positions=work))
    return {move: expected_result(score) for move, score in scores.items()}


class LongVerifier(Verifier):
    """Puts an idea to its test again, with ten times the work."""

    def _scores_in(self, state):
        if state not in self._scores:
            self._scores[state] = search_scores(state, 10 * GLANCE)
        return self._scores[state]

    def upholds(self, reason):
        moves = reason.worse.move, reason.better.move
        self.ideas = [idea for idea in self.ideas if self.says(idea, moves, reason)]
        return bool(self.cause(*moves, reason.better.score - reason.worse.score))

    def says(self, idea, moves, reason):
        bad, good = map(self.option, moves)
        fits = idea.follows(good) and not idea.follows(bad)
        return fits and self.told(idea, *moves) == (reason.fault, reason.merit)


def print_case(title, state, *words):
    told = WORDINGS[state.variant].narration.position(state)
    scores = sorted(long_look(state).items(), key=lambda item: -item[1])
    listed = ", ".join(f"{move} {score:+.2f}" for move, score in scores)
    status = position_status(state, spoken=True)
    print(f"## {title}", status, *filter(None, told), f"Scores: {listed}", *words, "", sep="\n")


def print_hints(hints):
    """A hint with no idea to follow counts as a move drawn by lot."""
    rows = []
    for state, hint in progress(hints, "Checking hints"):
        scores = long_look(state)
        good = {move for move in scores if max(scores.values()) - scores[move] <= GOOD}
        shares = (len(good & {*moves}) / len(moves) for moves in (hint.followers or scores, scores))
        rows.append((*shares, bool(hint.followers)))
    for name, some in (("all", rows), ("a choice matters", [row for row in rows if row[1] < 1])):
        followed, by_chance, has_one = map(fmean, zip(*some, strict=True))
        figures = f"good if followed {followed:.0%}, by chance {by_chance:.0%}"
        print(f"{len(some)} hints ({name}): {figures}; {has_one:.0%} have an idea")


def print_errors(errors):
    reasons = [(state, error.reason) for state, error in errors if error.sign]
    kinds = Counter(reason.kind for _, reason in reasons)
    shares = (f"{kind} {count / len(reasons):.0%}" for kind, count in kinds.most_common())
    print(f"{len(reasons)} errors, besides {len(errors) - len(reasons)} of opening knowledge")
    print(f"with a cause: {1 - kinds[Kind.LONG_TERM] / len(reasons):.0%} ({', '.join(shares)})")
    tested = [
        LongVerifier(state).upholds(reason)
        for state, reason in reasons
        if state.variant == "super" and reason.kind is not Kind.LONG_TERM
        if not any(state.play(verdict.move).outcome for verdict in (reason.worse, reason.better))
    ]
    if tested:
        print(f"causes that pass with ten times the work: {sum(tested)} of {len(tested)}")


def print_reasons(variant, games, count, sample, seed):
    rng = Random(seed)
    games = [played(variant, rng.choices(LOWER_LEVELS, k=2), f"{seed} {n}") for n in range(games)]
    choices = [state for game in games for state in game.states if len(state.legal_moves()) > 1]
    hints = [
        (state, hint_from(state, analyse(state, HINT_SECONDS[0])))
        for state in progress(rng.sample([*dict.fromkeys(choices)], count), "Hinting")
    ]
    # The rest is counted in positions, so the compiled search changes only how long it takes.
    fast.load_if_compiled()
    reviews = [reviewed(game) for game in progress(games, "Reviewing")]
    moves = [pair for r in reviews for pair in zip(r.game.states, r.moves, strict=False)]
    errors = [(state, move) for state, move in moves if move.is_error]
    shown = rng.sample([error for error in errors if error[1].sign], sample)
    for number, (state, error) in enumerate(shown, 1):
        print_case(f"Error {number}", state, f"> {error.reason}")
    for number, (state, hint) in enumerate(hints[:sample], 1):
        print_case(f"Hint {number}", state, f"> First: {hint.idea}", f"> Then: {hint.why}")
    print_errors(errors)
    print_hints(hints)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--accuracy", action="store_true", help="measure the levels instead")
    parser.add_argument("--waits", action="store_true", help="time a teaching game instead")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--hints", type=int, default=50)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    gc.disable()
    if options.accuracy:
        print_accuracies(options.variant, options.games, options.seed)
    elif options.waits:
        print_waits(options.variant, options.games)
    else:
        print_reasons(options.variant, options.games, options.hints, options.sample, options.seed)


if __name__ == "__main__":
    main()
