"""A new variant needs a row in each layer's table. This names the one that is missing."""

from importlib import import_module

import pytest

from tictactoe_tui.coach.lessons import lesson
from tictactoe_tui.coach.puzzles.collection import puzzles
from tictactoe_tui.games.variants import VARIANTS


@pytest.mark.parametrize(
    ("module", "table"),
    [
        ("words.registry", "WORDINGS"),
        ("engines.registry", "ENGINES"),
        ("ui.drawing.registry", "DRAWINGS"),
        ("ui.board.registry", "VIEWS"),
    ],
)
def test_each_layer_has_a_row_for_every_variant(module, table):
    assert getattr(import_module(f"tictactoe_tui.{module}"), table).keys() == VARIANTS.keys()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_a_lesson_and_puzzles(variant):
    assert lesson(variant)
    assert puzzles(variant)
