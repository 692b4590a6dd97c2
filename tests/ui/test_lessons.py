import pytest

from tests.coach.test_lessons import LESSONS
from tictactoe_tui.coach.lessons import steps_done
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.board.panels import SidePanel
from tictactoe_tui.ui.board.variants import Outcomes
from tictactoe_tui.ui.navigation import OpenLesson


def play_through(app):
    is_small = app.screen.has_class("-narrow")
    for step in app.screen.run.steps:
        is_crowded = bool(step.game.state.variant == "quantum" and step.game.state.closing)
        assert step.title in app.side_text or (is_crowded and app.screen.has_class("-narrow"))
        if is_crowded:
            outcomes = app.screen.query_one(Outcomes).region
            assert outcomes.height >= 4
            assert app.screen.query_one(SidePanel).region.contains_region(outcomes), app.text
        assert step.says in app.side_text
        assert step.asks in app.side_text
        wrong = {m: no.text for m in step.game.state.legal_moves() if (no := step.objection(m))}
        if wrong:
            longest = max(wrong, key=lambda move: len(wrong[move]))
            app.enter_move(longest)
            assert f"{wrong[longest]} {step.asks}" in app.side_text
            assert step.goal or is_crowded or is_small or step.says in app.side_text
            assert app.moves == step.moves
        app.enter_move(step.right_moves[0])
        assert step.then in app.side_text
        assert " ".join(app.screen.run.praise) in app.side_text
        assert step.physics in app.side_text
        app.press("enter enter")


@pytest.mark.parametrize("size", [(80, 23), (40, 28)])
@pytest.mark.parametrize(("variant", "course"), LESSONS)
def test_every_lesson_plays_to_its_end_with_all_its_words_on_screen(start, variant, course, size):
    app = start(OpenLesson(variant, course), size=size)
    play_through(app)
    app.resize(80, 23)
    assert f"Computer ({'casual' if course == 'strategy' else 'beginner'})" in app.text
    assert "I will stop you" in app.text
    done, total = steps_done(variant, Profile.of_user().progress, course)
    assert done == total


def test_a_round_of_drills_leads_to_another(start):
    app = start("learn", size=(80, 23))
    app.choose("Super drills")
    play_through(app)
    assert "step 1 of 10" in app.text


def test_a_task_gives_no_verdict_until_a_hint_is_asked_for(start):
    app = start("learn super")
    app.press("n " * 7 + "i i left right")
    winning, cursor = app.screen.board.moves_under_cursor(), app.screen.board.shown.cursor
    assert "X would win" in app.text
    app.press("u n")
    dx, dy = (a - b for a, b in zip(cursor.spot, app.screen.board.shown.cursor.spot, strict=True))
    app.press("right " * dx + "left " * -dx + "down " * dy + "up " * -dy)
    assert app.screen.board.moves_under_cursor() == winning
    assert "This cell" in app.text
    assert "would win" not in app.text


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
    assert "Quantum · Strategy" in app.press("n")
