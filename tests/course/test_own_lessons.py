"""A teacher's own lesson, from `lessons new` to its marks, and a choice of lessons."""

import json
import shutil

import pytest

from lesson_tools import cli, present
from lesson_tools.edition import read
from tests.course.homework import lay_out, snapshot
from tests.course.test_grade import grade
from tests.tools.running import run

NAME = "20_pin ball.ipynb"


def lessons(*words):
    return cli.main(list(map(str, words)))


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    assert lessons("new", folder / NAME) == 0
    return folder


@pytest.fixture
def mine(template, tmp_path):
    return lay_out(
        shutil.copytree(template, tmp_path / "mine"), {"maps/a.txt": b"#.", ".git/x": b""}
    )


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in snapshot(folder)}


def test_a_choice_of_lessons_and_the_files_that_a_teachers_uses(mine, tmp_path):
    assert lessons("copy", tmp_path / "hw", "2", "--lang", "zh", "rect_rect") == 0
    assert names_in(tmp_path / "hw") == {"01_rect_rect.ipynb", "02_circle_circle.ipynb"}
    assert lessons("copy", tmp_path / "own", "--from", mine, "20", "01") == 0
    assert names_in(tmp_path / "own") == {
        NAME,
        "01_rect_rect.ipynb",
        "pin_ball_exercises.py",
    }
    assert lessons("export", tmp_path / "pages", "--from", mine, "20", "01") == 0
    assert "data:image/png" in (tmp_path / "pages/20_pin ball.html").read_text("utf-8")
    assert "02_circle_circle" not in (tmp_path / "pages/01_rect_rect.html").read_text("utf-8")
    assert lessons("new", mine / NAME) == lessons("copy", mine / "hw", "--from", mine) == 1


def test_it_is_solved_and_marked_by_the_teachers_file_and_not_the_students(mine, tmp_path):
    assert lessons("copy", tmp_path / "in/right", "--from", mine, "--solutions") == 0
    assert lessons("copy", tmp_path / "in/cheat", "--from", mine) == 0
    cheat = tmp_path / "in/cheat"
    (cheat / NAME).write_text(
        (cheat / NAME).read_text("utf-8").replace("    ...", "    return True"), "utf-8"
    )
    module = cheat / "pin_ball_exercises.py"
    module.write_text(
        module.read_text("utf-8").replace("    return math", "    return True or math"), "utf-8"
    )
    rows = grade(tmp_path / "in", "--from", str(mine))
    assert [rows[name]["pin_ball_in_range"] for name in ("right", "cheat")] == ["1", "0"]


def test_an_exercise_that_cannot_be_solved_is_named(mine, tmp_path, capsys):
    module = mine / "pin_ball_exercises.py"
    text = module.read_text("utf-8")
    module.write_text(text.replace("    in_range,", "    lambda a, b: in_range(a, b),"), "utf-8")
    assert lessons("copy", tmp_path / "key", "--from", mine, "--solutions") == 0
    assert f"{NAME}: code cell 3 is left unsolved" in capsys.readouterr().err
    module.unlink()
    assert lessons("copy", tmp_path / "other", "--from", mine, "--solutions") == 1
    assert "No module named 'pin_ball_exercises'" in capsys.readouterr().err


def test_a_teachers_correction_reaches_a_copy_and_the_course_does_not_undo_it(
    mine, tmp_path, capsys
):
    assert lessons("copy", mine, "01") == 0

    def reword(old, new):
        path = mine / "01_rect_rect.ipynb"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    reword("A hero runs", "A cat runs")
    assert lessons("copy", tmp_path / "hw", "--from", mine) == 0
    before = snapshot(tmp_path / "hw")
    assert lessons("update", tmp_path / "hw") == 0
    said = capsys.readouterr().out
    assert snapshot(tmp_path / "hw") == before
    assert "needs --from" in said and "up to date" not in said
    reword("A cat runs", "A dog runs")
    lay_out(mine, {"pin_ball_exercises.py": b"# mended"})
    assert lessons("update", tmp_path / "hw", "--from", mine) == 0
    assert "A dog runs" in read(tmp_path / "hw/01_rect_rect.ipynb").cells[0].source
    assert (tmp_path / "hw/pin_ball_exercises.py").read_bytes() == b"# mended"


@pytest.mark.slow
def test_on_the_projector_it_finds_its_files(mine):
    shown = present.for_projector(read(mine / NAME), mine)
    run(shown)
    assert "image/png" in shown.cells[-1].outputs[0].data


def by_hand(folder, **changes):
    cell = {"cell_type": "code", "source": "print(1)", "metadata": {"tags": None}}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4} | changes
    folder.mkdir()
    (folder / "20_mine.ipynb").write_text(json.dumps(notebook))
    return ["--from", str(folder)]


def test_a_lesson_that_a_script_wrote_with_no_outputs_is_handed_out(tmp_path):
    assert cli.main(["export", str(tmp_path / "out"), *by_hand(tmp_path / "mine")]) == 0
    assert "print" in (tmp_path / "out/20_mine.html").read_text("utf-8")


@pytest.mark.parametrize(
    "damage",
    [
        {"cells": None},
        {"metadata": []},
        {"cells": [{"cell_type": "markdown", "source": None, "metadata": {}}]},
        {"cells": [{"source": "", "metadata": {}}]},
    ],
)
def test_a_damaged_lesson_is_named(tmp_path, capsys, damage):
    assert cli.main(["copy", str(tmp_path / "out"), *by_hand(tmp_path / "mine", **damage)]) == 1
    assert "20_mine.ipynb is damaged" in capsys.readouterr().err


def test_a_name_with_a_hash_in_it_is_exported_as_a_page(tmp_path):
    source = by_hand(tmp_path / "mine")
    (tmp_path / "mine/20_mine.ipynb").rename(tmp_path / "mine/03_Lesson #3.ipynb")
    assert cli.main(["export", str(tmp_path / "out"), *source]) == 0
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "03_Lesson #3.html",
        "index.html",
    }
