"""The built site on a plain file server, for the tests and the benchmarks."""

import contextlib
import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from lesson_lib._commands.edition import find_lesson
from tests.browser.lab import PATIENCE, Notebook

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
PLAIN_HOST = "school.test"  # lab.chromium maps it to loopback; a browser trusts it less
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
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.bar, self.note = page.locator("#course-bar"), page.locator("#course-note")

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        expect(self.bar).to_have_attribute("data-state", "ready", timeout=2 * PATIENCE)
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
        """Run some code in the last code cell, and give that cell's output."""
        index = self.page.evaluate(
            f"({self.PANEL}).content.widgets.findLastIndex(cell => cell.model.type === 'code')"
        )
        self.write(index, source)
        self.run_cell(index)
        return self.cell(index).locator(".jp-OutputArea")

    def saved(self):
        expect(self.page.locator("#course-saved")).not_to_be_empty()

    def download(self, path, label="Download my work"):
        with self.page.expect_download() as download:
            self.bar.get_by_role("button", name=label).click()
        download.value.save_as(path)
        return path

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.bar.get_by_role("button", name="Load my work", exact=True).click()
        chooser.value.set_files(path)
