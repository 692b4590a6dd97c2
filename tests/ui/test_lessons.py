import pytest

from tests.coach.test_lessons import LESSONS
from tictactoe_tui.coach.lessons import lesson, steps_done
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.navigation import OpenLesson


@pytest.mark.parametrize(("variant", "strategy"), LESSONS)
def test_every_lesson_plays_to_its_end_with_all_its_words_on_screen(start, variant, strategy):
    app, steps = start(OpenLesson(variant, strategy), size=(80, 23)), lesson(variant, strategy)
    for step in steps:
        assert step.title in app.side_text
        assert step.says in app.side_text
        assert step.asks in app.side_text
        wrong = [move for move in step.game.state.legal_moves() if step.objection(move)]
        if wrong:
            longest = max(wrong, key=lambda move: len(step.objection(move)))
            app.enter_move(longest)
            assert f"{step.objection(longest)} {step.asks}" in app.side_text
            assert step.says in app.side_text
            assert app.moves == step.moves
        app.enter_move(step.right_moves[0])
        assert step.then in app.side_text
        assert step.physics in app.side_text
        app.press("enter")
    assert f"Computer ({'casual' if strategy else 'beginner'})" in app.text
    assert steps_done(variant, Profile.of_user().progress, strategy) == len(steps)


def test_a_lesson_carries_on_where_it_was_left(start):
    app = start("learn")
    assert "1/9 steps" in app.press("enter enter escape")
    assert "step 2 of 9" in app.press("enter")
    assert "37" not in app.press("i").split("\n")[-2]
    assert "★ marks 37" in app.press("i")
    assert "Well played" in app.press("enter")


def test_the_status_line_does_not_say_which_collapse_wins(start):
    app = start("learn quantum")
    for keys in ("n n n n n", "n n"):
        assert "would" not in app.press(keys) + app.press("right")


def test_strategy_is_listed_after_the_rules_and_offered_when_they_end(start):
    app = start("learn")
    assert app.find("Super strategy")[1] > app.find("Classic")[1]
    assert "Classic strategy" not in app.text
    app.choose("Quantum")
    app.press("n " * 8)
    assert "n goes on to strategy" in app.press("9")
    assert "Quantum Tic Tac Toe · Strategy" in app.press("n")
