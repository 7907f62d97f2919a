"""The untidy ways to lose work on the site. None of them waits for the lesson's Python."""

import io
import os
import re
import subprocess
import sys
import tarfile
import zipfile

import pytest
from playwright.sync_api import expect

from lesson_lib.exercises.notebook import code_of, parse, student_of
from lesson_tools import cli
from lesson_tools.edition import ROOT
from tests.browser import lab
from tests.browser.site import NO_PYODIDE, Lesson, address, distribution, serving

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
FIRST, SECOND = "def my_rects_overlap", "def rect_inside"
LESSON = "en/01_rect_rect.ipynb"
STORAGE_1 = "5a921a8"  # the release that began this form of storage, and of zip


def build(site, *options):
    assert cli.main(["site", str(site), *options, "--pyodide", distribution()]) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(root := tmp_path_factory.mktemp("site"), "01", "02")
    with serving(root) as server:
        yield server.url


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=lab.SCREEN) as made:
        yield made


def tab(context, site, language="en"):
    lesson = Lesson(context.new_page())
    lesson.page.goto(address(site, "01", language))
    return lesson.shows("01")


def type_in(lesson, words, text):
    lesson.cell(lesson.place_of(words)).locator(".cm-content").click()
    lesson.page.keyboard.press("Control+End")
    lesson.page.keyboard.type(text)
    lesson.saved()


def code_in(archive, path=LESSON):
    with zipfile.ZipFile(archive) as opened:
        return "\n".join(code_of(parse(opened.read(path))))


def test_an_older_tab_loses_nothing_and_no_dialog_takes_its_keys(context, site, tmp_path):
    older, newer = tab(context, site), tab(context, site)
    type_in(newer, FIRST, "  # from A")
    type_in(older, SECOND, "  # b")
    older.page.keyboard.type(" = a")
    older.saved()
    expect(older.page.locator(".jp-Dialog, dialog")).to_have_count(0)
    expect(older.cell(older.place_of(FIRST))).to_contain_text("# from A")

    type_in(newer, FIRST, " again")
    older.write(older.place_of(FIRST), "# the same cell, from B")  # before it hears of that
    expect(older.note).to_contain_text("01_rect_rect (2).ipynb")
    archive = older.download(tmp_path / "work.zip")
    assert "# b = a" in code_in(archive) and "from B" in code_in(archive)
    assert "from A again" in code_in(archive, "en/01_rect_rect (2).ipynb")
    assert older.errors == newer.errors == []


def test_the_last_keys_before_a_reload_or_a_closed_tab_are_kept(context, site):
    student = tab(context, site)
    for words, is_closed in ("  # reloaded", False), (", and closed", True):
        student.cell(student.place_of(FIRST)).locator(".cm-content").click()
        student.page.keyboard.press("Control+End")
        student.page.keyboard.type(words)
        if is_closed:
            student.page.close(run_before_unload=True)
            student = tab(context, site)
        else:
            student.page.reload()
        assert words in student.shows("01").sources()[student.place_of(FIRST)]
    student.choose("My files")
    expect(student.page.locator("dialog li")).to_have_count(1)


def test_a_wrecked_lesson_is_restored_and_its_copy_is_in_my_files(context, site):
    student = tab(context, site)
    type_in(student, FIRST, "  # mine")
    whole = student.sources()
    for place in student.place_of(FIRST), 1:
        student.page.evaluate(f"({student.PANEL}).model.sharedModel.deleteCell({place})")
    student.write(0, "")
    student.saved()
    student.page.reload()
    student.page.locator(".jp-Notebook h2").first.wait_for()
    student.choose("Restore this lesson")
    student.agree("Restore")
    expect(student.note).to_contain_text("is restored")
    assert student.sources() == whole

    student.choose("My files")
    rows = student.page.locator("dialog li")
    expect(rows).to_have_count(2)
    expect(rows.last).to_contain_text("Copy from before")
    rows.last.get_by_role("link", name="Open").click()
    expect(student.note).to_contain_text("This is a copy")
    student.choose("My files")
    rows.last.get_by_role("button", name="Delete").click()
    student.agree("Delete")
    expect(rows).to_have_count(1)
    student.agree("Close")
    assert student.go("01").sources() == whole
    assert student.errors == []


