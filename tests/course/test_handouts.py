import sys
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from lesson_lib.exercises.notebook import code_cells
from lesson_lib.language import languages
from lesson_tools import cli
from lesson_tools.edition import lesson_files, read
from lesson_tools.export import prose


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def page(small_course, tmp_path):
    assert cli.main(["export", str(tmp_path / "讲义 out")]) == 0
    return parse(tmp_path / "讲义 out/00_first.html")


def test_pages_link_to_one_another(page):
    assert [link["href"] for link in page.nav("a")] == ["index.html", "01_second.html"]
    assert page.find("a", string="the rule")["href"] == "01_second.html#The-rule"
    assert (page.progress["value"], page.progress["max"]) == ("1", "2")


def test_a_linked_markdown_file_becomes_a_page(page, tmp_path):
    address = page.find("a", string="a guide")["href"]
    assert parse(tmp_path / "讲义 out" / address).main.p.text == "guide"


def test_pictures_keep_their_description_and_printed_text_stays_text(page):
    assert page.select_one(".output img")["alt"] == 'Two "boxes"'
    assert page.select_one(".output pre").text == "<b>en</b>"


def test_what_is_folded_is_also_an_endnote_for_paper(page):
    assert page.summary["data-note"] == "(note 1, at the end)"
    (note,) = page.select(".endnotes > ol > li")
    assert [heading.text for heading in note("h4")] == ["Show the answer", "Why?"]
    assert note.math
    assert not note.details


def test_export_keeps_what_is_there(small_course, tmp_path, capsys):
    (tmp_path / "index.html").write_text("my site")
    assert cli.main(["export", str(tmp_path)]) == 0
    assert (tmp_path / "index.html").read_text() == "my site"
    printed = capsys.readouterr()
    assert "  index.html\n" in printed.out
    assert "%|" not in printed.err  # a log gets no bar


def test_a_terminal_gets_a_progress_bar(small_course, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli.main(["export", str(tmp_path)]) == 0
    assert "6/6" in capsys.readouterr().err


def test_formulas_survive_markdown():
    page = BeautifulSoup(prose("| a |\n|---|\n| $|x_1| < y_1*z*2$ `$HOME$` |"), "html.parser")
    assert page.td.math.text.replace("∗", "*") == "|x1|<y1*z*2"
    assert page.td.code.text == "$HOME$"


def test_aligned_formulas_become_unnumbered_rows():
    page = BeautifulSoup(
        prose(r"$$\begin{aligned} a &= 7 \\ b &= 8 \end{aligned}$$"), "html.parser"
    )
    assert [row.text for row in page("mtr")] == ["a=7", "b=8"]


@pytest.mark.slow
@pytest.mark.parametrize("code", languages())
def test_the_real_course_needs_no_network_and_has_no_dead_link(tmp_path, code):
    assert cli.main(["export", str(tmp_path), "--lang", code]) == 0
    pages = {path.name: parse(path) for path in tmp_path.glob("*.html")}
    everything = {path: parse(path) for path in tmp_path.rglob("*.html")}
    for path, page in everything.items():
        for link in page.select("a[href]:not([href^=http])"):
            file, _, anchor = unquote(link["href"]).partition("#")
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path.name, file)
            ids = {unquote(each["id"]) for each in everything[target](id=True)} if anchor else {""}
            assert anchor in ids, (path.name, link["href"])
    for name, page in pages.items():
        assert not page.select("script, link, img:not([alt]), img[src^=http]"), name
        assert not [m.text for m in page("math") if "\\" in m.text or "&" in m.text], name
    for path in lesson_files(code):
        outputs = [output for cell in code_cells(read(path)) for output in cell.outputs]
        pictures = {
            o.data["image/png"].strip() for o in outputs if "image/png" in o.get("data", {})
        }
        shown = {img["src"].partition(",")[2] for img in pages[f"{path.stem}.html"]("img")}
        assert pictures and pictures <= shown, path.name
