import errno
import io
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import pytest

from lesson_lib import language
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.language import languages
from lesson_tools import cli, copy
from lesson_tools.edition import (
    CourseError,
    default_folder,
    find_lesson,
    lesson_files,
    load_edition,
    read,
)
from lesson_tools.open import with_defaults
from lesson_tools.present import for_projector
from tests.course.homework import snapshot

LANGUAGES = languages()


@pytest.fixture
def started(monkeypatch, tmp_path):
    """What JupyterLab would have been started with."""
    calls = []
    monkeypatch.setattr(cli, "start_lab", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize("code", LANGUAGES)
def test_copy_puts_every_lesson_straight_into_the_folder(tmp_path, code):
    folder = tmp_path / "七年级 class" / "week 1"
    assert cli.main(["copy", str(folder), "--lang", code]) == 0
    assert sorted(path.name for path in folder.glob("*.ipynb")) == [
        *(p.name for p in lesson_files()),
        "my_game.ipynb",
    ]
    assert f'set_language("{code}")' in code_cells(read(min(folder.glob("*.ipynb"))))[0].source


def test_copy_keeps_a_students_file_and_names_it(small_course, tmp_path, capsys):
    (tmp_path / "00_first.ipynb").write_text("my work")
    assert cli.main(["copy", str(tmp_path)]) == 0
    assert (tmp_path / "00_first.ipynb").read_text() == "my work"
    assert read(tmp_path / "01_second.ipynb").cells
    assert capsys.readouterr().out.endswith("kept as they are:\n  00_first.ipynb\n")


def test_copy_brings_linked_files_along(small_course, tmp_path):
    cli.main(["copy", str(tmp_path / "out")])
    assert "[a guide](docs/guide.md)" in read(tmp_path / "out/00_first.ipynb").cells[0].source
    assert (tmp_path / "out/docs/guide.md").read_bytes() == b"guide"
    assert (tmp_path / "out/images/dragon.png").read_bytes() == b"png"


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_worked_edition_differs_in_its_exercises_and_nowhere_else(code):
    plain, worked = load_edition(code), load_edition(code, solutions=True)
    solved = 0
    for name, lesson in plain.lessons.items():
        for before, after in zip(lesson.cells, worked.lessons[name].cells, strict=True):
            if "exercise" in tags(before):
                assert after.source != before.source
                assert after.outputs == []
                solved += 1
            else:
                assert after == before
    assert solved >= len(plain.lessons) - 1


@pytest.mark.parametrize("command", ["open", "copy", "export"])
def test_a_file_in_the_folders_place_gets_a_plain_message(small_course, started, capsys, command):
    Path("taken").write_text("mine")
    assert cli.main([command, "taken"]) == 1
    assert f"Cannot write to {Path('taken').absolute()}" in capsys.readouterr().err
    assert Path("taken").read_text() == "mine"
    assert not started


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="this user can write anywhere")
def test_a_read_only_folder_gets_a_plain_message(small_course, tmp_path, capsys):
    (tmp_path / "locked").mkdir(mode=0o555)
    assert cli.main(["copy", str(tmp_path / "locked")]) == 1
    assert "Name another folder" in capsys.readouterr().err


def test_a_full_disk_leaves_no_half_file(tmp_path, monkeypatch):
    class FullDisk(io.FileIO):
        def write(self, content):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", lambda path, mode: FullDisk(path, mode))
    with pytest.raises(CourseError, match="No space left"):
        copy.write_new(tmp_path, [("a.ipynb", b"...")])
    assert not list(tmp_path.iterdir())


def test_a_killed_copy_leaves_no_cut_file_and_the_next_run_finishes_it(tmp_path):
    killed = (
        "import os, sys; from lesson_tools.cli import main; calls = [];"
        "os.fsync = lambda file: calls.append(file) or len(calls) < 3"
        " or (os.ftruncate(file, 99), os._exit(9)); main(sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", killed, "copy", tmp_path]).returncode == 9
    assert [bool(read(path).cells) for path in tmp_path.glob("*.ipynb")] == [True, True]
    assert cli.main(["copy", str(tmp_path)]) == 0
    files = load_edition("en").files()
    (tmp_path / "my_game.ipynb").unlink()
    assert snapshot(tmp_path) == {tmp_path / name: content for name, content in files.items()}


def test_runs_at_once_leave_whole_files_and_no_drafts(tmp_path):
    files = {f"{number}.ipynb": bytes([number]) * 300_000 for number in range(30)}
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: copy.write_new(tmp_path, files.items()), range(4)))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
    assert all({*written, *kept} == set(files) for written, kept in runs)