def test_a_shared_computer_is_cleared_only_after_a_named_download(context, site, tmp_path):
    student, forgotten = tab(context, site), tab(context, site)
    type_in(student, FIRST, "  # Ada's")
    expect(student.bar).to_contain_text("not yet downloaded")
    student.choose("Start as someone else")
    expect(student.page.locator("dialog")).to_contain_text("Download it first")
    student.agree("Cancel")
    archive = student.download(tmp_path / "work.zip", "Ada <b>Lee")
    assert student.file_name == "Ada b Lee.zip"
    with zipfile.ZipFile(archive) as opened:
        assert student_of(parse(opened.read(LESSON))) == "Ada <b>Lee"
    expect(student.bar).to_contain_text("Saved and downloaded")
    student.choose("Start as someone else")
    student.agree("Clear the work")
    for each in student, forgotten:
        each.page.wait_for_url(re.compile("lang=en"))
    forgotten.page.close()
    assert "Ada's" not in "".join(student.go("01").sources())

    with zipfile.ZipFile(archive, "a") as opened:
        for name in "100% maze.txt", ".secret":
            opened.writestr(f"en/{name}", "#.")
    student.load(archive)
    expect(student.note).to_contain_text(".secret")
    assert "Ada's" in "".join(student.sources())
    copy = "open('50% more.txt', 'w').write(open('100% maze.txt').read())"
    assert student.ready().python(copy) == 2
    student.choose("My files")
    student.page.locator("dialog li", has_text="50% more").get_by_text("Open").click()
    expect(student.page.locator("dialog pre")).to_have_text("#.")


@pytest.mark.timeout(600)  # three builds
def test_an_earlier_releases_work_outlives_two_rebuilds(context, tmp_path):
    archive = subprocess.run(["git", "archive", STORAGE_1], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy of the project has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as opened:
        opened.extractall(tmp_path / "old", filter="data")
    # That release packed a library for Tiled maps. It is gone, and this test reads no map.
    (info := tmp_path / "old/pytiled_parser-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pytiled-parser\nVersion: 0\n")
    (info / "RECORD").write_text(f"{info.name}/METADATA,,\n")
    main = "import sys, lesson_lib.cli as cli; sys.exit(cli.main(sys.argv[1:]))"
    command = ["-c", main, "site", os.fspath(root := tmp_path / "site"), "01"]
    command += ["--pyodide", distribution()]
    subprocess.run([sys.executable, *command], cwd=tmp_path / "old", check=True)
    with serving(root) as server:
        student = Lesson(context.new_page())
        for language in "zh", "en":
            student.page.goto(address(server.url, "01", language))
            expect(student.bar.locator("nav button").last).to_be_enabled()
            type_in(student.shows("01"), FIRST, f"  # old {language}")
        before = student.sources()
        with student.page.expect_download() as download:
            student.bar.get_by_role("button", name="Download my work").click()
        download.value.save_as(tmp_path / "old.zip")

        build(root, "01")
        student.page.reload()
        student.page.get_by_role("button", name="Update it, and keep my work").wait_for()
        assert student.sources() == before
        student.load(tmp_path / "old.zip")
        expect(student.note).to_contain_text("already here")

        assert cli.main(["new", str(tmp_path / "mine/20_mines.ipynb")]) == 0
        build(root, "--from", str(tmp_path / "mine"))
        student.page.goto(address(server.url, "01", "zh"))
        assert "# old zh" in "".join(student.shows("01").sources())
        student.page.goto(server.url)
        archive = student.download(tmp_path / "new.zip")
        assert "# old zh" in code_in(archive, "zh/01_rect_rect.ipynb")
        assert "# old en" in code_in(archive)
