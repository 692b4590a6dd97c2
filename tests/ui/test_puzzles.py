from datetime import date

import pytest

from tictactoe_tui.coach.puzzles.collection import puzzle_of_the_day, puzzles
from tictactoe_tui.coach.puzzles.errors import KeptError, keep_errors
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.profile import Profile


def at_puzzle(start, variant, wanted):
    index = next(n for n, puzzle in enumerate(puzzles(variant)) if wanted(puzzle))
    app = start(f"puzzle {variant}")
    app.press("n " * index)
    return app, puzzles(variant)[index]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_defended_to_the_end_and_progress_is_saved(start, variant):
    app, puzzle = at_puzzle(start, variant, lambda puzzle: len(puzzle.solution.split()) > 2)
    while "✓ Solved" not in app.wait_until(lambda: "thinking" not in app.text):
        app.enter_move(puzzle.line[app.game.ply - puzzle.game.ply])
    assert Profile.of_user().progress.done("puzzles", variant) == {puzzle.name}
    assert "Only one move here" in app.press("enter enter")


def test_a_wrong_collapse_is_not_given_away_and_is_punished_on_the_board(start):
    app, puzzle = at_puzzle(start, "quantum", lambda puzzle: puzzle.answer.startswith("@"))
    assert "would" not in app.text + app.press("right")
    app.enter_move(next(m for m in puzzle.game.state.legal_moves() if str(m) != puzzle.answer))
    app.wait_for("Not that one")
    app.wait_until(lambda: app.game.state.outcome or app.game.ply > puzzle.game.ply + 1)
    app.press("enter enter")
    assert app.moves == puzzle.moves


def test_a_puzzle_solved_with_the_answer_does_not_count_and_can_be_studied(start):
    app, puzzle = at_puzzle(start, "classic", lambda puzzle: puzzle.solution == puzzle.answer)
    assert "Analys" not in app.press("s")
    assert f"★ {puzzle.answer} wins the game" in app.press("i i")
    assert "does not count" in app.enter_move(puzzle.answer) + app.side_text
    assert Profile.of_user().progress.done("puzzles", "classic") == set()
    assert "Analysis" in app.press("s").split("\n")[0]
    assert "of the day" not in app.press("escape *")


def test_the_first_hint_is_the_idea_and_costs_no_rating(start, profile):
    app, puzzle = at_puzzle(start, "classic", lambda puzzle: puzzle.solution == puzzle.answer)
    assert "─ Hint ─" in app.press("i")
    assert "★" not in app.side_text
    assert "✓ Solved" in app.enter_move(puzzle.answer)
    assert not profile.progress.history("puzzle rating", "classic")


def test_a_theme_and_todays_puzzle_are_one_key_from_practice(start):
    app = start("learn")
    assert app.screen.query_one("EntryList").option_count == 5
    assert "Super · Practice" in app.choose("Super practice")
    assert "sacrifice 1 of" in app.press("tab")
    assert "free move 1 of" in app.press("tab")
    assert "★ puzzle of the day" in app.press("*")
    assert "a drill" in app.press("n")
    assert "★ puzzle of the day" in app.press("u")


def test_todays_puzzles_come_one_game_after_another(start, profile):
    for variant in ("super", "quantum"):
        app = start("puzzle")
        assert "puzzle of the day" in app.press("enter")
        assert app.game.state.variant == variant
        puzzle = puzzle_of_the_day(variant, date.today())
        profile.progress.add("puzzles", variant, puzzle.name)
    assert "You have solved both" in start("puzzle").text


def test_own_errors_come_first_in_practice(start, profile):
    keep_errors(
        [KeptError("average", "win", "1-2", "5-7", "3-6 3-8 5-7 5-6")], "quantum", profile.progress
    )
    app = start("learn")
    assert "from your games" in app.choose("Quantum practice")
    assert "✓ Solved" in app.enter_move("5-7")
    assert "a drill" in app.press("enter enter")
