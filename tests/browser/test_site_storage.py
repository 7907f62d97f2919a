"""The untidy ways to lose work on the site. Few of them wait for the lesson's Python."""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from lesson_lib.exercises.notebook import code_of, parse, student_of
from lesson_tools.edition import ROOT
from tests.browser import lab
from tests.browser.site import (
    NO_PYODIDE,
    Lesson,
    address,
    distribution,
    holds_at_every_width,
    serving,
)

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
FIRST, SECOND = "def my_rects_overlap", "def rect_inside"
LESSON = "en/01_rect_rect.ipynb"


@pytest.fixture(scope="module")
def site(course_site):
    with serving(course_site) as server:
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
    if words == SECOND:
        lesson.unfold()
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


def test_no_cursor_is_given_in_a_lesson_that_is_about_to_be_replaced(context, site):
    student = tab(context, site)
    box = student.cell(place := student.place_of(FIRST)).locator(".cm-content")
    slow = """const plain = fetch, come = new Promise((done) => (window.letItCome = done));
        window.fetch = (url, ...more) => `${url}`.includes("/files/en/01")
            ? come.then(() => plain(url, ...more)) : plain(url, ...more);"""
    student.page.add_init_script(slow)
    student.page.evaluate(
        f"""() => {{
            ({student.PANEL}).model.cells.get({place}).sharedModel.source += "  # left";
            location.reload();
        }}"""
    )
    student.page.wait_for_function("'letItCome' in window")
    expect(box).to_contain_text("# left")  # while the last keys are being saved
    box.click(force=True)
    assert not box.evaluate("box => box === document.activeElement")
    (more := student.bar.locator("summary")).click()
    student.page.evaluate("letItCome()")
    student.page.wait_for_function(f"!({student.PANEL}).node.inert")
    expect(more).to_be_focused(timeout=1000)  # the lesson has not shut the menu
    more.press("Escape")
    type_in(student, FIRST, ", and more")
    assert student.sources()[place].endswith("# left, and more")


def test_a_wrecked_lesson_is_restored_and_its_copy_is_in_my_files(context, site):
    student = tab(context, site)
    type_in(student, FIRST, "  # mine")
    whole = student.sources()
    for place in student.place_of(SECOND), 1:  # as on a laptop
        student.page.evaluate(f"({student.PANEL}).model.sharedModel.deleteCell({place})")
    student.write(0, "")
    student.saved()
    student.page.reload()
    student.page.locator(".jp-Notebook h2").first.wait_for()
    student.choose("Restore this lesson")
    student.agree("Restore")
    expect(student.note).to_contain_text("are back")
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


def test_a_garbled_answer_starts_again_and_that_can_be_undone(context, site):
    student = tab(context, site)
    given, keys = student.sources(), student.page.keyboard
    cell = student.cell(place := student.place_of(FIRST))
    cell.locator(".cm-content").click()
    keys.press("Control+A")
    keys.type("nonsense")
    for key in "Escape", "Tab", "Enter":
        keys.press(key)
    expect(cell.get_by_role("button", name="Undo")).to_be_focused()
    assert student.sources() == given
    student.page.reload()
    student.shows("01").cell(place).get_by_role("button", name="Undo").click()
    expect(cell.locator(".cm-content")).to_have_text("nonsense")

    student.cell(0).locator("h1").dblclick()
    keys.type("x")
    assert student.sources()[0] == given[0]
    student.page.locator("#course-add").click()
    expect(student.cell(len(given)).locator(".cm-content")).to_be_focused()
    keys.type("mine")
    student.cell(len(given)).get_by_role("button", name="Delete").press("Enter")
    student.note.get_by_role("button", name="Undo").press("Enter")
    assert student.sources()[len(given) :] == ["mine"] and student.errors == []


def test_every_control_of_the_bar_works_by_keyboard_and_none_traps_it(context, site):
    student = tab(context, site, "zh")
    type_in(student, FIRST, "  # 我的")
    page, keys = student.page, student.page.keyboard

    def focused():
        return page.evaluate("document.activeElement.dataset.word ?? document.activeElement.id")

    def tab_to(word):
        page.locator("#course-home").focus()
        for _ in range(30):
            keys.press("Enter" if focused() == "more" and not is_open() else "Tab")
            if focused() == word:
                return keys.press("Enter")
        raise AssertionError(word)

    def is_open():
        return page.locator("#course-menu").get_attribute("open") is not None

    for word in "files", "restore", "rename", "someoneElse", "download", "course-student":
        tab_to(word)
        expect(page.locator("dialog")).to_be_visible()
        keys.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
        assert focused() in ("more", word) and not is_open()
    tab_to("rename")
    keys.type("A very long name, to fill the bar")
    keys.press("Enter")
    with page.expect_file_chooser():
        tab_to("load")
    count = len(student.sources())
    tab_to("addCell")
    expect(page.locator(".jp-Cell")).to_have_count(count + 1)
    for leave in ["Escape"], ["Shift+Tab"], ["Tab"] * 7:
        student.bar.locator("summary").press("Space")
        assert is_open()
        for key in leave:
            keys.press(key)
        assert not is_open()
    holds_at_every_width(student)
    holds_at_every_width(student.go("12").ready())


