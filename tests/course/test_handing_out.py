"""A teacher's folder leaks nothing, and an update overwrites nothing and says what is true."""

import base64
import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from lesson_lib.exercises.notebook import checks_in
from lesson_tools import cli
from lesson_tools.edition import read, to_bytes
from tests.course.homework import lay_out, snapshot
from tests.course.test_cli import started  # noqa: F401
from tests.course.test_grade import grade
from tests.course.test_own_lessons import NAME, lessons, mine, names_in, template  # noqa: F401

# ruff: noqa: F811

PRIVATE = ["marks/marks.csv", "Ann Lee.zip", "answers.txt", "maps/secret.txt", "lib/unused.py"]
PRIVATE += ["results.csv", "made.py", "answers.ipynb", "Ann Lee - 20_pin ball.ipynb"]
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
)


def edit(path, change):
    notebook = read(path)
    change(notebook)
    path.write_bytes(to_bytes(notebook))


def add(path, *cells):
    edit(path, lambda notebook: notebook.cells.extend(cells))


@pytest.fixture
def busy(mine):
    prose = "![](my%20pic.png) [a](<docs/read me.md>) <img src=level.tmx> Write `answers.txt`."
    prose += "<!-- [key](answers.txt) --> [gone](../logo.png)"
    code = """import settings  # the key is in "answers.txt"
from lib.tools import helper
from pathlib import Path
level = read_map(Path("maps") / "a.txt")
OUT, OLD = "results.csv", "answers.txt"
with open(OUT, "w") as file:
    file.write(OLD)
print(open(OUT).read())
%run shared.ipynb
NAME = "maps/secret.txt"
NAME = "maps/a.txt"
read_map(NAME)
import made
print("marks", file=open("marks/marks.csv", "a"))
%run go"""
    add(mine / NAME, new_markdown_cell(prose), new_code_cell(code))
    add(mine / NAME, new_code_cell("%%writefile made.py\nK = 1"))
    used = {
        "my pic.png": PNG,
        "docs/read me.md": b"![](inner.png)",
        "docs/inner.png": PNG,
        "level.tmx": b'<map><tileset source="tiles.tsx"/></map>',
        "tiles.tsx": b"",
        "settings.py": b"SPEED = 1\nKEY = 'key.json'\ndef key(name=KEY): return open(name)",
        "key.json": b"",
        "lib/__init__.py": b"",
        "lib/tools.py": b"from . import more\nif __name__ == '__main__': open('answers.txt')",
        "lib/more.py": b"",
        "go.py": b"",
        "shared.ipynb": to_bytes(new_notebook(metadata={"deleted": {"a": "hush"}})),
    }
    lay_out(mine, used | dict.fromkeys(PRIVATE, b"private"))
    return mine, {*used, NAME, "maps/a.txt", "pin_ball_exercises.py"}


def test_only_what_a_lesson_uses_goes_and_the_teacher_is_told(busy, tmp_path, capsys):
    source, used = busy
    assert lessons("copy", tmp_path / "hw", "--from", source) == 0
    assert names_in(tmp_path / "hw") == used
    said = capsys.readouterr()
    went, stayed = said.out.split("Left behind")
    assert "links to ../logo.png" in said.err
    assert all(name in went for name in used) and all(name in stayed for name in PRIVATE)
    assert "link to it" in stayed
    assert lessons("export", tmp_path / "pages", "--from", source) == 0
    pages = {name for name in names_in(tmp_path / "pages") if not name.endswith(".html")}
    assert pages == {n for n in used if not n.endswith((".py", ".ipynb", "key.json"))}


def test_only_the_metadata_that_a_lesson_needs_goes(busy, tmp_path):
    def as_the_site_saves_it(notebook):
        notebook.metadata.update(deleted={"a": "hush"}, student="hush", widgets={"hush": 1})
        stub = next(cell for cell in notebook.cells if "check(" in cell.source)
        stub.metadata["notes"] = "hush"
        stub.outputs[0].update(data={"text/plain": "hush"})
        stub.outputs[0].metadata.lesson_check.state = "right"

    edit(busy[0] / NAME, as_the_site_saves_it)
    assert lessons("copy", tmp_path / "hw", "--from", busy[0]) == 0
    assert not any(b"hush" in content for content in snapshot(tmp_path / "hw").values())
    assert read(tmp_path / "hw" / NAME).cells[2].metadata.tags == ["main-figure"]


