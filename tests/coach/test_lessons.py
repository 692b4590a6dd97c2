import pytest

from tictactoe_tui.coach.lessons import LessonRun, lesson, steps_done
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS

STRATEGY = [step for variant in VARIANTS for step in lesson(variant, strategy=True)]
LESSONS = [(v, strategy) for strategy in (False, True) for v in VARIANTS if lesson(v, strategy)]


@pytest.mark.parametrize("step", STRATEGY, ids=lambda step: step.title)
def test_the_answers_to_a_strategy_step_and_no_other_moves_reach_its_goal(step):
    state, engine = step.game.state, engine_for(step.variant)
    results = {move: engine.solve_move(state, move) for move in state.legal_moves()}
    goal = {"win": 1, "draw": 0}[step.goal]
    assert state.turn is Player.X
    assert min(results.values()) < max(results.values()) == goal
    assert {move for move, result in results.items() if result == goal} == {*step.right_moves}


@pytest.mark.parametrize(("variant", "least"), [("super", 6), ("quantum", 4)])
def test_there_are_enough_ideas(variant, least):
    assert len({step.title.removesuffix(", 2") for step in lesson(variant, True)}) >= least


@pytest.mark.parametrize(("variant", "strategy"), LESSONS)
def test_a_lesson_objects_to_wrong_moves_and_reopens_where_it_was_left(profile, variant, strategy):
    for index, step in enumerate(lesson(variant, strategy)):
        run = LessonRun(variant, profile.progress, strategy)
        assert run.index == index == steps_done(variant, profile.progress, strategy)
        for wrong in {*step.game.state.legal_moves()} - {*step.right_moves}:
            run.attempt(wrong)
            assert run.objection.endswith(f". {step.nudge}")
            assert (run.passed, run.game) == (False, step.game)
        run.attempt(step.right_moves[0])
        assert (run.passed, run.objection) == (True, "")
    assert run.is_last
    assert steps_done(variant, profile.progress, not strategy) == 0


def test_an_objection_says_what_the_step_wanted():
    step = lesson("quantum")[2]
    assert step.objection(step.game.state.parse_move("3-4")).startswith("That closes no loop.")
