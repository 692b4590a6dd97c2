import doctest
import re
from pathlib import Path

import pytest

from tictactoe_tui.records.reader import parse_record

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_library_examples_run():
    path = str(ROOT / "docs" / "library.md")
    results = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_sample_records_are_as_the_app_would_write_them():
    manual = (ROOT / "docs/records.md").read_text("utf-8")
    whole, variations = re.findall(r"```ttt\n(.*?)```", manual, re.S)
    assert str(parse_record(whole)) == whole
    assert variations.split("\n\n")[1] in str(parse_record(variations))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