def test_each_file_goes_to_the_side_that_changed_it(busy, tmp_path, capsys):
    source, work = busy[0], tmp_path / "in/ann"
    lessons("copy", work, "--from", source)
    lay_out(work, {"settings.py": b"SPEED = 9", "go.py": b"# mine"})
    (work / "tiles.tsx").unlink()
    before = snapshot(work)
    assert lessons("update", work, "--from", source) == 0
    assert snapshot(work) == before and capsys.readouterr().out.endswith("is up to date.\n")

    lay_out(source, {"my pic.png": b"corrected", "go.py": b"# theirs"})
    lay_out(work, {"lib/.tools.py.0a1b2c3d.part": b"", f".{NAME}.0a1b2c3d.part": b""})
    assert lessons("update", work, "--from", source) == 0
    assert "go.py differs" in capsys.readouterr().out and not list(work.rglob("*.part"))
    now = {
        n: (work / n).read_bytes() for n in ("my pic.png", "settings.py", "go.py", "go (new).py")
    }
    assert list(now.values()) == [b"corrected", b"SPEED = 9", b"# mine", b"# theirs"]
    after = snapshot(work)
    assert lessons("update", work, "--from", source) == 0
    assert snapshot(work) == after and capsys.readouterr().out == "Everything is up to date.\n"

    grade(tmp_path / "in", "--from", str(source))
    assert "not marked" not in capsys.readouterr().out


@pytest.mark.parametrize("rewritten", [6, 1])
@pytest.mark.parametrize("stamp", ["today's", "1.0.0's", "none"])
def test_a_duplicate_is_another_lesson(mine, tmp_path, capsys, rewritten, stamp):
    if rewritten == 1 and stamp != "today's":
        rewritten = 3  # with no name on record, only the cells can tell
    work, week5 = tmp_path / "in/ann", shutil.copytree(mine, tmp_path / "week5")
    lessons("copy", work, "--from", mine)
    if stamp == "1.0.0's":
        edit(work / NAME, lambda each: each.metadata.handed_out.pop("lesson"))
    elif stamp == "none":
        edit(work / NAME, lambda each: each.metadata.pop("handed_out"))

    def rewrite(notebook):
        for cell in notebook.cells[1 : 1 + rewritten] if rewritten < 6 else notebook.cells:
            cell.source += "\n# gaps"
        if stamp == "none":  # and then its exercise must not be the same one
            for cell in notebook.cells:
                cell.source = cell.source.replace("import IN_RANGE", "import IN_RANGE as GAP")
                cell.source = cell.source.replace("(IN_RANGE", "(GAP").replace("in_range", "gap")

    edit((week5 / NAME).rename(week5 / "21_gaps.ipynb"), rewrite)
    before = snapshot(work)
    capsys.readouterr()
    assert lessons("update", work, "--from", week5) == 0
    assert snapshot(work) == before and "up to date" not in capsys.readouterr().out
    assert lessons("grade", work.parent, tmp_path / "out", "--from", week5) == 1


def test_a_renamed_lesson_is_the_same_one(mine, tmp_path):
    lessons("copy", tmp_path / "in/ann", "--from", mine, "--solutions")
    (mine / NAME).rename(mine / "20_mines.ipynb")
    assert grade(tmp_path / "in", "--from", str(mine))["ann"]["total"] == "1"


@pytest.mark.parametrize("number", ["00", "06", "10"])
@pytest.mark.parametrize("lost", [{"handed_out"}, {"handed_out", "id"}])
def test_an_answered_lesson_with_no_stamp_is_up_to_date(tmp_path, capsys, number, lost):
    lessons("copy", tmp_path, number, "--solutions")
    (path,) = tmp_path.glob("*.ipynb")
    notebook = json.loads(path.read_bytes())
    for part in notebook["metadata"], *notebook["cells"]:
        for key in lost:
            part.pop(key, None)
    path.write_text(json.dumps(notebook), "utf-8-sig")
    capsys.readouterr()
    assert lessons("update", tmp_path) == 0
    assert capsys.readouterr().out == "Everything is up to date.\n"


