"""Real JupyterLab in a real browser, for the tests and the benchmarks."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import expect, sync_playwright

SCREEN = {"width": 1366, "height": 768}
PATIENCE = 90_000  # ms; generous, because only a failing test waits this long
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# No name but these two leads anywhere, from a page or from its workers.
NAMES = "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
ARGUMENTS = [*QUIET, NAMES]
CROPPED_WORDS = """box => [...box.querySelectorAll(".widget-readout, .widget-label, button")]
    .filter(part => part.scrollWidth > part.clientWidth).map(part => part.textContent)"""
_CLOSE_ALL = """async () => {
    for (const each of [...jupyterapp.shell.widgets("main")]) if (each.context) each.dispose();
    await jupyterapp.serviceManager.sessions.shutdownAll();
}"""
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
expect.set_options(timeout=PATIENCE)


def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=ARGUMENTS)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """JupyterLab on loopback, with settings of its own, serving the empty folder `root`."""

    def __init__(self, folder, app="jupyterlab"):
        self.root, self._home = Path(folder) / "files", Path(folder) / "home"
        self.token, self.port = secrets.token_hex(8), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._app = app
        self.root.mkdir(parents=True)

    def __enter__(self):
        self._setting("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
        if tuple(map(int, version("jupyterlab").split(".")[:2])) < (4, 5):
            self._setting("notebook-extension/tracker", windowingMode="none")  # keep cells findable
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        options = {
            "ServerApp.ip": "127.0.0.1",
            "ServerApp.port": self.port,
            "ServerApp.root_dir": self.root,
            "ServerApp.allow_root": True,
            "LabApp.expose_app_in_browser": True,
            "JupyterNotebookApp.expose_app_in_browser": True,
            "LabApp.extension_manager": "readonly",
        }
        command = [sys.executable, "-m", self._app, "--no-browser"]
        self._log = (self._home / "server.log").open("wb")
        self._process = subprocess.Popen(
            command + [f"--{name}={value}" for name, value in options.items()],
            env=os.environ
            | dict.fromkeys(folders, str(self._home))
            | {"JUPYTER_TOKEN": self.token},
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        while self._process.poll() is None:
            with contextlib.suppress(OSError):
                self.api("status")
                return self
            time.sleep(0.2)
        raise RuntimeError((self._home / "server.log").read_text("utf-8"))

    def __exit__(self, *_):
        with contextlib.suppress(OSError):
            self.api("shutdown", "POST")
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._log.close()

    def _setting(self, plugin, **values):
        path = self._home / "lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), "utf-8")

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", None, headers, method=method)
        with _direct.open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def add(self, source):
        """Put a notebook on the server: a file to copy, or a list of code cells."""
        name = source.name if isinstance(source, Path) else f"test_{secrets.token_hex(3)}.ipynb"
        if isinstance(source, Path):
            shutil.copyfile(source, self.root / name)
        else:
            cells = [nbformat.v4.new_code_cell(code) for code in source]
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
            nbformat.write(notebook, self.root / name)
        return name

    @contextlib.contextmanager
    def open(self, browser, source, *, run=True, before=None, **context_options):
        """A page showing the notebook, with every cell run. `before` gets the empty page."""
        with browser.new_context(**{"viewport": SCREEN, **context_options}) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            if before:
                before(page)
            name = quote(self.add(source))
            workspace = f"lab/workspaces/{secrets.token_hex(3)}/tree"
            route = workspace if self._app == "jupyterlab" else "notebooks"
            page.goto(f"{self.url}/{route}/{name}?token={self.token}")
            notebook = Notebook(page)
            try:
                notebook.wait_for_kernel()
                if run:
                    notebook.run_all()
                yield notebook
            finally:
                self.stop_kernels()
                self._remove_paintings()

    @contextlib.contextmanager
    def empty_page(self, browser):
        """JupyterLab with no notebook open, for `open_in`."""
        with browser.new_context(viewport=SCREEN) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(3)}?token={self.token}")
            page.wait_for_selector(".jp-Launcher")
            yield page

    @contextlib.contextmanager
    def open_in(self, page, source, *, run=True, before=None):
        """As `open`, with a new kernel, in a page that is loaded already. That saves seconds."""
        if before:
            before(page)
        notebook = Notebook(page)
        try:
            notebook.command("docmanager:open", path=self.add(source))
            notebook.wait_for_kernel()
            if run:
                notebook.run_all()
            yield notebook
        finally:
            page.mouse.up()
            page.mouse.move(0, 0)
            page.evaluate(_CLOSE_ALL)
            self._remove_paintings()

    def _remove_paintings(self):
        for painting in self.root.glob("painting_*.txt"):  # or the next test would show it
            painting.unlink()

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


class Notebook:
    PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page):
        self.page = page

    def wait_for_kernel(self):
        kernel = f"{self.PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{kernel}.requestKernelInfo().then(() => {{}})")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name, **args):
        script = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(script, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def folded(self):
        """How many cells are folded away."""
        return self.page.evaluate(f"({self.PANEL}).content.widgets.filter(c => c.isHidden).length")

    def unfold(self):
        """Open Going further. The first figure must have come, as that folds it after Run All."""
        self.figure()
        self.command("notebook:expand-all-headings")
        return self

    def select(self, index):
        self.page.evaluate(f"({self.PANEL}).content.activeCellIndex = {index}")

    def run_cell(self, index):
        self.select(index)
        self.command("notebook:run-cell")

    def python(self, expression):
        """The value of an expression in the notebook's kernel, by way of JSON."""
        script = f"""async (code) => {{
            const kernel = {self.PANEL}.sessionContext.session.kernel;
            const request = {{code: "", silent: true, user_expressions: {{value: code}}}};
            return (await kernel.requestExecute(request).done).content.user_expressions.value;
        }}"""
        reply = self.page.evaluate(script, f"__import__('json').dumps({expression}).encode().hex()")
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def figure(self, index=0):
        return Figure(self.page.locator(".cf-live").nth(index))


