import pytest

from scripts.data.mine_drills import GOOD, WORK, verdicts_on
from tictactoe_tui.coach.drills import drilled_kinds
from tictactoe_tui.coach.lessons import WRITTEN, LessonRun, lesson, steps_done
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS

STRATEGY = [step for variant in VARIANTS for step in lesson(variant, "strategy")]
OPENING = lesson("super", "opening")
LESSONS = [(v, course) for course in WRITTEN for v in VARIANTS if lesson(v, course)]


@pytest.mark.parametrize("step", STRATEGY, ids=lambda step: step.title)
def test_the_answers_to_a_strategy_step_and_no_other_moves_reach_its_goal(step):
    state, engine = step.game.state, engine_for(step.variant)
    results = {move: engine.solve_move(state, move) for move in state.legal_moves()}
    goal = {"win": 1, "draw": 0}[step.goal]
    assert state.turn is Player.X
    assert min(results.values()) < max(results.values()) == goal
    assert {move for move, result in results.items() if result == goal} == {*step.right_moves}


@pytest.mark.parametrize("step", OPENING, ids=lambda step: step.title)
def test_the_answers_to_an_opening_step_are_the_moves_that_a_search_calls_good(step):
    best, *_ = verdicts = verdicts_on(step.game.state, WORK[-1])
    assert {v.move for v in verdicts if best.score - v.score <= GOOD} == {*step.right_moves}
    assert step.game.state.turn is Player.X
    assert step.game.ply < 30


def test_the_opening_has_a_step_for_each_kind_of_error_that_is_drilled():
    ideas = {step.title.removesuffix(", 2") for step in OPENING}
    assert len(ideas) == len(drilled_kinds("super"))
    for step in OPENING:
        wrong = [move for move in step.game.state.legal_moves() if move not in step.right_moves]
        assert any(step.reason(m, step.right_moves[0]).kind is not Kind.LONG_TERM for m in wrong)


@pytest.mark.parametrize(("variant", "least"), [("super", 6), ("quantum", 4)])
def test_there_are_enough_ideas(variant, least):
    assert len({step.title.removesuffix(", 2") for step in lesson(variant, "strategy")}) >= least


@pytest.mark.parametrize(("variant", "course"), LESSONS)
def test_a_lesson_objects_to_wrong_moves_and_reopens_where_it_was_left(profile, variant, course):
    for index, step in enumerate(lesson(variant, course)):
        run = LessonRun(variant, profile.progress, course)
        assert run.index == index == steps_done(variant, profile.progress, course)[0]
        for wrong in {*step.game.state.legal_moves()} - {*step.right_moves}:
            run.play(wrong)
            assert run.objection.text.endswith(f". {step.nudge}")
            assert (run.is_solved, run.game) == (False, step.game)
        run.play(step.right_moves[0])
        assert (run.is_solved, run.objection) == (True, None)
    assert run.is_last
    assert [c for c in WRITTEN if steps_done(variant, profile.progress, c)[0]] == [course]


@pytest.mark.parametrize(
    ("course", "index", "move", "words"),
    [
        ("rules", 2, "3-4", "That closes no loop."),
        ("strategy", 10, "3-7", "lets O force a win"),
    ],
)
def test_an_objection_says_what_is_wrong(course, index, move, words):
    step = lesson("quantum", course)[index]
    assert words in step.objection(step.game.state.parse_move(move)).text