def test_open_adds_lessons_only_to_the_whole_course(mine, tmp_path, started):
    lessons("copy", tmp_path / "week1", "02", "03")
    lessons("copy", tmp_path / "term", *(f"{n:02}" for n in range(1, 15)))
    for folder in tmp_path / "week1", tmp_path / "term", mine:
        before = snapshot(folder)
        assert lessons("open", folder) == 0 and snapshot(folder) == before
    assert [call[1] for call in started] == ["02_circle_circle.ipynb", "01_rect_rect.ipynb", NAME]
    lessons("copy", tmp_path / "all")
    gone = [*(tmp_path / "all").glob("0[07]*")]
    for path in gone:
        path.unlink()
    assert lessons("open", tmp_path / "all") == 0 and all(path.exists() for path in gone)


@pytest.mark.parametrize(
    "check",
    [
        'result = check("circles_overlap", f)',
        'print(check(function=f, name="circles_overlap").message)',
        '%matplotlib inline\nassert check(\n    "circles_overlap",\n    f,\n).passed',
    ],
)
@pytest.mark.parametrize("apart", [False, True])
def test_a_check_is_found_however_it_is_written(tmp_path, capsys, check, apart):
    stub = "def f(a, b):\n    ...\n"
    cells = map(new_code_cell, [stub, check] if apart else [stub + check])
    content = b"\xef\xbb\xbf" + to_bytes(new_notebook(cells=list(cells)))
    source = lay_out(tmp_path / "mine", {"20_a.ipynb": content})
    assert lessons("copy", tmp_path / "key", "--from", source, "--solutions") == 0
    assert "..." not in read(tmp_path / "key/20_a.ipynb").cells[0].source
    assert capsys.readouterr().err == ""


def test_what_only_looks_like_a_check_is_none():
    source = '''# check("a", f)\nprint("check('b', f)")\ndef check(c, f): """check("d", f)"""'''
    assert checks_in(f'{source}\nif if\nx.check("e", g(1))') == [("e", True, "g(1)")]


def test_whatever_jupyterlab_saves_is_handed_out(tmp_path):
    pasted = {"my image.png": {"image/png": base64.b64encode(PNG).decode()}}
    outputs = [
        new_output("error", ename="NameError", evalue="oops", traceback=[]),
        new_output("display_data", {"image/svg+xml": "<svg/>", "application/json": {"a": 1}}),
        new_output("execute_result", {"text/markdown": "![](attachment:gone.png)"}),
    ]
    cells = [
        new_markdown_cell("![a](attachment:my%20image.png)", attachments=pasted),
        new_markdown_cell("![](attachment:gone.png) $\\frac{$ $x^$ [a](http://[) @@7@@ \ud83d"),
        new_raw_cell("<b>"),
        new_code_cell("def (", outputs=outputs, metadata={"tags": ["exercise"]}),
        new_code_cell(""),
    ]
    files = {"01_a.ipynb": new_notebook(cells=cells), "02_b.ipynb": new_notebook()}
    source = lay_out(tmp_path / "mine", {name: to_bytes(each) for name, each in files.items()})
    for words in ["export"], ["copy"], ["export", "--solutions"]:
        assert cli.main([*words, str(tmp_path / "".join(words)), "--from", str(source)]) == 0
    assert lessons("update", tmp_path / "copy", "--from", source) == 0
    nbformat.validate(read(tmp_path / "copy/01_a.ipynb"))
    page = (tmp_path / "export/01_a.html").read_text("utf-8")
    assert f"data:image/png;base64,{pasted['my image.png']['image/png']}" in page
    assert "NameError: oops" in page


def test_a_number_that_two_notebooks_share_hands_out_neither(mine, tmp_path, capsys):
    shutil.copy(mine / NAME, mine / "20_pin ball answers.ipynb")
    for command, *choice in ["copy", "20"], ["copy"], ["export"]:
        assert lessons(command, tmp_path / "hw", *choice, "--from", mine) == 1
        assert "20_pin ball answers" in capsys.readouterr().err and not (tmp_path / "hw").exists()
    assert lessons("copy", tmp_path / "hw", NAME, "--from", mine) == 0
    assert [path.name for path in tmp_path.glob("hw/*.ipynb")] == [NAME]
