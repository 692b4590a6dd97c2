from collections import Counter
from datetime import date, timedelta

import pytest

from scripts.data.mine_drills import KINDS, QUANTUM_KINDS, drill_from
from tests.coach.test_puzzle_run import play
from tictactoe_tui.coach.habits import note_errors
from tictactoe_tui.coach.lessons import idea_about
from tictactoe_tui.coach.practice import PRACTICE, next_exercise
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles.collection import drills, images_of, puzzles, solved_count
from tictactoe_tui.coach.puzzles.errors import KeptError, keep_errors
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.engines.registry import engine_for


@pytest.mark.parametrize(("variant", "kinds"), [("super", KINDS), ("quantum", QUANTUM_KINDS)])
def test_every_kind_of_error_has_drills_and_an_idea_and_no_two_are_alike(variant, kinds):
    every = drills(variant)
    assert len({frozenset(images_of(drill.game)) for drill in every}) == len(every)
    counts = Counter(drill.kind for drill in every)
    assert counts.keys() == {*kinds}
    assert min(counts.values()) >= 4
    assert len({idea_about(kind, variant) for kind in kinds}) == len(kinds)
    for drill in every:
        assert 2 * len(drill.answers.split()) <= len(drill.game.state.legal_moves())


def test_the_miner_judges_the_super_drills_as_they_are_stored():
    for drill in drills("super")[::60]:
        assert drill_from(drill.game, KINDS) == drill


def test_quantum_drills_are_early_too_and_just_their_answers_keep_the_result():
    assert {drill.game.state.next_number for drill in drills("quantum")} >= {4, 5, 6}
    for drill in drills("quantum")[::3]:
        scores = engine_for("quantum").glance(drill.game.state)
        goal = {"win": 1, "draw": 0}[drill.goal]
        assert {str(move) for move in scores if scores[move] >= goal} == {*drill.answers.split()}


@pytest.mark.parametrize("variant", ["super", "quantum"])
def test_a_drill_takes_any_good_move_teaches_its_idea_and_is_not_rated(profile, variant):
    run = PuzzleRun(variant, profile.progress, theme=PRACTICE)
    drill, (heading, text) = run.puzzle, run.message()
    assert drill.kind.label not in heading
    assert idea_about(drill.kind, variant) in text
    assert ("computer's search" in text) == (variant == "super")
    for move in drill.game.state.legal_moves()[:9]:
        run.open(0)
        play(run, move)
        assert run.is_solved == (str(move) in drill.answers.split())
        assert str(move) in run.message()[1]
    assert (
        "computer's search" not in PuzzleRun(variant, profile.progress, theme=PRACTICE).message()[1]
    )
    assert (solved_count(variant, profile.progress), run.card.rating) == (0, None)


def test_practice_takes_misses_own_errors_their_kinds_and_puzzles_in_turn(profile):
    progress, missed, shown = profile.progress, puzzles("super")[300], []
    progress.add("puzzles missed", "super", f"{missed.name} {date.today() - timedelta(1)}")
    progress.add("puzzles missed", "super", f"{puzzles('super')[301].name} {date.today()}")
    keep_errors([KeptError("majority", "good", "52", "55", "15")], "super", progress)
    note_errors("a", [Kind.FREE_MOVE], "super", progress)
    for _ in range(6):
        shown.append(next_exercise("super", progress, shown))
    assert (shown[0], shown[1].error) == (missed, "52")
    assert [puzzle.kind for puzzle in shown[2:]] == [Kind.FREE_MOVE, None] * 2
    assert len({*shown}) == 6


def test_an_error_with_no_drills_is_practised_with_puzzles_of_a_theme(profile):
    note_errors("a", [Kind.TRAP], "super", profile.progress)
    assert "free move" in next_exercise("super", profile.progress).themes


def test_practice_takes_turns_though_misses_are_solved_and_never_runs_dry(profile):
    progress, shown, every = profile.progress, [], puzzles("classic")
    with progress.together():
        for number, puzzle in enumerate(every):
            kind, day = ("puzzles missed", " 2020-01-01") if number < 3 else ("puzzles", "")
            progress.add(kind, "classic", puzzle.name + day)
    keep_errors([KeptError("", "draw", "2", "5", "1")], "classic", progress)
    keep_errors([KeptError("", "draw", "zz", "5", "3")], "classic", progress)
    for _ in range(8):
        shown.append(next_exercise("classic", progress, shown))
        progress.add(shown[-1].source, "classic", shown[-1].name)
    assert [puzzle.error for puzzle in shown] == ["", "2", *[""] * 6]
    assert len({*shown}) == 8