@pytest.mark.parametrize("command", ["open", "copy"])
@pytest.mark.parametrize("length", [0, 200])
def test_a_damaged_notebook_is_named_and_left_alone(small_course, started, capsys, command, length):
    cli.main(["copy", "mine"])
    cut = Path("mine/01_second.ipynb").read_bytes()[:length]
    Path("mine/01_second.ipynb").write_bytes(cut)
    assert cli.main([command, "mine"]) == 0
    complaint = capsys.readouterr().err
    assert "01_second.ipynb is damaged" in complaint and "00_first" not in complaint
    assert Path("mine/01_second.ipynb").read_bytes() == cut


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("", "--solutions", "a student's to do"),
        ("--solutions", "", "holds the worked edition"),
        ("--lang zh", "", "holds the edition --lang zh"),
    ],
)
def test_editions_are_never_mixed(started, capsys, first, second, words):
    cli.main(["copy", "mine", *first.split()])
    shutil.rmtree("mine/docs")
    gone = [path for path in Path("mine").iterdir() if not path.name.startswith("03")]
    for path in gone:
        path.unlink()
    assert cli.main(["copy", "mine", *second.split()]) == 1
    assert words in capsys.readouterr().err
    assert cli.main(["open", "mine", *second.split()]) == 0
    assert words in capsys.readouterr().err
    assert [path.name for path in Path("mine").iterdir()] == [started[0][1]]
    assert cli.main(["copy", "mine", *first.split()]) == 0
    assert all(path.exists() for path in gone)


def test_export_names_a_page_that_is_another_editions(small_course, tmp_path, capsys):
    cli.main(["export", str(tmp_path)])
    (tmp_path / "00_first.html").write_text("<!DOCTYPE")
    cli.main(["export", str(tmp_path)])
    said = capsys.readouterr().err
    assert "00_first.html is not this edition's" in said and "01_second.html is" not in said


@pytest.mark.parametrize("words", ["--version", "open --version", "--no-browser --version"])
def test_version_prints_ours_and_copies_nothing(started, capsys, words):
    with pytest.raises(SystemExit) as stop:
        cli.main(words.split())
    assert capsys.readouterr().out == f"Collide & Follow {version('collide-and-follow')}\n"
    assert (stop.value.code, started, list(Path().iterdir())) == (0, [], [])


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "home/collide-lessons/en", ""),
        ("--solutions", "home/collide-lessons/en-solutions", ""),
        ("--solutions open", "home/collide-lessons/en-solutions", ""),
        ("--no-browser --port 9000", "home/collide-lessons/en", "--no-browser --port 9000"),
        ("open --port 9000", "home/collide-lessons/en", "--port 9000"),
        ("open --port=9000 mine", "mine", "--port=9000"),
        ("open --no-browser mine --lang=en", "mine", "--no-browser"),
        ("open mine -- --ServerApp.port 9000", "mine", "--ServerApp.port 9000"),
    ],
)
def test_open_tells_its_own_words_from_jupyters(small_course, started, words, folder, options):
    assert cli.main(words.split()) == 0
    assert started == [(Path(folder).absolute(), "00_first.ipynb", options.split())]
    assert Path(folder, "01_second.ipynb").exists()


def test_each_edition_has_its_own_default_folder():
    folders = {
        default_folder(code, solutions=solutions)
        for code in ("en", "zh")
        for solutions in (False, True)
    }
    assert len(folders) == 4


def test_the_users_option_replaces_our_default():
    defaults = {"ServerApp.ip": "127.0.0.1", "ServerApp.allow_root": "True"}
    assert with_defaults(["--ip", "::1"], defaults) == [
        "--ServerApp.allow_root=True",
        "--ip",
        "::1",
    ]
    assert with_defaults(["--allow-root"], defaults) == ["--ServerApp.ip=127.0.0.1", "--allow-root"]


@pytest.mark.parametrize(
    "words",
    [
        "copy",
        "copy x --port 1",
        "copy x --lang klingon",
        "--solutions present 00",
        "sing",
        "open --solution answers",
        "--no-browsr",
        "present --them=dark",
    ],
)
def test_a_wrong_command_line_writes_nothing(small_course, started, words):
    with pytest.raises(SystemExit) as stop:
        cli.main(words.split())
    assert stop.value.code == 2
    assert not Path("x").exists()


@pytest.mark.parametrize("name", ["1", "01", "second", "01_second", "notebooks/01_second.ipynb"])
def test_a_lesson_is_found_by_number_or_name(small_course, name):
    assert find_lesson(name) == small_course / "01_second.ipynb"


def test_an_unknown_lesson_lists_the_real_ones(small_course, capsys):
    assert cli.main(["present", "99"]) == 1
    assert capsys.readouterr().err == (
        "There is no lesson 99. Choose from:\n  00_first\n  01_second\n"
    )


def test_a_console_without_chinese_gets_english(small_course, tmp_path, monkeypatch):
    language.LOCALE.mkdir()
    entry = 'msgid "New files in {folder}: {count}"\nmsgstr "{folder} 文件 {count}"\n'
    (language.LOCALE / "zh.po").write_text(entry, encoding="utf-8")
    (small_course / "zh").mkdir()
    (small_course / "01_second.ipynb").rename(small_course / "zh/01_second.ipynb")
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    assert cli.main(["copy", str(tmp_path / "课"), "--lang", "zh"]) == 0
    assert console.buffer.getvalue().startswith(b"New files in")
    assert rb"\u8bfe: 1" in console.buffer.getvalue()


def test_the_projector_drops_desk_work_and_saves_where_the_teacher_is(small_course, tmp_path):
    shown = for_projector(read(small_course / "00_first.ipynb"), tmp_path)
    assert [tags(cell) for cell in shown.cells] == [set(), set(), set(), {"main-figure"}]
    assert repr(str(tmp_path)) in shown.cells[0].source
    assert shown.metadata.title == "First steps"
