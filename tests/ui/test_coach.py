from tests.support.positions import saved
from tictactoe_tui.ui.navigation import OpenSavedGames

LOST_BY_O = "1 5 9 3 7 4 8"


def test_a_review_grades_steps_between_mistakes_and_offers_a_retry(start):
    app = start(f"classic --moves '{LOST_BY_O}'")
    app.press("v")
    assert "Turning point: move 4" in app.wait_for("Accuracy")
    assert "X Player 1 100% O Player 2 53%" in app.side_text
    assert "Played »3«, a mistake, proven. ★ 2" in app.press("down")
    assert "X Computer (expert)" in app.press("enter")
    app.press("2")
    app.wait_for("O to move")
    assert app.moves == "1 5 9 2 8"
    assert "Played »3«, a mistake" in app.press("e y")


def test_a_review_from_the_list_can_be_browsed_cancelled_and_carried_on(start):
    saved("super", "55 51 15 52 25 53")
    app = start(OpenSavedGames())
    assert "Played 53, not graded yet" in app.press("v left")
    assert "Grading stopped" in app.press("escape")
    app.press("v")
    app.wait_for("Accuracy")
    assert "Saved games" in app.press("escape")
