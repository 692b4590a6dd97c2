import doctest
import re
from pathlib import Path

import pytest

from tictactoe_tui.records.reader import parse_record

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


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


def links_in(page):
    """Each link within the project, as the file that it leads to and its anchor, if any."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


def anchors_in(page):
    """The anchors that GitHub gives to the page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for target, anchor in links_in(page):
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links_in(page) if target != page.resolve()}
    assert [page for page in PAGES[1:] if page.resolve() not in linked] == []
