"""The manual stays true to the code."""

import doctest
import re
from urllib.parse import unquote

import pytest

from lesson_tools import markup
from lesson_tools.edition import ROOT
from tests.promise.surface import promised

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for address in markup.links(page.read_text("utf-8")):
        if path := markup.local_path(address):
            assert (page.parent / unquote(path)).exists(), address


def test_the_readme_lists_every_page():
    listed = {ROOT / address for address in markup.links(PAGES[0].read_text("utf-8"))}
    assert {page for page in PAGES[1:] if page.parent.name != "teaching"} <= listed


def test_the_reference_example_gives_what_it_shows():
    failed, tried = doctest.testfile(ROOT / "docs/library.md", False, encoding="utf-8")
    assert tried and not failed


def test_every_public_name_is_in_the_manual():
    code = " ".join(re.findall(r"`[^`\n]+`", "".join(page.read_text("utf-8") for page in PAGES)))
    names = {name.rpartition(".")[2] for name in promised() if name.startswith("lesson_lib.")}
    assert names - set(re.findall(r"\w+", code)) <= {"main"}  # the command has its own page
