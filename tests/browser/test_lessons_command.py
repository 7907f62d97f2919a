"""`lessons open`, `present` and `export`, as a teacher meets them."""

import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lesson_lib import cli
from lesson_lib._course.lessons import find_lesson, lesson_files, read, title
from lesson_lib.language import _languages
from tests.browser.command import offline_page, serving
from tests.browser.lab import SCREEN, Figure

LESSON = "04"


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_open_lands_on_the_first_lesson_behind_a_token(browser, tmp_path, busy_port):
    folder = tmp_path / "我的 lessons"
    with (
        serving(tmp_path, "open", "--port", str(busy_port), str(folder)) as address,
        offline_page(browser) as (page, _),
    ):
        assert urlsplit(address).port != busy_port
        assert page.request.get(f"http://{urlsplit(address).netloc}/api/contents").status == 403
        page.goto(address)
        expect(page.locator(".jp-Notebook h1")).to_contain_text(title(read(lesson_files()[0])))
    assert (folder / lesson_files()[-1].name).exists()


@pytest.mark.parametrize("code", _languages())
def test_present_fits_a_projector_and_needs_no_internet(browser, tmp_path, busy_port, code):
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
        assert refused == []


def test_handouts_show_offline_and_print_their_answers_last(browser, tmp_path):
    assert cli.main(["export", str(tmp_path / "讲义 pages")]) == 0
    with offline_page(browser) as (page, refused):
        page.goto((tmp_path / "讲义 pages/index.html").as_uri())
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
        assert refused == []