class Figure:
    """One live figure on a page. Places are shares of the picture, from its top left."""

    def __init__(self, box):
        self.box, self.page = box, box.page
        self.canvas = box.locator("canvas")
        self.caption = box.locator(".cf-words")
        self.error = box.locator(".cf-error")
        self.box.evaluate("box => box.scrollIntoView({block: 'center'})")
        self.canvas.wait_for(state="attached")
        self.show()

    def show(self):
        """Scroll to the figure, and wait for its first frame and for the page to hold still."""
        place = None
        while place != (place := self.canvas.bounding_box()) or not self.frames():
            self.box.evaluate("box => box.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(250)
            self.canvas.and_(self.page.locator("[data-frame]")).wait_for(state="attached")

    def frames(self):
        return int(self.canvas.get_attribute("data-frame") or 0)

    def pixels(self):
        return self.canvas.evaluate("canvas => canvas.toDataURL()")

    def at(self, x, y):
        box = self.canvas.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def drag(self, start, end, steps=10):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=steps)
        self.page.mouse.up()

    def slider(self, label):
        return self.box.locator(".widget-slider").filter(
            has=self.page.get_by_text(label, exact=True)
        )

    def readout(self, label):
        return self.slider(label).locator(".widget-readout")

    def slide(self, label, share, steps=8):
        """Drag a slider's knob to a share of its track."""
        track = self.slider(label).locator(".noUi-base").bounding_box()
        self.slider(label).locator(".noUi-handle").hover()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=steps)
        self.page.mouse.up()

    def press(self, label):
        self.box.locator(f'button[title="{label}"]').click()

    def settle(self, quiet=400):
        """Wait until no frame has come for `quiet` ms."""
        seen = None
        while seen != (seen := self.frames()):
            self.page.wait_for_timeout(quiet)
