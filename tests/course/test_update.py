"""`lessons update` brings corrections, and loses nothing that a student wrote."""

import copy
import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lesson_lib.exercises.needs import Needs
from lesson_lib.exercises.notebook import code_of, parse, tags
from lesson_tools import cli
from lesson_tools.edition import ROOT, lesson_files, load_edition, read, to_bytes
from lesson_tools.merge import merge
from lesson_tools.stamps import STAMP, stamp
from tests.course.homework import lay_out, snapshot
from tests.promise.test_released import RELEASED
from tests.tools.running import run


def sources(notebook):
    return [(cell["id"], cell["source"]) for cell in notebook["cells"]]


def update(folder, *more):
    assert cli.main(["update", str(folder), *more]) == 0


def test_the_released_worked_lessons_keep_their_answers_and_get_all_the_rest(tmp_path, capsys):
    folder = shutil.copytree(RELEASED, tmp_path / "mine")
    edited = read(folder / "10_dragon.ipynb")
    edited.cells[0].source += "\nMy note."
    edited.cells[1].source += "\nimport random"
    edited.cells.insert(5, nbformat.v4.new_code_cell("my_own = 1", id="my-own"))
    (folder / "10_dragon.ipynb").unlink()
    (folder / "dragon (mine).ipynb").write_bytes(to_bytes(edited))
    before = {path.name: content for path, content in snapshot(folder).items()}

    assert cli.main(["copy", str(folder), "--solutions", "01"]) == 0
    assert "lessons update" in capsys.readouterr().out
    update(folder)
    assert "now says:\n    | # 10 · The dragon" in capsys.readouterr().out
    for name, newest in load_edition("en").lessons.items():
        if name != "10_dragon.ipynb" and (RELEASED / name).exists():
            answers = {c.id: c.source for c in read(RELEASED / name).cells if "exercise" in tags(c)}
            assert sources(read(folder / name)) == [
                (i, answers.get(i, t)) for i, t in sources(newest)
            ]
            nbformat.validate(read(folder / name))
    dragon = sources(read(folder / "dragon (mine).ipynb"))
    assert dragon[:2] == sources(edited)[:2]
    assert "from lesson_lib.exercises import check, my_answers, show_answer" in dragon[2][1]
    assert dragon[dragon.index(("my-own", "my_own = 1")) - 1][0] == edited.cells[4].id
    assert (folder / "15_your_game.ipynb").exists() and not (folder / "10_dragon.ipynb").exists()
    backups = {path.name: path.read_bytes() for path in folder.glob("before-update/*/*")}
    assert len(backups) > 10 and backups.items() <= before.items()

    after = snapshot(folder)
    update(folder)
    assert (snapshot(folder), capsys.readouterr().out) == (after, "Everything is up to date.\n")


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_release_as_it_was_committed_becomes_todays(code, tmp_path):
    for path in lesson_files(code)[:15]:
        name = f"6b2a850:{path.relative_to(ROOT).as_posix()}"
        shown = shutil.which("git") and subprocess.run(
            ["git", "show", name], cwd=ROOT, capture_output=True
        )
        if not shown or shown.returncode:
            pytest.skip("this copy has no git history")
        (tmp_path / path.name).write_bytes(shown.stdout)
    update(tmp_path)
    for name, newest in load_edition(code).lessons.items():
        assert sources(read(tmp_path / name)) == sources(newest)


def test_homework_gains_no_lessons_and_a_failure_changes_nothing(tmp_path, monkeypatch, capsys):
    shutil.copy(RELEASED / "07_chain.ipynb", tmp_path)
    (tmp_path / "cut.ipynb").write_bytes(b"{")
    before = snapshot(tmp_path)

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full)
        assert cli.main(["update", str(tmp_path)]) == 1
    assert before.items() <= snapshot(tmp_path).items() and not list(tmp_path.glob(".*"))
    update(tmp_path)
    assert "cut.ipynb is damaged" in capsys.readouterr().out
    assert {path.name for path in tmp_path.glob("*.ipynb")} == {"07_chain.ipynb", "cut.ipynb"}


