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
    assert "Only one first move" in app.press("enter enter")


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
    assert "Study" not in app.press("s")
    assert f"★ {puzzle.answer} wins the game" in app.press("i i")
    assert "does not count" in app.enter_move(puzzle.answer) + app.side_text
    assert Profile.of_user().progress.done("puzzles", "classic") == set()
    assert "Analysis" in app.press("s").split("\n")[0]
    assert "★ puzzle of the day" in app.press("escape *")


def test_the_first_hint_is_the_idea_and_costs_no_rating(start, profile):
    app, puzzle = at_puzzle(start, "classic", lambda puzzle: puzzle.solution == puzzle.answer)
    assert "─ Hint ─" in app.press("i")
    assert "★" not in app.side_text
    assert "✓ Solved" in app.enter_move(puzzle.answer)
    assert not profile.progress.history("puzzle rating", "classic")


def test_the_menu_has_four_rows_and_a_key_picks_a_theme(start):
    app = start("puzzle")
    assert app.screen.query_one("EntryList").option_count == 4
    assert "Super · Puzzle" in app.choose("Super")
    assert "sacrifice 1 of" in app.press("tab")
    assert "free move 1 of" in app.press("tab")
    assert "From your games" in app.press("escape")


def test_todays_puzzles_come_one_game_after_another(start, profile):
    for variant in VARIANTS:
        app = start("puzzle")
        assert "puzzle of the day" in app.choose("Today's")
        assert app.game.state.variant == variant
        puzzle = puzzle_of_the_day(variant, date.today())
        profile.progress.add("puzzles", variant, puzzle.name)
    assert "You have solved them all" in start("puzzle").text


def test_own_errors_open_once_there_are_some(start):
    assert "No games yet" in start("puzzle").choose("From your games")
    keep_errors([KeptError("", "draw", "2", "5", "1")], "classic", Profile.of_user().progress)
    app = start("puzzle")
    assert "from your games 1 of 1" in app.choose("From your games")
    assert "✓ Solved" in app.enter_move("5")
    assert "1/1" in app.press("escape")
