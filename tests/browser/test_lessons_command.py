"""`lessons open`, `present` and `export`, as a teacher meets them."""

import contextlib
import itertools
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from lesson_tools import cli
from lesson_tools.edition import find_lesson, lesson_files, read, title
from tests.browser.command import offline_page, serving
from tests.browser.lab import PATIENCE, SCREEN, Figure
from tests.browser.scenes import STALL_WHILE_LOADING
from tests.browser.test_own_map import ART, Panel

LESSON = "04"


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def noting(home):
    """A browser's command that only writes down the address that it is given."""
    (home / "record.py").write_text("import sys; open('opened', 'x').write(sys.argv[1])")
    return f'"{sys.executable}" "{home / "record.py"}" %s'


def follow_the_ticket(browser, page, home, address):
    """The browser is given a web address that works once, and has no token."""
    ticket = eventually(lambda: (home / "opened").exists() and (home / "opened").read_text())
    assert urlsplit(ticket)[:2] == urlsplit(address)[:2]
    assert address.partition("token=")[2] not in ticket
    page.goto(ticket)
    with offline_page(browser) as (another, _):
        assert "/login" in another.request.get(ticket).url


def test_open_lands_on_the_first_lesson_behind_a_token(browser, tmp_path, busy_port):
    folder, elsewhere = tmp_path / "我的 lessons", tmp_path / "elsewhere"
    elsewhere.mkdir()
    settings = {  # a user's own, none of which may stop it
        "ServerApp": {"preferred_dir": str(elsewhere)},
        "FileContentsManager": {"preferred_dir": str(elsewhere)},
        "ContentsManager": {"root_dir": str(elsewhere)},
    }
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    words = "open", "--port", str(busy_port), str(folder)
    with (
        serving(tmp_path, *words, browser=noting(tmp_path)) as address,
        offline_page(browser) as (page, _),
        offline_page(browser) as (another, _),
    ):
        assert urlsplit(address).port != busy_port
        follow_the_ticket(browser, page, tmp_path, address)
        expect(page.locator(".jp-Notebook h1")).to_contain_text(title(read(lesson_files()[0])))
        assert another.request.get(f"http://{urlsplit(address).netloc}/api/contents").status == 403
        assert lesson_files()[0].name in address
        assert "/login" not in another.request.get(address).url
    assert (folder / lesson_files()[-1].name).exists()


def test_present_fits_a_projector_and_needs_no_internet(browser, tmp_path, busy_port):
    code = "zh"  # the other tests present in English
    with (
        serving(tmp_path, "present", LESSON, "--lang", code, f"--port={busy_port}") as address,
        offline_page(browser) as (page, refused),
    ):
        assert "/login" in page.request.get(address.partition("?")[0]).url
        page.goto(address)
        expect(page.locator("h1")).to_contain_text(title(read(find_lesson(LESSON, code))))
        expect(page.locator("mjx-container").first).to_be_visible()
        assert page.locator(".jp-CodeCell .jp-InputArea").count() == 0
        assert "check(" not in page.locator("body").inner_text()
        size = page.locator("p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)")
        assert size >= 24

        figure = Figure(page.locator(".cf-live").first)
        box = figure.box.bounding_box()
        assert box["height"] <= SCREEN["height"]
        assert box["x"] + box["width"] <= SCREEN["width"]
        assert page.locator(".jp-OutputArea img:visible").count() == 0  # no still beside the live
        before = figure.caption.inner_text()
        figure.drag((0.3, 0.5), (0.15, 0.3))
        expect(figure.caption).not_to_have_text(before, use_inner_text=True)
        page.set_viewport_size({"width": 1024, "height": 768})
        eventually(lambda: figure.box.bounding_box()["width"] < 1024)
        assert figure.canvas.bounding_box()["width"] > 800
        assert figure.box.bounding_box()["height"] <= 768
        assert refused == []


