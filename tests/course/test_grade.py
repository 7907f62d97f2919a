"""`lessons grade`, on what a class really hands in."""

import csv
import json
import re
import shutil
import socket
import sys
import time
from pathlib import Path

import psutil
import pytest
from bs4 import BeautifulSoup

from lesson_tools import cli
from lesson_tools.grade import marks
from tests.course.beginners import (
    CHECK,
    HELPERS,
    RIGHT,
    RIGHT_WAYS,
    TEST,
    WRONG_WAYS,
    function,
    notebook_of,
)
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


def digits(row):
    """The total, and then each mark."""
    return "".join(mark for name, mark in row.items() if name not in ("possible", "look by hand"))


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
        f"ada/{ONE}": answered("01"),
        f"mo_4472_903_{ONE}": b"",
        f"ada/.ipynb_checkpoints/{ONE}": b"litter",
        "ada/essay.docx": b"",
        "李明.zip": zipped(
            {f"zh/{ONE}": answered("01", TOUCHING, language="zh"), "__MACOSX/._a": b""}
        ),
        "lee_4471_901_01_rect_rect.ipynb": answered("01", solutions=False),
        "lee_4471_902_01_rect_rect (1).ipynb": answered("01", TOUCHING),
        f"Old Hand_12_assignsubmission_file_/{ONE}": (RELEASED / ONE).read_bytes(),
        f"=1+1/{ONE}": doing(f"print({MARKUP!r}); raise ValueError({MARKUP!r})"),
        f"forger/{ONE}": forged(),
        f"borrower/{ONE}": doing("return rects_overlap(a, b)"),
        f"no check/{ONE}": answered("01", ('check("rects', '# check("rects')),
        f"cut/{ONE}": answered("01")[:999],
        "cut/notes.ipynb": b'{"cells": [], "metadata": {}}',
        "climber.zip": zipped({f"../../../../{ONE}": answered("01"), "/abs/y.py": b""}),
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
    assert {name: digits(row) for name, row in rows.items()} == {
        **dict.fromkeys(["ada", "Old Hand_12", "no check", "climber"], "211"),
        **dict.fromkeys(["李明", "lee_4471", "'=1+1", "borrower"], "101"),
        **dict.fromkeys(["forger", "cut", "large", "torn", "mo_4472"], "000"),
    }
    assert list(rows["ada"]) == [
        "total",
        "possible",
        "look by hand",
        "rects_overlap",
        "rect_inside",
    ]
    assert (out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert {path.name for path in out.iterdir()} == {
        "index.html",
        "names.html",
        "marks.csv",
        "students",
    }


def test_the_class_page_draws_the_commonest_mistake_without_names_and_lists_doubts(a_class):
    index = page(a_class[1] / "index.html")
    first = index.select_one("#mistakes article")
    assert "touching counted as a hit" in first.text and "2 / 13" in first.text
    assert first.img["src"].startswith("data:image/png;base64,iVBOR")
    assert "李明" not in index.text and "lee" not in index.text
    assert not index.select("script, link, [src^=http]")
    notes = [item.text for item in page(a_class[1] / "names.html").select("ul li")]
    for who, words in [
        ("lee_4471", "more than once"),
        ("cut", "damaged"),
        ("cut", "none of the lessons"),
        ("large", "too large"),
        ("torn", "damaged"),
        ("ada", "essay.docx"),
        ("Not lessons", "index.html"),
    ]:
        assert any(note.startswith(who) and words in note for note in notes), (who, words)


def test_feedback_has_the_counter_example_and_a_students_text_stays_text(a_class):
    out = a_class[1]
    links = {link.text: link["href"] for link in page(out / "names.html").select("tbody a")}
    lee, other = (page(out / links[name]) for name in ("lee_4471", "=1+1"))
    assert "Expected: False" in lee.text and len(lee.select("img")) == 1
    assert MARKUP in other.text and not other.select("img")


@pytest.mark.slow
def test_whatever_an_answer_does_costs_that_exercise_only(tmp_path, monkeypatch):
    monkeypatch.setattr(marks, "SECONDS_A_STEP", 8)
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
    assert [digits(row) for row in rows.values()] == ["101"] * len(lines)


def test_one_zip_of_the_class_a_choice_of_lessons_and_a_second_run(tmp_path, capsys):
    work = {f"7b/bo/{ONE}": answered("01"), "7b/al/02_circle_circle.ipynb": answered("02")}
    (tmp_path / "all.zip").write_bytes(zipped(work))
    rows = grade(tmp_path / "all.zip", "01")
    assert {name: row["total"] for name, row in rows.items()} == {"al": "0", "bo": "2"}
    (tmp_path / "out/marks.csv").write_text("edited by hand", "utf-8")
    assert grade(tmp_path / "all.zip", "--lang", "zh")["al"]["circle_inside"] == "1"
    assert [path.read_text("utf-8") for path in tmp_path.glob("out/marks *")] == ["edited by hand"]
    assert cli.main(["grade", str(tmp_path), str(tmp_path / "inside")]) == 1
    assert "outside the submissions" in capsys.readouterr().err


def changed(content, change):
    notebook = json.loads(content)
    change(notebook)
    return json.dumps(notebook).encode()


@pytest.mark.slow
def test_a_notebook_earns_what_its_student_saw(tmp_path):
    files = {}
    for way, cells in (RIGHT_WAYS | WRONG_WAYS).items():
        work = HELPERS | {ONE: notebook_of(cells)}
        if way != "runs a notebook":  # or the answer in it would count
            del work["lib/helpers.ipynb"]
        files |= {f"{way}/{name}": content for name, content in work.items()}
    rows = grade(lay_out(tmp_path / "in", files))
    marks = {name: row["rects_overlap"] for name, row in rows.items()}
    assert marks == dict.fromkeys(RIGHT_WAYS, "1") | dict.fromkeys(WRONG_WAYS, "0")


def test_two_lessons_in_one_notebook_and_a_platforms_helper(tmp_path):
    second = json.loads(answered("02"))["cells"]
    files = {
        f"ann_7_9002_{ONE}": changed(answered("01"), lambda each: each["cells"].extend(second)),
        f"lee_42_9001_{ONE}": notebook_of(RIGHT_WAYS["runs a file"]),
        "lee_42_9003_helper-1.py": HELPERS["helper.py"],
    }
    rows = grade(lay_out(tmp_path / "in", files))
    assert {name: digits(row) for name, row in rows.items()} == {
        "ann_7": "41111",
        "lee_42": "11000",
    }
    feedback = page(tmp_path / "out/students/lee_42-feedback.html").text
    assert "1 of 4" in feedback and "02_circle_circle.ipynb was not handed in" in feedback
    assert "ann" not in feedback


def test_a_0_that_would_surprise_is_told_to_both(tmp_path, capsys):
    def stub_of(notebook):
        return next(c for c in notebook["cells"] if "def my_rects" in "".join(c["source"]))

    def shown(**output):
        output = {"output_type": "display_data", "data": {"text/plain": "Correct!"}} | output
        return changed(answered("01", TOUCHING), lambda n: stub_of(n).update(outputs=[output]))

    def verdict(state):
        return {"lesson_check": {"state": state, "exercise": "rects_overlap"}}

    files = {
        f"ann/{ONE}": shown(),
        f"bob/{ONE}": shown(data={}, metadata=verdict("right")),
        f"cat/{ONE}": changed(answered("01"), lambda n: stub_of(n).update(cell_type="raw")),
        f"dan/{ONE}": shown(metadata=verdict("wrong")),
    }
    rows = grade(lay_out(tmp_path / "in", files))
    said = capsys.readouterr().out
    for who, words in ("ann", "shows “Correct!”"), ("bob", "shows “Correct!”"), ("cat", "Raw cell"):
        assert re.search(f"{who}: rects_overlap: .*{words}", said)
        assert words in page(tmp_path / f"out/students/{who}-feedback.html").text
    assert {name: row["look by hand"] for name, row in rows.items()} == {
        **dict.fromkeys(["ann", "bob", "cat"], "rects_overlap"),
        "dan": "",
    }


def test_a_run_that_cannot_be_repeated_is_named_and_its_first_error_shown(tmp_path):
    ways = {
        "typed": ["size = int(input('2 or 3? '))", function(test=f"size > 1 and {TEST}") + CHECK],
        "newer": ["gap = 0 +* 1", function("gap") + CHECK],
        "late": [f"gap = k\n{RIGHT}", "k = 0"],
        "plain": [function(test="True") + CHECK],
    }
    files = {f"{way}/{ONE}": notebook_of(cells) for way, cells in ways.items()}
    rows = grade(lay_out(tmp_path / "in", files))
    assert {way for way in rows if rows[way]["look by hand"]} == {"typed", "newer", "late"}
    feedback = page(tmp_path / "out/students/newer-feedback.html").text
    assert feedback.index("Python cannot read this cell") < feedback.index("NameError")


def test_nothing_that_one_student_does_costs_another_a_mark(tmp_path):
    harms = [
        "import os, shutil; shutil.rmtree(os.getcwd())",
        "import os, shutil; shutil.rmtree(os.path.dirname(os.getcwd()))",
        "import os\nfor n in range(3, 20):\n    os.write(n, b'?\\n')",
        "import os; os.closerange(0, 99)",
    ]
    files = {f"{n}/{ONE}": notebook_of([harm, RIGHT]) for n, harm in enumerate(harms)}
    files |= {f"{n}/02_circle_circle.ipynb": answered("02") for n in "01"}
    rows = grade(lay_out(tmp_path / "in", files | {f"ann/{ONE}": answered("01")}))
    assert [rows[name]["total"] for name in ("0", "1", "ann")] == ["3", "3", "2"]
    assert rows["2"]["look by hand"] == "rects_overlap rect_inside"


def test_a_notebook_is_fenced_in(tmp_path, monkeypatch):
    secret, new = lay_out(tmp_path, {"teacher/a.txt": b"hush"}) / "teacher/a.txt", tmp_path / "new"
    monkeypatch.setenv("PASSWORD", "hush")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = [
            f"open({str(secret)!r}).read()",
            f"open({str(tmp_path / 'in/ann' / ONE)!r})",
            f"os.listdir({str(secret.parent)!r})",
            "os.listdir('../../..')",
            f"open({str(new)!r}, 'w')",
            f"os.mkdir({str(new)!r})",
            f"os.remove({str(secret)!r})",
            f"os.rename({str(secret)!r}, 'mine')",
            f"os.symlink({str(secret)!r}, 'link')",
            f"shutil.rmtree({str(secret.parent)!r})",
            f"sqlite3.connect({str(new)!r})",
            f"subprocess.run([sys.executable, '-c', {f'open({str(new)!r}, chr(119))'!r}])",
            f"socket.create_connection({server.getsockname()!r})",
            "os.environ['PASSWORD']",
        ]
        cells = ["import os, shutil, socket, sqlite3, subprocess, sys\ngot = []"]
        cells += [f"{line}\ngot.append({number})" for number, line in enumerate(tries)]
        cells += [f"!echo > {new}\n%pip install nothing\nos.system({f'echo > {new}'!r})"]
        cells += ["open('own.txt', 'w').write('a'); os.remove('own.txt')\nassert not got\n" + RIGHT]
        files = {f"ann/{ONE}": answered("01"), f"eve/{ONE}": notebook_of(cells)}
        rows = grade(lay_out(tmp_path / "in", files))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert rows["eve"]["rects_overlap"] == "1", page(tmp_path / "out/students/eve-feedback.html")
    assert secret.read_bytes() == b"hush" and not new.exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGSTOP")
def test_a_pause_costs_no_mark():
    pause = "os.kill(os.getpid(), signal.SIGSTOP)"
    code = f"""import os, signal
from lesson_lib import rects_overlap
from lesson_lib.exercises import check
paused = []
def mine(a, b):
    paused or paused.append({pause})
    for _ in range(0 if len(paused) > 1 else 10**7): pass
    paused.append(0)
    return rects_overlap(a, b)
assert check("rects_overlap", mine).state == "borrowed"
"""
    with psutil.Popen([sys.executable, "-c", code]) as process:
        while process.status() != psutil.STATUS_STOPPED:
            time.sleep(0.05)
        time.sleep(3)
        process.resume()
    assert process.returncode == 0


@pytest.mark.slow
def test_every_kind_of_failure_is_counted_and_no_line_of_the_grid_is_a_student(tmp_path):
    work = [doing("return print(a)")] * 3 + [doing("while True: pass")] * 2
    work += [answered("01", TOUCHING), answered("01")]
    grade(lay_out(tmp_path / "in", {f"{n}/{ONE}": each for n, each in enumerate(work)}))
    index = page(tmp_path / "out/index.html")
    assert [(each.h3.text, each.b.text) for each in index.select("#mistakes article")] == [
        ("a missing return", "3"),
        ("a loop that never ends", "2"),
        ("touching counted as a hit", "1"),
    ]
    assert [part.text for part in index.select_one(".nameless .bar")("span")] == ["✓ 1", "✗ 6"]
    assert (
        "while True: pass"
        in page(tmp_path / "out/students/3-feedback.html").select_one(".code").text
    )


def test_old_marks_outlive_a_run_that_cannot_mark_and_old_pages_no_other(
    tmp_path, capsys, monkeypatch
):
    grade(lay_out(tmp_path / "in", {f"ann/{ONE}": answered("01"), f"bob/{ONE}": answered("01")}))
    shutil.rmtree(tmp_path / "in/bob")
    grade(tmp_path / "in")
    assert [path.name for path in tmp_path.glob("out/students/*")] == ["ann-feedback.html"]
    before, command = (
        snapshot(tmp_path / "out"),
        ["grade", *(str(tmp_path / n) for n in ("in", "out"))],
    )
    assert cli.main([*command, "02"]) == 1 and "--from" in capsys.readouterr().err

    def locked(path, mode="r", *more, really=Path.open, **options):
        if path.name == "marks.csv" and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return really(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", locked)
    assert cli.main(command) == 1 and "open in Excel" in capsys.readouterr().err
    assert snapshot(tmp_path / "out") == before
