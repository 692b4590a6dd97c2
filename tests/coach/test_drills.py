from collections import Counter

from scripts.data.mine_drills import KINDS, drill_from
from tictactoe_tui.coach.drills import drills, next_round
from tictactoe_tui.coach.lessons import LessonRun, steps_done
from tictactoe_tui.coach.puzzles.collection import images_of, solved_count
from tictactoe_tui.coach.reasons.reason import Kind

EVERY = drills("super")


def test_there_are_a_few_hundred_early_ones_and_no_two_are_alike():
    assert len({frozenset(images_of(drill.game)) for drill in EVERY}) == len(EVERY) >= 250
    assert all(drill.game.ply < 30 for drill in EVERY)
    counts = Counter(drill.kind for drill in EVERY)
    assert counts.keys() == {*KINDS}
    assert min(counts.values()) >= 10


def test_each_has_a_verdict_on_every_move_and_at_least_half_are_wrong():
    for drill in EVERY:
        assert drill.verdicts().keys() == {*drill.game.state.legal_moves()}
        assert 0 < 2 * len(drill.answers) <= len(drill.judged)


def test_the_miner_judges_the_shipped_drills_as_they_are_stored():
    for drill in EVERY[::60]:
        assert drill_from(drill.game, KINDS) == drill


def test_a_round_takes_the_kinds_in_turn_and_passes_over_those_that_are_done():
    kinds = (Kind.FREE_MOVE, Kind.GAVE_TWO)
    first = next_round("super", kinds, set())
    assert [drill.kind for drill in first] == [*kinds] * 5
    assert next_round("super", kinds, {first[0].name})[:9] == first[1:]


def test_every_good_move_is_accepted_and_every_other_gets_its_reason(profile):
    run = LessonRun("super", profile.progress, "drills")
    for index, step in enumerate(run.steps):
        assert "not a proof" in step.says
        for move in step.game.state.legal_moves():
            run.open(index)
            run.play(move)
            assert run.is_solved == (str(move) in step.drill.answers)
            assert str(move) in (run.praise[0] if run.is_solved else run.objection.text)


def test_a_drill_is_done_only_at_the_first_try_and_is_no_puzzle(profile):
    run = LessonRun("super", profile.progress, "drills")
    run.play(next(m for m in run.game.state.legal_moves() if m not in run.step.right_moves))
    run.play(run.step.right_moves[0])
    run.open(1)
    run.play(run.step.right_moves[0])
    assert steps_done("super", profile.progress, "drills") == (1, len(EVERY))
    assert LessonRun("super", profile.progress, "drills").step == run.steps[0]
    assert solved_count("super", profile.progress) == 0