@pytest.mark.parametrize(
    "garbled",
    [
        {"nbformat_minor": "5"},
        {"metadata": {STAMP: None}},
        {"metadata": {STAMP: {"by": "course", "cells": None}}},
        {"metadata": {STAMP: {"by": "course", "cells": [7]}}},
    ],
)
def test_a_copy_with_a_garbled_heading_is_updated_and_keeps_its_work(tmp_path, garbled):
    mine = json.loads((RELEASED / "07_chain.ipynb").read_bytes()) | garbled
    mine["cells"][0]["source"] = "My note."
    (tmp_path / "07_chain.ipynb").write_text(json.dumps(mine))
    update(tmp_path)
    updated = read(tmp_path / "07_chain.ipynb")
    nbformat.validate(updated)
    assert updated.cells[0].source == "My note."
    assert {cell.id for cell in updated.cells} >= {c.id for c in read(lesson_files()[7]).cells}


def notebook_of(cells):
    made = [{"id": name, "cell_type": "markdown", "source": text} for name, text in cells]
    return {"cells": made, "metadata": {}}


def stamped(cells):
    stamp(notebook := notebook_of(cells), "course", "a.ipynb", {})
    return notebook


def lessons(names, texts):
    return st.lists(st.sampled_from(names), unique=True).flatmap(
        lambda chosen: st.tuples(
            *(st.tuples(st.just(n), st.sampled_from([n + t for t in texts])) for n in chosen)
        )
    )


@given(lessons("abcde", [""]), lessons("abcdexy", ["", " mine"]), lessons("abcdefg", ["", " new"]))
def test_no_work_is_lost_no_correction_is_missed_and_twice_is_once(base, edits, newest):
    assume(base)  # a stamp lists at least one cell
    mine = notebook_of(edits) | {"metadata": stamped(base)["metadata"]}
    once = merge(copy.deepcopy(mine), stamped(newest))
    result = sources(once.notebook)
    assert set(edits) - set(base) <= set(result)
    for name, text in newest:
        is_untouched = (name, name) in base and (name, name) in edits
        if is_untouched or (name not in dict(base) and name not in dict(edits)):
            assert (name, text) in result
    assert not (dict(base).keys() - dict(edits).keys()) & dict(result).keys()  # deleted for good
    twice = merge(json.loads(json.dumps(once.notebook)), stamped(newest))
    assert not twice.is_changed and sources(twice.notebook) == result


def test_cells_that_lost_their_ids_are_known_by_their_text():
    mine = stamped([("a", "one"), ("b", "two"), ("c", "three")])
    mine["cells"][1]["source"] = "two, answered"
    for cell in mine["cells"]:
        del cell["id"]
    result = merge(mine, stamped([("a", "One."), ("b", "two"), ("c", "three")]))
    assert [text for _, text in sources(result.notebook)] == ["One.", "two, answered", "three"]


def as_released(release, path):
    command = ["git", "show", f"{release}:{path.relative_to(ROOT).as_posix()}"]
    if not shutil.which("git") or subprocess.call(["git", "cat-file", "-e", release], cwd=ROOT):
        pytest.skip("this copy has no git history")
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True).stdout or "null")


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("release", ["6b2a850", "5a921a8", "5e0afe7"])
def test_a_worked_copy_comes_into_todays_order_with_every_answer_and_added_cell(release, code):
    edition = load_edition(code).lessons
    for path in lesson_files(code):
        if not (released := as_released(release, path)):
            continue
        mine, newest = parse(json.dumps(released)), parse(json.dumps(edition[path.name]))
        answers = [cell for cell in mine["cells"] if "exercise" in tags(cell)]
        for cell in answers:
            cell["source"] += "\n# mine"
            note = {"id": f"on-{cell['id']}", "cell_type": "markdown", "source": "My note"}
            mine["cells"].insert(mine["cells"].index(cell) + 1, note | {"metadata": {}})
        merged = merge(copy.deepcopy(mine), newest).notebook
        expected = []
        for name, text in sources(newest):
            own = [(name, cell["source"]) for cell in answers if cell["id"] == name]
            expected += [*own, (f"on-{name}", "My note")] if own else [(name, text)]
        assert [each for each in sources(merged) if not each[0].startswith("needed-")] == expected
        assert set().union(*Needs(code_of(merged)).unmet) <= {"____", "display"}
        metadata = {cell["id"]: cell["metadata"] for cell in merged["cells"]}
        assert all(
            cell["metadata"].items() <= metadata[cell["id"]].items() for cell in newest["cells"]
        )


