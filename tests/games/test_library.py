"""What holds for every variant, and Classic's own few rules."""

import dataclasses
import pickle
import subprocess
import sys
from functools import cache

import pytest

from tests.support.positions import RULES, after, game_after, notation, random_games
from tictactoe_tui.games import IllegalMove, new_game

EVERY_NOTATION = [
    text
    for a in "123456789"
    for text in (a, f"@{a}", *(f"{a}{join}{b}" for b in "123456789" for join in ("", "-")))
]


@pytest.mark.parametrize("rules", RULES)
def test_exactly_the_legal_moves_are_accepted(rules):
    for game in random_games(*rules, count=4):
        for state in game.states:
            accepted = set()
            for text in EVERY_NOTATION:
                try:
                    accepted.add(state.parse_move(text))
                except IllegalMove:
                    continue
            assert accepted == set(state.legal_moves())
            assert bool(accepted) == (state.outcome is None)


@pytest.mark.parametrize("rules", RULES)
def test_states_are_immutable_values(rules):
    for game in random_games(*rules, count=5):
        again = game_after(rules[0], " ".join(notation(game.moves)), rules[1])
        assert again.states == game.states == pickle.loads(pickle.dumps(game.states))
        assert len({*game.states, *again.states}) == len(game.states)
        with pytest.raises(dataclasses.FrozenInstanceError):
            game.state.outcome = None


@pytest.mark.parametrize(("variant", "other"), [("super", "quantum"), ("quantum", "super")])
def test_a_move_of_another_variant_is_illegal(variant, other):
    for move in (new_game(other).legal_moves()[0], "55", None):
        with pytest.raises(IllegalMove):
            new_game(variant).play(move)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("chess",), "choose super, quantum or classic"),
        (("super", "average"), "choose majority or draw"),
        (("classic", "draw"), "it needs none"),
    ],
)
def test_new_game_names_the_choices(arguments, message):
    with pytest.raises(ValueError, match=message):
        new_game(*arguments)


def test_classic_has_255168_complete_games():
    @cache
    def games(state):
        return sum(games(state.play(move)) for move in state.legal_moves()) or 1

    assert games(new_game("classic")) == 255168


def test_classic_outcomes_explain_themselves():
    assert str(after("classic", "1 4 2 5 3").outcome) == "X wins: three in the top row"
    assert after("classic", "1 2 3 5 4 6 8 7 9").outcome.winner is None


def test_a_new_move_replaces_what_was_undone():
    game = game_after("classic", "1 2 3").at(1)
    assert notation(game.undone) == ["2", "3"]
    assert game.at(99).state == after("classic", "1 2 3")
    assert notation(game.play(game.state.parse_move("9")).line) == ["1", "9"]


def test_the_library_imports_neither_textual_nor_rich():
    code = "import sys, tictactoe_tui.games; print({'textual', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
