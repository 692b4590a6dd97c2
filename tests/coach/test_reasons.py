"""Reasons compare two moves. Every sentence is played out by the claims beside this file."""

import os
import re
from collections import Counter
from functools import cache, partial
from itertools import pairwise
from random import Random

import pytest

from scripts.data.mine_drills import verdicts_on
from tests.coach.claims import CLAIMS, any_game_claims
from tests.support.claims import check
from tests.support.matches import play_game
from tests.support.positions import after
from tictactoe_tui.coach.contrast import contrast
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.coach.verifier import Verifier
from tictactoe_tui.engines.base import Effort
from tictactoe_tui.engines.registry import engine_for, judge
from tictactoe_tui.engines.super.engine import SuperEngine
from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.words.registry import effect_of

GAMES = {"super": 3, "quantum": 10, "classic": 40}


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
                found += [(state, v, best) for v in others[:9:2] if best.score - v.score > 0.1]
            else:
                moves = rng.sample(state.legal_moves(), min(len(state.legal_moves()), 3))
                judged = (judge(state, move, Effort()) for move in moves)
                found += [(state, j.played, j.best) for j in judged if j.played != j.best]
    return found


@cache
def reasons(variant):
    return [(state, contrast(Verifier(state), *both)) for state, *both in errors(variant)]


@pytest.mark.parametrize("variant", CLAIMS)
def test_every_word_of_every_reason_is_borne_out(variant):
    assert len(reasons(variant)) > 50
    for state, reason in reasons(variant):
        moves = reason.worse.move, reason.better.move
        if reason.kind is Kind.LONG_TERM:
            assert "no one cause explains it" in reason.fault
            assert reason.merit in ("is better.", f"{effect_of(state, moves[1])}.")
            continue
        for sentence, pair in ((reason.fault, moves), (reason.merit, moves[::-1])):
            claims = any_game_claims(state, *pair) | CLAIMS[variant](state, *pair)
            check(sentence, claims, state, *pair)


def test_a_quantum_reason_tells_a_proof_that_holds_or_calls_it_opening_knowledge():
    solve, told = engine_for("quantum").solve_move, Counter()
    for state, reason in reasons("quantum"):
        is_lost, is_won = (
            solve(state, reason.worse.move, 6) < 0,
            solve(state, reason.better.move, 5) > 0,
        )
        assert (reason.kind is Kind.LONG_TERM) == (not (is_lost or is_won)), reason
        assert solve(state, reason.better.move) == reason.better.score
        for move in re.findall(r"\d-\d", reason.merit if " also " in reason.merit else ""):
            assert solve(state, state.parse_move(move)) == reason.better.score
        if reason.kind is Kind.LONG_TERM or state.play(reason.worse.move).outcome:
            continue
        text, line = (
            (reason.fault, reason.worse.line) if is_lost else (reason.merit, reason.better.line)
        )
        now, victor, turns = state, state.turn.opponent if is_lost else state.turn, 0
        for previous, move in pairwise((None, *line)):
            assert solve(now, move) == (1 if now.turn is victor else -1), reason
            turns += now.turn is victor and (not previous or previous.is_turn)
            now = now.play(move)
        assert now.outcome.winner is victor
        assert now.outcome.lines[0].name in text or "wins the game" in text, reason
        assert {*re.findall(r"\d-\d", text)} <= {*map(str, line)}, reason
        assert ("two turns" in text, "three turns" in text) == (turns == 2, turns == 3), reason
        told[turns] += 1
    assert told.keys() == {1, 2, 3}


@pytest.mark.parametrize("variant", CLAIMS)
def test_most_errors_get_a_cause_and_its_first_board_or_line_is_the_one_marked(variant):
    for _, reason in reasons(variant):
        assert len(str(reason)) <= 230, reason
        names = [SQUARE_NAMES[n] for n in reason.squares] if "board" in reason.fault else []
        assert "the game: " in str(reason) or all(f"the {n} board" in str(reason) for n in names)
    assert sum(r.kind is Kind.LONG_TERM for _, r in reasons(variant)) <= 0.2 * len(reasons(variant))


def test_an_idea_that_tells_two_moves_apart_is_no_cause_unless_the_engine_agrees(monkeypatch):
    state = after("super", "74 46 62 29 97 72 27 73 34 43 32 26 68 88")
    worse, best, *_ = judge(state, state.parse_move("87"), Effort())
    assert contrast(Verifier(state), worse, best).kind is Kind.GAVE_BOARD
    monkeypatch.setattr(SuperEngine, "glance", lambda _, s: dict.fromkeys(s.legal_moves(), 0.0))
    reason = contrast(Verifier(state), worse, best)
    assert reason.kind is Kind.LONG_TERM
    assert reason.fault.startswith("loses ground, but no one cause explains it. Expect 71 ")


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
        (
            "quantum",
            "3-6 3-8 5-7 5-6",
            "1-2",
            "missed-win",
            "5-7 closes a loop that wins the rising",
        ),
        ("quantum", "5-9", "7-9", "long-term", "X can force a win, but too far ahead to see."),
        (
            "quantum",
            "3-5 6-9 3-5 @3 2-8 2-4",
            "6-9",
            "bad-loop",
            "6-7 also draws: both use box 7.",
        ),
        (
            "quantum",
            "3-7 3-4 1-5 1-6 3-6",
            "1-7",
            "missed-win",
            "X picks the collapse that wins the rising",
        ),
        ("quantum", "1-5", "1-7", "long-term", "so that X gets only one of its boxes."),
        ("classic", "1 5 9", "3", "allowed-win", "lets X make two threats at once"),
    ],
)
def test_an_error_is_explained_by_what_differs(variant, moves, played, kind, words):
    state = after(variant, moves)
    worse, best, *_ = judge(state, state.parse_move(played), Effort())
    reason = contrast(Verifier(state), worse, best)
    assert str(reason.kind) == kind
    assert words in str(reason)