def test_anothers_work_is_never_loaded_without_asking_whose_it_is(context, site, tmp_path):
    student = tab(context, site)
    type_in(student, FIRST, "  # Ada's")
    adas = student.download(tmp_path / "ada.zip", "Ada")
    student.choose("Start as someone else")
    student.agree("Clear the work")
    student.page.wait_for_url(re.compile("lang=en"))
    type_in(student.go("01"), SECOND, "  # Bo's")
    student.download(tmp_path / "bo.zip", "Bo")
    for answer, name in ("Cancel", "Bo"), ("Start as Ada", "Ada"):
        student.load(adas)
        student.agree(answer)
        if name == "Ada":
            student.agree("Clear the work")
            expect(student.note).to_contain_text("Loaded")
        expect(student.page.locator("#course-student")).to_have_text(name)
        assert re.findall(r"# (\w+)'s", "".join(student.sources())) == [name]
    with zipfile.ZipFile(student.download(tmp_path / "again.zip")) as opened:
        assert student_of(parse(opened.read(LESSON))) == "Ada"


def test_a_second_tab_runs_what_it_takes_over_and_a_stopped_cell_is_told(context, site):
    first, second = tab(context, site), tab(context, site).ready()
    places = first.place_of(FIRST), first.place_of(SECOND)
    first.write(places[0], "def helper(): return 'ta' + 'ken'")
    first.saved()
    first.page.close()
    cell = second.unfold().ready().cell(places[1])
    for code, words in ("print(helper())", "taken"), ("while True: print('more')", "endless"):
        second.write(places[1], code)
        cell.locator(".course-run").click()
        expect(cell).to_contain_text(words)
    expect(second.bar).to_contain_text("One cell did not finish")
    assert cell.bounding_box()["height"] < 700
    second.bar.get_by_role("button", name="Show it").press("Enter")
    second.page.keyboard.press("Control+A")
    second.page.keyboard.type("1")
    second.page.keyboard.press("Shift+Enter")
    expect(second.page.locator("#course-status")).to_have_text("Ready")


def test_a_redrawn_picture_can_replace_the_old_one(context, site, tmp_path):
    student = tab(context, site).ready()
    output = student.run("from PIL import Image\nprint(*Image.open('a.png').size)")
    for side in 2, 3:
        Image.new("RGB", (side, side)).save(tmp_path / "a.png")
        student.load(tmp_path / "a.png")
        if side == 3:
            student.note.get_by_role("button", name="Replace a.png").click()
            expect(student.note).to_contain_text("kept as a (2).png")
        expect(output).to_contain_text(f"{side} {side}")


def built_by(release, folder):
    archive = subprocess.run(["git", "archive", release], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy of the project has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as opened:
        opened.extractall(folder / "old", filter="data")
    # Version 1.0.0 packed a library for Tiled maps. It is gone, and this test reads no map.
    (info := folder / "old/pytiled_parser-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pytiled-parser\nVersion: 0\n")
    (info / "RECORD").write_text(f"{info.name}/METADATA,,\n")
    main = "import sys, lesson_lib.cli as cli; sys.exit(cli.main(sys.argv[1:]))"
    command = ["-c", main, "site", os.fspath(folder / "site"), "01", "02"]
    command += ["--pyodide", distribution()]
    subprocess.run([sys.executable, *command], cwd=folder / "old", check=True)
    for path in (folder / "site").rglob("*"):  # a browser trusts a file for a tenth of its age
        os.utime(path, (time.time() - 3e6,) * 2)
    return folder / "site"


# Chromium drops a page that is asked for in the instant when one service worker replaces another.
WORKER_IS_REPLACED = """async () => {
    const workers = await (await navigator.serviceWorker.ready).update();
    while (workers.installing || workers.waiting || workers.active.state !== "activated")
        await new Promise((done) => setTimeout(done, 50));
}"""


@pytest.mark.parametrize("release", ["5a921a8", "5e0afe7"])
def test_an_earlier_sites_work_and_cache_outlive_a_rebuild(release, browser, course_site, tmp_path):
    options = {"executable_path": lab.chromium_path(), "args": lab.ARGUMENTS}
    launch = browser.browser_type.launch_persistent_context
    with (
        serving(root := built_by(release, tmp_path)) as server,
        launch(tmp_path / "profile", viewport=lab.SCREEN, **options) as context,
    ):
        student = Lesson(context.new_page()).open(address(server.url, "02"))
        for language in "zh", "en":
            student.page.goto(address(server.url, "01", language))
            expect(student.bar.get_by_role("button", name=re.compile("Load|导入"))).to_be_enabled()
            type_in(student.shows("01"), FIRST, f"  # old {language}")
        answer = student.sources()[student.place_of(FIRST)]
        if release == "5a921a8":
            with student.page.expect_download() as download:
                student.bar.get_by_role("button", name="Download my work").click()
            download.value.save_as(tmp_path / "old.zip")
        else:
            student.download(tmp_path / "old.zip")
        student.page.goto("about:blank")

        shutil.rmtree(root)
        shutil.copytree(course_site, root)
        for number, language in ("02", "en"), ("01", "zh"), ("01", "en"):
            student.page.goto(address(server.url, number, language), wait_until="commit")
            expect(student.page.locator("#course-student")).to_be_enabled()  # only today's has it
            student.page.evaluate(WORKER_IS_REPLACED)
        assert answer in student.ready().sources()
        assert student.page.locator("[data-mime-type$='.error']").all_inner_texts() == []
        student.load(tmp_path / "old.zip")
        expect(student.note).to_contain_text("already here")
        archive = student.download(tmp_path / "new.zip")
        assert "# old zh" in code_in(archive, "zh/01_rect_rect.ipynb")
        assert "# old en" in code_in(archive)