@pytest.mark.slow
@pytest.mark.parametrize("release", ["6b2a850", "5a921a8", "5e0afe7"])
def test_whichever_cell_was_edited_no_name_goes_missing(release):
    edition, missing = load_edition("en").lessons, {}
    for path in lesson_files():
        released, newest = as_released(release, path), json.dumps(edition[path.name])
        for place, cell in enumerate(released["cells"] if released else ()):
            if cell["cell_type"] == "code":
                mine = parse(json.dumps(released))
                mine["cells"][place]["source"] += "\n# mine"
                merged = merge(mine, parse(newest)).notebook
                names = set().union(*Needs(code_of(merged)).unmet) - Needs(code_of(merged)).made
                missing[path.name, cell["id"]] = names - {"____", "display"}
    assert {cell: names for cell, names in missing.items() if names} == {}


def test_a_game_goes_on_using_the_students_level_when_the_lesson_renames_its_own():
    def as_code(notebook):
        return notebook | {"cells": [cell | {"cell_type": "code"} for cell in notebook["cells"]]}

    mine = as_code(stamped([("a", "level = 1"), ("b", "shown = level"), ("c", "other = 1")]))
    mine["cells"][0]["source"] = "level = 2"
    newest = [("a", "LEVEL = 1"), ("b", "shown = LEVEL"), ("c", "other = 3"), ("d", "new = LEVEL")]
    exec("\n".join(code_of(merge(mine, as_code(stamped(newest))).notebook)), names := {})
    assert (names["shown"], names["other"], names["new"]) == (2, 3, 1)


def test_one_moved_cell_does_not_hold_back_the_new_order():
    mine = stamped([(name, name) for name in "abcde"])
    mine["cells"].insert(1, mine["cells"].pop())
    merged = merge(mine, stamped([(name, name) for name in "cdabe"])).notebook
    assert "".join(name for name, _ in sources(merged)) == "cdaeb"


@pytest.mark.parametrize("release", ["5a921a8", "5e0afe7"])
def test_a_kept_game_keeps_what_it_needs(release, tmp_path):
    notebook = nbformat.reads(json.dumps(as_released(release, lesson_files()[15])), 4)
    next(cell for cell in notebook.cells if cell.id == "game-figure").source += "  # mine"
    (path := tmp_path / "15_your_game.ipynb").write_bytes(to_bytes(notebook))
    update(tmp_path)
    run(updated := read(path))  # an error raises
    assert any(cell.source.endswith("# mine") for cell in updated.cells)
    assert "Error" not in json.dumps([cell.get("outputs") for cell in updated.cells])


STUB = 'def {0}(a, b):\n    ...\n\n\ncheck("{0}", {0})'
TASKS = ["# Task 1", STUB.format("rects_overlap"), "# Task 2", STUB.format("circles_overlap")]
CHANGES = {
    "a cell is inserted": lambda cells: ["# New", *cells],
    "a stub is reworded": lambda cells: ["# New", cells[0], f"pass\n{cells[1]}", *cells[2:]],
    "two are swapped": lambda cells: cells[2:] + cells[:2],
    "a stub leaves its check": lambda cells: [cells[0], *cells[1].split("\n\n\n"), *cells[2:]],
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("ids", ["none", "by place", "pasted"])
def test_a_teachers_cells_are_known_without_their_ids_and_no_stub_overrides(change, ids, tmp_path):
    def write(texts, prefix):
        cells = [{"cell_type": "code", "source": text} for text in texts]
        cells = [cell | {"id": f"{prefix}-{n}"} if prefix else cell for n, cell in enumerate(cells)]
        lay_out(tmp_path, {"mine/20_a.ipynb": json.dumps({"cells": cells}).encode()})

    source, path = ["--from", str(tmp_path / "mine")], tmp_path / "hw/20_a.ipynb"
    write(TASKS, "" if ids == "none" else "cell")  # 1.1.0 gave ids by place
    assert cli.main(["copy", str(path.parent), *source]) == 0
    path.write_text(path.read_text("utf-8").replace("...", "return 1"), "utf-8")
    write(newest := CHANGES[change](TASKS), "new" if ids == "pasted" else "")
    update(path.parent, *source)
    texts = [cell.source for cell in read(path).cells]
    assert [text for text in texts if "#" in text] == [text for text in newest if "#" in text]
    exec("\n".join(texts), names := {"check": lambda *_: None})
    assert names["rects_overlap"](0, 0) == names["circles_overlap"](0, 0) == 1
    assert "..." not in "".join(texts)
