import json
import shutil
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from scripts.data.mine_drills import GOOD, WORK, verdicts_on
from tictactoe_tui.coach.lessons import LessonRun, course, parts_done, steps_done
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games.variants import VARIANTS

WRITTEN = [step for variant in VARIANTS for step in course(variant) if step.then]
PARTS = [*dict.fromkeys((variant, step.part) for variant in VARIANTS for step in course(variant))]


@pytest.mark.parametrize(
    "step", [step for step in WRITTEN if step.goal in ("win", "draw")], ids=lambda step: step.name
)
def test_the_answers_to_a_proven_step_and_no_other_moves_reach_its_goal(step):
    state, engine = step.game.state, engine_for(step.variant)
    results = {move: engine.solve_move(state, move) for move in state.legal_moves()}
    goal = {"win": 1, "draw": 0}[step.goal]
    assert min(results.values()) < max(results.values()) == goal
    assert {move for move, result in results.items() if result == goal} == {*step.right_moves}


@pytest.mark.parametrize("step", [s for s in WRITTEN if s.goal == "good"], ids=lambda s: s.name)
def test_the_answers_to_an_early_step_are_the_moves_that_a_search_calls_good(step):
    best, *_ = verdicts = verdicts_on(step.game.state, WORK[-1])
    assert {v.move for v in verdicts if best.score - v.score <= GOOD} == {*step.right_moves}


@pytest.mark.parametrize("variant", ["super", "quantum"])
def test_each_idea_is_taught_once_and_practised_at_once(variant):
    steps = course(variant)
    titles = [step.title for step in steps if not step.is_practice]
    assert len({*titles}) == len(titles)
    assert (
        len({step.name for step in steps}) == len({step.moves for step in steps}) + 1 == len(steps)
    )
    assert [part for part, _ in groupby(step.part for step in steps)] in (
        ["rules", "opening", "strategy"],
        ["rules", "strategy"],
    )
    for step, after in pairwise(steps):
        assert step.is_practice or step.part == "rules" or after.is_practice
        assert step.title.startswith("Practice") == step.is_practice
    assert sum("looking ahead" in step.says for step in steps) == (variant == "super")


def test_the_quantum_rules_say_once_where_the_game_is_unlike_physics():
    assert sum("physics" in step.says + step.then for step in course("quantum")) == 1
    counts = [
        len(step.game.play(step.right_moves[0]).state.possible_boards())
        for step in course("quantum")[:4]
    ]
    assert counts == [2, 3, 2, 1]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_course_objects_to_wrong_moves_and_reopens_where_it_was_left(profile, variant):
    for index, step in enumerate(course(variant)):
        run = LessonRun(variant, profile.progress)
        assert run.index == index == steps_done(variant, profile.progress)[0]
        assert f"for {step.game.state.turn}" in step.asks or step.then
        for wrong in [m for m in step.game.state.legal_moves() if m not in step.right_moves][:2]:
            run.play(wrong)
            assert run.objection.text.endswith(f". {step.nudge}".rstrip())
            assert (run.is_solved, run.game) == (False, step.game)
        run.play(step.right_moves[0])
        assert (run.is_solved, run.objection, bool(run.praise)) == (True, None, True)
    assert run.is_last


@pytest.mark.parametrize(
    ("name", "move", "words"),
    [("Loops", "3-4", "That closes no loop."), ("Defend first", "3-7", "lets O force a win")],
)
def test_an_objection_says_what_is_wrong(name, move, words):
    step = next(step for step in course("quantum") if step.name == name)
    assert words in step.objection(step.game.state.parse_move(move)).text


@pytest.mark.parametrize(("variant", "parts"), [("super", 3), ("quantum", 2), ("classic", 1)])
def test_every_step_that_version_1_4_stored_still_counts(profile, variant, parts):
    sample = Path(__file__).parents[1] / "storage" / "format3" / "progress.json"
    profile.data_folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(sample, profile.data_folder)
    stored = json.loads(sample.read_text())
    titles = {
        t for k in ("lessons", "opening", "strategy") for t in stored.get(f"{variant} {k}", ())
    }
    assert titles == {step.name for step in course(variant) if step.then}
    assert steps_done(variant, profile.progress)[0] >= len(titles)
    assert parts_done(variant, profile.progress) == parts
