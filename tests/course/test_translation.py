"""The machinery, on a made-up language. test_committed.py holds the real editions to it."""

import inspect

import pytest
from babel.messages.catalog import Catalog
from nbformat.v4 import new_code_cell, new_notebook

from lesson_lib import language
from lesson_lib.exercises.notebook import code_cells
from lesson_tools import CourseError, markup
from lesson_tools.edition import read, to_bytes
from tests.tools import prose
from tests.tools.catalogue import (
    catalogue_path,
    extract,
    faults,
    in_code,
    in_notebook,
    load,
    problems,
    save,
    updated,
)
from tests.tools.refresh import refresh, translate
from tests.tools.running import run


def catalogue_of(translations):
    made = Catalog()
    for english, translation in translations.items():
        made.add(english, translation)
    return made


def places(*texts):
    return {text: ["a.py"] for text in texts}


def test_only_paragraphs_with_words_are_messages():
    blocks = {
        "## The rule": True,
        "One line\nand the next.": True,
        "```python\nx = 1\n\nname = 2\n```": False,
        "$$\\sqrt{x}\n\n\\cdot y$$": False,
        "$$\\text{gap} > 0$$": True,
        "<details>": False,
        "<summary>Answer</summary>": True,
        "`follow(joints)`": False,
        "![](images/dragon.png)": False,
        '<img alt="A dragon" src="d.png">': True,
        "---": False,
    }
    text = "\n\n".join(blocks) + "\n"
    assert prose.paragraphs(text) == [block for block, wanted in blocks.items() if wanted]
    assert prose.map_paragraphs(text, lambda block: block) == text


def test_brackets_in_code_are_no_link():
    assert markup.links("`tests[0](a)` and [b](b.md) <a href='c.md'>c</a>") == ["b.md", "c.md"]


def test_literals_are_found_in_the_order_written():
    code = 'f(g(tr("one" " two")), tr("b"))\ntr(name)\nlanguage.tr("c" if x else "d", n=tr("e"))'
    assert in_code(code) == ["one two", "b", "c", "d", "e"]


def test_an_f_string_is_refused():
    with pytest.raises(ValueError, match="can't be translated"):
        in_code('tr(f"gap {gap}")')


def test_lessons_come_first_and_each_message_names_its_file(small_course):
    found = extract()
    assert next(iter(found)) == "# First steps"
    assert found["Gap {gap}"] == ["notebooks/00_first.ipynb"]
    assert "lesson_tools/present.py" in found["All lessons"]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("gap {gap:.1f}", "X {gap}", "{fields}"),
        ("gap {gap}", "X {gap} {", "brace"),
        ("[next](02.ipynb)", "[X](03.ipynb)", "links"),
        ("<summary>Why</summary>", "<summary>X", "HTML tags"),
        ("so $a < b$", "X $a > b$", "formulas"),
        ("## Why", "X", "heading levels"),
        ("**Try:** drag", "**X：**Y", "bold"),
    ],
)
def test_a_translation_that_breaks_something_is_caught(english, translation, fault):
    (found,) = faults(english, translation)
    assert fault in found


def test_words_and_their_order_may_change():
    english = r"**Try:** {a}, {b} and $\frac{x}{\text{gap}}$"
    assert faults(english, r"$\frac{x}{\text{Y}}$ **X**：{b}{a}") == []


def test_an_update_keeps_marks_and_drops(small_course):
    old = catalogue_of({"Same, 5% of it": "A", "Drag the box.": "B", "Two\nlines": "C", "zzz": "D"})
    now = places("Same, 5% of it", "Drag the red box.", "Two lines", "New")
    save("xx", updated(old, now))
    assert language.translations("xx") == {"Same, 5% of it": "A", "Two lines": "C"}
    saved = load("xx")
    assert saved["Drag the red box."].string == "B"
    assert problems(saved, now) == [
        "a.py: 'Drag the red box.': stale",
        "a.py: 'New': missing",
    ]
    before = catalogue_path("xx").read_bytes()
    save("xx", updated(saved, now))
    assert catalogue_path("xx").read_bytes() == before


def test_unused_and_broken_entries_are_problems():
    found = problems(catalogue_of({"Old": "A", "{n} hits": "B"}), places("{n} hits"))
    assert "{fields}" in found[0]
    assert found[1:] == ["'Old': no longer used"]


def test_links_work_from_the_editions_folder(small_course):
    lesson = translate(read(small_course / "00_first.ipynb"), "xx", {"## The rule": "## La règle"})
    assert markup.links(lesson.cells[0].source) == [
        "01_second.ipynb#La-règle",
        "../../docs/guide.md",
        "../images/dragon.png",
    ]


@pytest.mark.parametrize("translation", ["Loin ?", 'Dites "a\\b"', "Un.\n\nDeux."])
def test_the_words_in_code_are_translated_and_its_keys_and_colours_are_not(translation):
    code = """%time
def far(a):
    '''How far?'''
    keys = dict(keys={"Jump": "Space"}, color="red", sprite=["krrr..", ".b..b."])  # a note
    return "How far?", f"Score: {a + 1}", keys
"""
    lesson = new_notebook(cells=[new_code_cell('set_language("en")'), new_code_cell(code)])
    assert in_notebook(lesson) == ["How far?", "Jump", "a note", "How far?", "Score: {a + 1}"]
    words = {"How far?": translation, "Jump": "跳", "a note": "注", "Score: {a + 1}": "{a + 1} 分"}
    source = translate(lesson, "xx", words | {"Space": "空格"}).cells[1].source
    exec(source.removeprefix("%time"), names := {})
    assert inspect.getdoc(names["far"]).strip() == translation and "# 注" in source
    said, score, options = names["far"](1)
    assert (said, score, options["keys"]) == (translation, "2 分", {"跳": "Space"})


def test_a_lesson_must_set_its_language():
    with pytest.raises(CourseError, match="set_language"):
        translate(new_notebook(cells=[new_code_cell("pass")]), "xx", {})


def test_another_language_needs_only_a_catalogue(small_course):
    save("xx", catalogue_of({"# Second": "# Deuxième"}))
    refresh(small_course / "01_second.ipynb", "xx")
    lesson = read(small_course / "xx/01_second.ipynb")
    assert lesson.cells[0].source == "# Deuxième\n\n## The rule"
    assert code_cells(lesson)[0].outputs[0].text == "xx\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "complained"),
        ("import lesson_lib; print(lesson_lib.__file__)", "shows the path"),
    ],
)
def test_a_refresh_refuses_a_notebook_that_is_not_clean(code, complaint):
    with pytest.raises(CourseError, match=complaint):
        run(new_notebook(cells=[new_code_cell(code)]))


def test_a_refresh_keeps_the_id_of_a_reworded_cell(small_course):
    path = small_course / "01_second.ipynb"
    lesson = read(path)
    lesson.cells[0].source += "\n\nOne more sentence."
    path.write_bytes(to_bytes(lesson))
    refresh(path, "en")
    assert [cell.id for cell in read(path).cells] == [cell.id for cell in lesson.cells]
