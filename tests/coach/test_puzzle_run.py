"""Puzzles, taken with no screen."""

import json

import pytest

from tests.support.positions import ask_for_the_answer
from tictactoe_tui.cli import main
from tictactoe_tui.coach import puzzle_run as puzzle_proofs
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles import errors as puzzle_errors
from tictactoe_tui.coach.puzzles.collection import (
    OWN_GAMES,
    puzzle_rating,
    puzzles,
    puzzles_about,
    solved_count,
)
from tictactoe_tui.coach.puzzles.errors import KeptError, keep_errors
from tictactoe_tui.coach.puzzles.ratings import FIRST_RATING, Scorecard
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games.variants import VARIANTS


def play(run, move):
    run.play(run.game.state.parse_move(str(move)))
    if run.job:
        run.take(run.job())
    while run.is_replying:
        run.reply()


def solve(run):
    while not run.is_finished:
        play(run, run.puzzle.line[run.game.ply - run.puzzle.game.ply])


def wrong_moves(run):
    return [move for move in run.game.state.legal_moves() if str(move) != run.puzzle.answer]


def keep(progress, variant, moves, best, goal="win", tiebreak=""):
    """The last of `moves` is the error."""
    before, _, played = moves.rpartition(" ")
    keep_errors([KeptError(tiebreak or "", goal, played, best, before)], variant, progress)


@pytest.mark.parametrize("variant", VARIANTS)
def test_solutions_count_and_raise_the_rating(profile, variant):
    assert puzzle_rating(variant, profile.progress) is None
    profile.progress.add("puzzles", variant, "from an earlier set")
    run = PuzzleRun(variant, profile.progress)
    indexes = range(0, len(run.puzzles), 20)
    for index in indexes:
        run.open(index)
        solve(run)
        assert run.message()[0] == "✓ Solved"
    assert solved_count(variant, profile.progress) == len(indexes) + 1
    assert puzzle_rating(variant, profile.progress) > FIRST_RATING


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("asks", [False, True])
def test_after_a_wrong_move_or_the_answer_it_does_not_count_even_if_reopened(
    profile, variant, asks
):
    run = PuzzleRun(variant, profile.progress)
    ask_for_the_answer(run) if asks else run.play(wrong_moves(run)[0])
    rating, again = run.card.rating, PuzzleRun(variant, profile.progress)
    assert again.puzzle != run.puzzle
    again.open(run.index)
    solve(again)
    assert again.message()[0] == "Played out"
    assert solved_count(variant, profile.progress) == 0
    assert again.card.rating == rating < FIRST_RATING


def test_a_missed_puzzle_counts_on_another_day_but_is_not_rated_again(profile):
    profile.progress.add("puzzles missed", "super", f"{puzzles('super')[0].name} 2020-01-01")
    run = PuzzleRun("super", profile.progress)
    run.open(0)
    solve(run)
    assert (solved_count("super", profile.progress), run.card.rating) == (1, None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_wrong_move_is_refuted_by_moves_that_keep_the_result(profile, variant):
    run, engine = PuzzleRun(variant, profile.progress, theme="save the draw"), engine_for(variant)
    for move in wrong_moves(run):
        play(run, move)
        assert run.message()[0] == "Not that one"
        assert run.game.state.outcome.winner is run.solver.opponent
        for ply in range(run.puzzle.game.ply + 1, run.game.ply):
            state = run.game.states[ply]
            assert engine.solve_move(state, run.game.line[ply]) == engine.solve(state)
        run.take_back()
        assert (run.game, run.message()[0]) == (run.puzzle.game, "Save the draw")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("goal", ["win", "draw"])
def test_any_later_move_that_keeps_the_result_is_right(profile, variant, goal):
    run, engine = PuzzleRun(variant, profile.progress), engine_for(variant)
    for index in [n for n, puzzle in enumerate(run.puzzles) if puzzle.goal == goal][30:36]:
        run.open(index)
        while not run.is_finished:
            state = run.game.state
            play(run, max(reversed(state.legal_moves()), key=lambda m: engine.solve_move(state, m)))
        assert run.is_solved


def test_the_rating_picks_the_next_puzzle_within_the_theme(profile):
    card = Scorecard("super", profile.progress)
    assert card.next_of(puzzles("super")) == puzzles("super")[0]
    for rating in (900, 1600):
        profile.progress.note("puzzle rating", "super", rating)
        assert abs(card.next_of(puzzles("super")).rating - rating) < 30
    assert "sacrifice" in PuzzleRun("super", profile.progress, theme="sacrifice").puzzle.themes


def test_an_error_comes_back_once_and_any_move_that_keeps_the_result_solves_it(profile):
    for _ in range(2):
        keep(profile.progress, "classic", "5 2", "1", goal="draw")
    keep(profile.progress, "classic", "1 2", "5", goal="unknown")
    run = PuzzleRun("classic", profile.progress, theme=OWN_GAMES)
    assert len(run.puzzles) == 1
    assert "The move in the game was 2" in run.message()[1]
    play(run, "9")
    assert run.message()[0] == "✓ Solved"
    assert (solved_count("classic", profile.progress), run.card.rating) == (0, None)


def test_a_move_that_cannot_be_judged_in_time_costs_nothing(profile, monkeypatch):
    monkeypatch.setattr(puzzle_proofs, "_SECONDS_TO_JUDGE", -1)
    keep(profile.progress, "super", "55 51", "52", tiebreak="draw")
    run = PuzzleRun("super", profile.progress, theme=OWN_GAMES)
    play(run, "53")
    assert "No proof in time" in run.message()[1]
    assert (run.game.ply, run.game.state.tiebreak) == (1, "draw")
    assert not run.card.was_missed_today(run.puzzle)


def test_kept_errors_are_bounded_and_broken_ones_are_passed_over(profile, monkeypatch):
    monkeypatch.setattr(puzzle_errors, "MOST_OFFERED", 2)
    for first in "123":
        keep(profile.progress, "classic", f"{first} 7", "5", goal="draw")
    assert [p.moves for p in puzzles_about(OWN_GAMES, "classic", profile.progress)] == ["3", "2"]
    for junk in ("9|x", "9||win|1|5 5|5"):
        profile.progress.add("puzzle errors", "classic", junk)
    assert PuzzleRun("classic", profile.progress, theme=OWN_GAMES).theme == ""


def test_the_list_is_printed(capsys):
    assert main(["puzzle", "quantum", "--list", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [*rows[0]] == ["id", "tiebreak", "moves", "goal", "solution", "themes", "rating"]
    assert main(["puzzle", "quantum", "--list"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == len(rows) + 1


@pytest.mark.parametrize("words", ["puzzle --list", "puzzle super --json"])
def test_half_a_request_for_the_list_is_refused_in_a_line(capsys, words):
    assert main(words.split()) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
