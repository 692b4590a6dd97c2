"""Reasons compare two moves. Every sentence is played out by the claims beside this file."""

import os
import re
from functools import cache, partial
from random import Random

import pytest

from scripts.data.mine_drills import verdicts_on
from tests.coach.claims import CLAIMS, any_game_claims
from tests.support.claims import check
from tests.support.matches import play_game
from tests.support.positions import after
from tictactoe_tui.coach.contrast import contrast
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.engines.base import Effort, Verdict
from tictactoe_tui.engines.registry import engine_for, judge
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level

GAMES = {"super": 6, "quantum": 10, "classic": 40}


@cache
def errors(variant):
    """(position, worse verdict, best verdict), from seeded games between the lowest levels."""
    found = []
    for seed in range(GAMES[variant] * int(os.environ.get("REASON_ROUNDS", "1"))):
        rng, choose = Random(seed), engine_for(variant).choose
        levels = rng.choices([Level.BEGINNER, Level.CASUAL], k=2)
        game = play_game(Game.start(variant), *(partial(choose, level=n, rng=rng) for n in levels))
        for state in game.states[:-1]:
            if variant == "super":
                best, *others = verdicts_on(state, 100)
                found += [(state, v, best) for v in others[:9] if best.score - v.score > 0.1]
            else:
                moves = rng.sample(state.legal_moves(), min(len(state.legal_moves()), 3))
                judged = (judge(state, move, Effort()) for move in moves)
                found += [(state, j.played, j.best) for j in judged if j.played != j.best]
    return found


def without_a_line(verdict):
    return Verdict(verdict.move, verdict.score, False)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("has_lines", [True, False])
def test_every_word_of_every_reason_is_borne_out(variant, has_lines):
    assert len(errors(variant)) > 50
    for state, *verdicts in errors(variant):
        worse, best = verdicts if has_lines else map(without_a_line, verdicts)
        reason, lines = contrast(state, worse, best), [v.line or (v.move,) for v in (worse, best)]
        for sentence, (line, other) in ((reason.fault, lines), (reason.merit, lines[::-1])):
            rest, count = re.subn(rf"^(After )?{line[0]},? ", "", sentence)
            assert count == 1, sentence
            claims = any_game_claims(state, line, other) | CLAIMS[variant](state, line, other)
            check(rest, claims, state, line, other)


@pytest.mark.parametrize("variant", VARIANTS)
def test_reasons_are_short_name_only_their_two_moves_and_are_seldom_long_term(variant):
    reasons = [contrast(*error) for error in errors(variant)]
    for reason, (_, worse, best) in zip(reasons, errors(variant), strict=True):
        words = {*re.findall(r"\b\d\d\b(?!%)|\d-\d|@\d", f"{reason} {reason.idea}")}
        assert words <= {str(worse.move), str(best.move)}
        assert len(str(reason)) <= 230, reason
    assert sum(reason.kind is Kind.LONG_TERM for reason in reasons) <= 0.1 * len(reasons)


@pytest.mark.parametrize(
    ("variant", "moves", "played", "kind", "words"),
    [
        (
            "super",
            "74 46 62 29 97 72 27 73 34 43 32 26 68 88",
            "87",
            "gave-board",
            "87 sends O to the bottom-left board, which O can win at once.",
        ),
        (
            "super",
            "56 67 78 85 59 91 12 24 44 47 72 21 11 16 68 88 87 74 42 27",
            "76",
            "missed-board",
            "75 wins the bottom-left board",
        ),
        (
            "super",
            "35 51 11 17 77 79 99 93 34 44 47 71 19 98 82 22 26 68 87 75",
            "57",
            "free-move",
            "57 gives O a free move, as the bottom-left board is closed.",
        ),
        (
            "super",
            "95 59 99 93 32 27 74 45 56 64 48 83 35 55 51 18 88 81 15 57",
            "79",
            "gave-two",
            "79 sends O to the bottom-right board, where O can",
        ),
        ("quantum", "3-6 3-8 5-7 5-6", "1-2", "missed-win", "5-7 closes a loop, and either"),
        (
            "quantum",
            "3-7 3-4 1-5 1-6 3-6",
            "1-7",
            "missed-win",
            "so X chooses, and can take the rising",
        ),
        ("quantum", "1-5", "1-7", "missed-loop", "so X gets only one of boxes 1 and 5."),
        ("classic", "1 5 9", "3", "allowed-win", "X can make two threats at once"),
    ],
)
def test_an_error_is_explained_by_what_differs(variant, moves, played, kind, words):
    state = after(variant, moves)
    worse, best, *_ = judge(state, state.parse_move(played), Effort())
    reason = contrast(state, worse, best)
    assert str(reason.kind) == kind
    assert words in str(reason)
