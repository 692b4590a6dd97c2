"""A new variant needs a row in each layer's table. These tests name the one that is missing."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

from tictactoe_tui.coach.lessons import course
from tictactoe_tui.coach.puzzles.collection import puzzles
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.ui.drawing.registry import DRAWINGS
from tictactoe_tui.words.registry import WORDINGS

ROOT = Path(__file__).parents[2]
TABLES = [
    "tictactoe_tui.levels.SCALES",
    "tictactoe_tui.games.variants.VARIANTS",
    "tictactoe_tui.records.movetext._OPENINGS",
    "tictactoe_tui.words.registry.WORDINGS",
    "tictactoe_tui.engines.registry.ENGINES",
    "tictactoe_tui.coach.registry.COACHING",
    "tictactoe_tui.ui.drawing.registry.DRAWINGS",
    "tictactoe_tui.ui.board.variants.VIEWS",
    "scripts.data.mine_puzzles.SOURCES",
]


@pytest.mark.parametrize("table", TABLES)
def test_each_table_has_a_row_for_every_variant(table):
    module, _, name = table.rpartition(".")
    assert getattr(import_module(module), name).keys() == VARIANTS.keys()


def test_no_table_of_variants_is_left_out_of_the_list():
    found = set()
    for path in [*ROOT.glob("tictactoe_tui/**/*.py"), *ROOT.glob("scripts/**/*.py")]:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(value := getattr(node, "value", None), ast.Dict):
                keys = {getattr(key, "value", None) for key in value.keys}
                if keys == VARIANTS.keys():
                    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                    found.add(f"{module}.{target.id}")
    assert "tictactoe_tui.words.registry.WORDINGS" in found
    assert found <= {*TABLES}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_a_lesson_puzzles_and_a_narration(variant):
    assert course(variant)
    assert puzzles(variant)
    assert WORDINGS[variant].narration.notation


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_diagram_belongs_to_a_section_of_the_rules(variant):
    assert DRAWINGS[variant].diagrams.keys() <= WORDINGS[variant].rules.keys()
