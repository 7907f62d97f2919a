"""`lessons grade`, on what a class really hands in."""

import csv
import json
import sys

import pytest
from bs4 import BeautifulSoup

from lesson_lib import cli
from lesson_lib._course.marking import marks, submissions
from tests.course.homework import answered, lay_out, snapshot, zipped
from tests.promise.test_released import RELEASED

ONE = "01_rect_rect.ipynb"
TOUCHING = "a.left < b.right", "a.left <= b.right"
MARKUP = "<img src=x onerror=alert(1)>"


def doing(line):
    """Lesson 01, with a line added to its first answer."""
    return answered("01", ("    across = a.left", f"    {line}\n    across = a.left"))


def grade(folder, *more):
    out = folder.with_name("out")
    assert cli.main(["grade", str(folder), str(out), *more]) == 0
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def forged():
    notebook = json.loads(answered("01", solutions=False))
    for cell in notebook["cells"]:
        if "exercise" in cell["metadata"].get("tags", []):
            cell["source"] = "print('✓ Correct!')"
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Correct!"}]
    return json.dumps(notebook).encode()


@pytest.fixture(scope="module")
def a_class(tmp_path_factory):
    files = {
        "ada/deep/renamed.ipynb": answered("01"),
        f"ada/.ipynb_checkpoints/{ONE}": b"litter",
        "ada/essay.docx": b"",
        "李明.zip": zipped(
            {f"zh/{ONE}": answered("01", TOUCHING, language="zh"), "__MACOSX/._a": b""}
        ),
        "lee_4471_01_rect_rect.ipynb": answered("01", solutions=False),
        "lee_4471_01_rect_rect (1).ipynb": answered("01", TOUCHING),
        f"Old Hand_12_assignsubmission_file_/{ONE}": (RELEASED / ONE).read_bytes(),
        "=1+1/a.ipynb": doing(f"print({MARKUP!r}); raise ValueError({MARKUP!r})"),
        f"forger/{ONE}": forged(),
        f"borrower/{ONE}": doing("return rects_overlap(a, b)"),
        f"no check/{ONE}": answered("01", ('check("rects', '# check("rects')),
        f"cut/{ONE}": answered("01")[:999],
        "cut/notes.ipynb": b'{"cells": [], "metadata": {}}',
        "climber.zip": zipped({"../../../../out/x.ipynb": answered("01"), "/abs/y.py": b""}),
        "large.zip": zipped({ONE: bytes(101 * 2**20)}),
        "torn.zip": b"PK",
        "index.html": b"",
    }
    folder = lay_out(tmp_path_factory.mktemp("class") / "in", files)
    before = snapshot(folder)
    rows = grade(folder)
    assert snapshot(folder) == before
    return rows, folder.with_name("out")


def test_each_student_is_found_and_only_their_own_right_code_earns(a_class):
    rows, out = a_class
    assert {name: "".join(row.values()) for name, row in rows.items()} == {
        **dict.fromkeys(["ada", "Old Hand_12", "no check", "climber"], "211"),
        **dict.fromkeys(["李明", "lee_4471", "'=1+1", "borrower"], "101"),
        **dict.fromkeys(["forger", "cut", "large", "torn"], "000"),
    }
    assert list(rows["ada"]) == ["total", "rects_overlap", "rect_inside"]
    assert (out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert {path.name for path in out.iterdir()} == {"index.html", "marks.csv", "students"}


def test_the_class_page_draws_the_commonest_mistake_without_names_and_lists_doubts(a_class):
    index = page(a_class[1] / "index.html")
    first = index.select_one("#mistakes article")
    assert "touching counted as a hit" in first.text and "2 / 12" in first.text
    assert first.img["src"].startswith("data:image/png;base64,iVBOR")
    for hidden in index.select(".name"):
        hidden.extract()
    assert "李明" not in index.text and "lee" not in index.text
    assert not index.select("script, link, [src^=http]")
    notes = [item.text for item in page(a_class[1] / "index.html").select("ul li")]
    for who, words in [
        ("lee_4471", "more than once"),
        ("cut", "damaged"),
        ("cut", "none of the lessons"),
        ("large", "too large"),
        ("torn", "damaged"),
        ("ada", "essay.docx"),
        ("Not notebooks", "index.html"),
    ]:
        assert any(note.startswith(who) and words in note for note in notes), (who, words)


def test_feedback_has_the_counter_example_and_a_students_text_stays_text(a_class):
    out = a_class[1]
    links = {link.text: link["href"] for link in page(out / "index.html").select("tbody a")}
    lee, other = (page(out / links[name]) for name in ("lee_4471", "=1+1"))
    assert "Expected: False" in lee.text and len(lee.select("img")) == 1
    assert MARKUP in other.text and not other.select("img")


@pytest.mark.slow
def test_whatever_an_answer_does_costs_that_exercise_only(tmp_path, monkeypatch):
    monkeypatch.setattr(marks, "SECONDS_AN_EXERCISE", 12)
    lines = [
        "if",
        "while True: pass",
        "exit()",
        "__import__('os')._exit(0)",
        "sum(__import__('itertools').count())",
        "input()",
    ]
    if sys.platform == "linux":
        lines.append("while True: globals().setdefault('heap', []).append(bytes(2**28))")
    files = {f"{n}/{ONE}": doing(line) for n, line in enumerate(lines)}
    rows = grade(lay_out(tmp_path / "in", files))
    assert ["".join(row.values()) for row in rows.values()] == ["101"] * len(lines)


def test_one_zip_of_the_class_a_choice_of_lessons_and_a_second_run(tmp_path, capsys):
    work = {f"7b/bo/{ONE}": answered("01"), "7b/al/02.ipynb": answered("02")}
    (tmp_path / "all.zip").write_bytes(zipped(work))
    rows = grade(tmp_path / "all.zip", "01")
    assert {name: row["total"] for name, row in rows.items()} == {"al": "0", "bo": "2"}
    (tmp_path / "out/marks.csv").write_text("edited by hand", "utf-8")
    assert grade(tmp_path / "all.zip", "--lang", "zh")["al"]["circle_inside"] == "1"
    assert [path.read_text("utf-8") for path in tmp_path.glob("out/marks *")] == ["edited by hand"]
    assert cli.main(["grade", str(tmp_path), str(tmp_path / "inside")]) == 1
    assert "outside the submissions" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("stem", "student"),
    [
        ("lee_4471_01_rect_rect (1)", "lee_4471"),
        ("lee_LATE_4471_998877_01_rect_rect-1", "lee_4471"),
        ("lee_4471_homework", "lee_4471"),
        ("lee_4471_my-work", "lee_4471"),
        ("Ann Li - 01_rect_rect", "Ann Li"),
        ("01_rect_rect_王芳 (2)", "王芳"),
        ("my-work (2)", "my-work (2)"),
        ("2024001_01_rect_rect", "2024001"),
    ],
)
def test_whose_a_loose_file_is(stem, student):
    assert submissions._student_in(stem, ["01_rect_rect"]) == student
