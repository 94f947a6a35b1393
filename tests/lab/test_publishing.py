import re

import pytest

from lab.headlines import HEADER, headlines
from lab.publishing import ROOT, markdown, pages, publish, published


def test_a_table_is_written_in_its_place_and_read_back(tmp_path):
    page = tmp_path / "README.md"
    page.write_text("Above\n<!-- table: t -->\n| old |\n<!-- end -->\nBelow\n")
    publish("t", ["Set", "r"], [["A", 0.12345]], tmp_path)
    assert published("t", tmp_path) == {"A": {"Set": "A", "r": "0.123"}}
    assert page.read_text().startswith("Above") and page.read_text().endswith("Below\n")
    with pytest.raises(LookupError):
        publish("other", ["Set"], [], tmp_path)


def test_the_readme_repeats_the_cards_figures():
    assert markdown(HEADER, headlines()) in (ROOT / "README.md").read_text("utf-8")


@pytest.mark.parametrize("page", sorted(pages()), ids=lambda page: str(page.relative_to(ROOT)))
def test_every_table_is_filled_and_every_link_leads_somewhere(page):
    text = page.read_text("utf-8")
    assert all(map(published, re.findall(r"<!-- table: (\S+) -->", text)))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
