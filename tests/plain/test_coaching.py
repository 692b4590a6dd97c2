from itertools import groupby

import pytest

from tests.plain.conftest import finish
from tictactoe_tui.coach.lessons import course, steps_done
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles.collection import drills, solved_count
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.profile import Profile


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_course_can_be_finished(start, variant):
    steps, lines = course(variant), [variant]
    for part, some in groupby(steps, lambda step: step.part):
        lines += [part] * (part != "rules") + [str(step.right_moves[0]) for step in some]
    said = start("learn").communicate("\n".join(lines).encode())[0].decode()
    assert said.count("Well played.") == len(steps)
    assert steps_done(variant, Profile.of_user().progress) == (len(steps),) * 2


def test_the_possible_boards_can_be_listed(play):
    said = play("quantum --aids off", "1-2", "2-5", "possible")
    assert said[said.index("There are 3 possible boards.") + 1] == "Board 1: X1 in 1 and O2 in 2."


def test_a_wrong_move_in_a_lesson_is_not_played(play):
    step = course("classic")[0]
    wrong = next(move for move in step.game.state.legal_moves() if move not in step.right_moves)
    said = play("learn classic", wrong, "hint", "hint")
    assert step.objection(wrong).text in said
    assert said[-2] == f"Play {step.right_moves[0]}."


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_solved(play, profile, variant):
    puzzle = PuzzleRun(variant, profile.progress).puzzle
    game = puzzle.game.along(puzzle.line)
    plies = range(puzzle.game.ply, game.ply)
    ours = [game.line[ply] for ply in plies if game.states[ply].turn is puzzle.game.state.turn]
    said = play(f"puzzle {variant}", *ours, "next")
    assert any(line.startswith("Solved.") for line in said)
    assert sum(line.startswith("Puzzle ") for line in said) == 2
    assert solved_count(variant, Profile.of_user().progress) == 1


def test_a_wrong_move_in_a_puzzle_is_punished_and_taken_back(play, profile):
    puzzle = PuzzleRun("classic", profile.progress).puzzle
    wrong = next(move for move in puzzle.game.state.legal_moves() if move != puzzle.line[0])
    said = play("puzzle classic", wrong, "hint", "hint")
    assert any(line.startswith("Not that one. ") for line in said)
    assert "Type hint again for the answer." in said
    assert said[-2].startswith(f"Answer. {puzzle.answer} ")


def test_a_teaching_game_asks_before_the_computer_replies(start):
    process = start("classic --vs master --as o --aids coach --moves 1")
    said = finish(process, b"2\n5\nyes\n4\nno\nmoves\n")
    warnings = [line for line in said if line.startswith("Coach: ")]
    assert [line[:22] for line in warnings] == ["Coach: 2 is a mistake.", "Coach: 4 is a mistake."]
    assert said.count("X to move. But first: Take it back? Type yes or no.") == 3
    assert "Taken back: 2." in said
    assert any(line.startswith("Played: X 1, O 4, X ") for line in said)


def test_drills_are_there_too(play):
    said = play("learn super", "drills", drills("super")[0].answer)
    assert any(line.startswith("Solved.") for line in said)
