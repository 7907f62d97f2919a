"""The built site on a plain file server, for the tests and the benchmarks."""

import contextlib
import json
import os
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from lesson_tools.edition import find_lesson
from tests.browser.lab import PATIENCE, Notebook

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
PHONE = {"width": 390, "height": 664}  # what a browser's own bars leave
PLAIN_HOST = "school.test"  # lab.chromium maps it to loopback; a browser trusts it less
# anywidget says this when a script takes two seconds. Figures work anyway: test_slow_and_old.py
GIVES_UP = "[anywidget] Failed to initialize model"
NO_PYODIDE = "set PYODIDE to the folder of a Pyodide distribution"


def distribution():
    return os.environ.get("PYODIDE")


@contextlib.contextmanager
def serving(folder, handler=SimpleHTTPRequestHandler):
    """Yields the server. Its `asked` lists each request as (path, status)."""

    class Handler(handler):
        def log_message(self, *_):
            pass

        def log_request(self, code="-", size="-"):
            self.server.asked.append((self.path.partition("?")[0], int(code)))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a closed page hangs up
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def address(site, number, language="en"):
    return f"{site}/app/notebooks/index.html?path={language}/{find_lesson(number).name}"


class Lesson(Notebook):
    """A lesson of the site. `errors` collects what its scripts throw."""

    def __init__(self, page):
        super().__init__(page)
        self.errors = []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: GIVES_UP in str(error) or self.errors.append(str(error)))
        self.bar, self.note = page.locator("#course-bar"), page.locator("#course-note")

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        expect(self.bar).to_have_attribute("data-state", "ready", timeout=2 * PATIENCE)
        return self

    def unfold(self):
        """Open Going further, which begins to run only then."""
        button = self.page.locator(".course-fold")
        if button.get_attribute("aria-expanded") == "false":
            button.click()
        expect(self.page.locator(".jp-Cell.lm-mod-hidden")).to_have_count(0)
        return self

    def python(self, expression):
        """This kernel has no user_expressions, so the value is printed."""
        script = f"""async (code) => {{
            const future = {self.PANEL}.sessionContext.session.kernel.requestExecute({{code}});
            let printed = "";
            future.onIOPub = ({{content}}) => (printed += content.text ?? content.evalue ?? "");
            await future.done;
            return printed;
        }}"""
        printed = self.page.evaluate(script, f"print('=', __import__('json').dumps({expression}))")
        assert printed.startswith("="), printed
        return json.loads(printed[1:])

    def sources(self):
        return self.page.evaluate(
            f"({self.PANEL}).content.widgets.map(cell => cell.model.sharedModel.source)"
        )

    def place_of(self, words):
        return next(i for i, source in enumerate(self.sources()) if words in source)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def write(self, index, source):
        widget = f"({self.PANEL}).content.widgets[{index}]"
        self.page.evaluate(f"source => {widget}.model.sharedModel.setSource(source)", source)

    def run(self, source):
        """Run some code in the last code cell on show, and give that cell's output."""
        is_wanted = "cell => cell.model.type === 'code' && !cell.isHidden"
        index = self.page.evaluate(f"({self.PANEL}).content.widgets.findLastIndex({is_wanted})")
        self.write(index, source)
        self.run_cell(index)
        return self.cell(index).locator(".jp-OutputArea")

    def resize(self, size):
        self.page.set_viewport_size(size)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def saved(self):
        expect(self.page.locator("#course-saved")).not_to_be_empty()

    def shows(self, number):
        """Wait for a lesson's text, which comes before Python does."""
        expect(self.page.locator(".jp-Notebook h1").first).to_contain_text(number)
        return self

    def go(self, number):
        """By the list of lessons, which keeps the page."""
        if self.page.locator("#course-home").is_visible():
            self.page.locator("#course-home").click()
        self.page.locator(f"#course-front [data-path*='/{number}']").click()
        return self.shows(number)

    def choose(self, label):
        """Press one of the bar's buttons, which may be in its menu."""
        button = self.bar.locator("button").filter(has_text=re.compile(f"^{label}$"))
        if not button.is_visible():
            self.bar.locator("summary").click()
        button.click()

    def agree(self, label):
        self.page.locator("dialog").last.get_by_role("button", name=label, exact=True).click()

    def download(self, path, name="Ada Lee"):
        """`name` is typed if the page asks for one."""
        with self.page.expect_download() as download:
            self.choose("Download my work")
            box = self.page.locator("dialog input")
            box.or_(self.note.filter(has_text=re.compile("One moment|is ready"))).first.wait_for()
            if box.count():
                box.fill(name)
                box.press("Enter")
        download.value.save_as(path)
        self.file_name = download.value.suggested_filename
        return path

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.choose("Load my work")
        chooser.value.set_files(path)


_MISPLACED = """(nav) => {
    const parts = [...nav.querySelectorAll("a, button, summary, #course-status, #course-saved")]
        .filter((part) => part.checkVisibility() && part.textContent);
    const isCovered = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const seen = (x) => part.contains(document.elementFromPoint(x, (top + bottom) / 2));
        return right - left < 20 || !seen(left + 8) || !seen(right - 8);
    };
    return parts.filter(isCovered).map((part) => part.textContent);
}"""


def holds_at_every_width(lesson):
    """No part of the bar is covered, off the screen or squeezed away."""
    before = lesson.page.viewport_size
    for width in 360, 400, 560, 700, 820, 1000, 1100, 1280, 1366, 1920:
        lesson.resize({"width": width, "height": 700})
        assert lesson.bar.locator("nav").evaluate(_MISPLACED) == [], width
        assert lesson.bar.locator("nav").bounding_box()["height"] < 140, width
    lesson.page.set_viewport_size(before)