def eventually(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


def kernels_under(home):
    return [
        each
        for each in psutil.Process().children(recursive=True)
        if each.is_running() and re.search(f"ipykernel.*{re.escape(str(home))}", command_of(each))
    ]


def command_of(process):
    with contextlib.suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""


def test_present_lists_the_lessons_and_keeps_one_kernel(browser, tmp_path):
    titles = [title(read(path)) for path in lesson_files()]
    with serving(tmp_path, "present") as address, offline_page(browser) as (page, _):
        assert "/login" in page.request.get(address.partition("?")[0]).url
        page.goto(address)
        for number in 1, 5:
            expect(page.get_by_role("link")).to_have_text(titles)
            assert page.evaluate("document.documentElement.scrollHeight") <= SCREEN["height"]
            eventually(lambda: not kernels_under(tmp_path))
            page.get_by_role("link", name=titles[number]).click()
            Figure(page.locator(".cf-live").first)
            assert len(kernels_under(tmp_path)) == 1
            assert page.locator(".jp-OutputArea pre:visible").count() == 0
            page.get_by_role("link", name="All lessons").click()
        page.go_back()
        figure = Figure(page.locator(".cf-live").first)
        figure.press("Into a wall")
        expect(figure.caption).to_contain_text("Refused")
        eventually(lambda: len(kernels_under(tmp_path)) == 1)


def test_present_comes_alive_after_a_stall_and_where_scripts_are_plain_text(browser, tmp_path):
    windows = (
        "import mimetypes, sys; mimetypes.add_type('text/plain', '.js');"
        "from lesson_tools.cli import main; sys.exit(main())"
    )
    program = sys.executable, "-c", windows
    with (
        serving(tmp_path, "present", LESSON, program=program, browser=noting(tmp_path)) as address,
        offline_page(browser) as (page, _),
    ):
        page.add_init_script(STALL_WHILE_LOADING)
        follow_the_ticket(browser, page, tmp_path, address)
        for index in 0, 1:
            figure = Figure(page.locator(".cf-live").nth(index))
            before = figure.caption.inner_text()
            figure.slide("angle", 0.9)
            expect(figure.caption).not_to_have_text(before, use_inner_text=True)
        assert page.evaluate("stalled")


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "讲义 pages"
    assert cli.main(["export", str(folder)]) == 0
    return folder


def test_handouts_show_offline_and_print_their_answers_last(browser, handouts):
    with offline_page(browser) as (page, refused):
        page.goto((handouts / "index.html").as_uri())
        page.get_by_role("link", name=title(read(find_lesson(LESSON)))).click()
        expect(page.locator("math[display=block]").first).to_be_visible()
        page.wait_for_load_state()
        widths = page.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)")
        assert min(widths) > 0
        expect(page.locator(".endnotes")).to_be_hidden()

        page.emulate_media(media="print")
        page.set_viewport_size({"width": 670, "height": 1000})  # A4 within its margins
        expect(page.locator(".endnotes")).to_be_visible()
        expect(page.locator("nav").first).to_be_hidden()
        assert page.evaluate("document.documentElement.scrollWidth") <= 670
        room = page.locator(".exercise .room").first
        assert 5 * 7 < room.bounding_box()["height"] * 25.4 / 96 < 160  # mm, to write the answer in
        assert refused == []


def test_the_map_panel_fits_a_projector_and_says_where_it_saves(browser, tmp_path):
    with serving(tmp_path, "present", "10") as address, offline_page(browser) as (page, _):
        page.goto(address)
        panel = Panel(page)
        panel.paste(ART)
        panel.save("map")
        expect(panel.status).to_contain_text(str(tmp_path / "map.txt"))
        assert panel.figure.box.bounding_box()["height"] <= SCREEN["height"]
        panel.figure.press("Play")
        page.wait_for_timeout(600)
        panel.figure.press("Save as GIF")
        expect(panel.figure.caption).to_contain_text(str(tmp_path / "dragon.gif"))


MARK_TASKS = """boxes => boxes.map((box, i) => {
    const mark = (word) => `<span style="font-size:4px">${word}${i}Q</span>`;
    box.parentElement.firstElementChild.insertAdjacentHTML("afterbegin", mark("TASK"));
    box.querySelector("pre").insertAdjacentHTML("beforeend", mark("BOX"));
}).length"""


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="it needs Poppler's pdftotext")
def test_in_print_each_task_is_on_the_page_of_its_answer_box(browser, handouts):
    parted = []
    with browser.new_page() as page:
        for lesson, paper in itertools.product(lesson_files(), ["A4", "Letter"]):
            page.goto((handouts / f"{lesson.stem}.html").as_uri())
            count = page.locator(".exercise").evaluate_all(MARK_TASKS)
            text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format=paper))
            spans = (
                text[text.index(b"TASK%dQ" % i) : text.index(b"BOX%dQ" % i)] for i in range(count)
            )
            parted += [(lesson.stem, paper) for span in spans if b"\f" in span]
    assert parted == []
