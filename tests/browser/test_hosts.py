"""One built site, on the kinds of web server that schools have."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import time
import zipfile
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from lesson_tools import cli
from lesson_tools.edition import find_lesson
from tests.browser import lab
from tests.browser.site import (
    NO_PYODIDE,
    PLAIN_HOST,
    TABLET,
    Lesson,
    address,
    distribution,
    serving,
)

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
LESSON = find_lesson("01").name
# Debian's own settings for what it serves, on loopback, and with nothing outside the folder.
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    include /etc/nginx/mime.types; default_type application/octet-stream; gzip on;
    access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; location / {{ try_files $uri $uri/ =404; }} }}
}}"""
FIND_MISSING = "async site => (await import(`${site}/app/course/missing.js`)).findMissing()"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("hosts") / "course"
    assert cli.main(["site", str(root), "01", "--pyodide", distribution()]) == 0
    return root


@pytest.fixture
def student(browser):
    with browser.new_context(**TABLET) as context:
        yield Lesson(context.new_page())


def assert_it_runs(student, site):
    student.open(address(site, "01")).figure()
    assert student.page.evaluate(FIND_MISSING, site) is None


@pytest.fixture
def nginx(root, tmp_path):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and Path("/etc/nginx/mime.types").exists()):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("install nginx-light")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, root=root.parent))
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while not (tmp_path / "nginx.pid").exists():  # which it writes once it listens
                assert server.poll() is None
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/{root.name}"
        finally:
            server.terminate()


def test_on_nginx_python_starts_and_has_what_students_import(nginx, student):
    assert_it_runs(student, nginx)
    code = "exec('from numpy import *\\nfrom pylab import *\\nfound = hypot(3, 4)', names := {})"
    assert student.python(f"{code} or names['found']") == 5
    # The official Pyodide's matplotlib has a list of fonts that lacks ours, and never scans.
    fixed_list = """import importlib, lesson_lib.live.fonts as fonts
listed = fonts.font_manager.fontManager.ttflist
listed[:] = [font for font in listed if "Noto" not in font.name]
listed.append(fonts.font_manager.FontEntry("/dropped.ttf", "DejaVu Serif"))
importlib.reload(fonts)
found = fonts.family_with("圆"), "DejaVu Serif" in {font.name for font in listed}"""
    found = student.python(f"exec({fixed_list!r}, names := {{}}) or names['found']")
    assert found == ["Noto Sans CJK SC", False]


def iis(root):
    """By its documentation: an unknown ending is a 404, and an ending listed twice is an error."""
    types = {".html": "text/html", ".js": "application/javascript", ".css": "text/css"}
    for rule in ElementTree.parse(root / "web.config").find("system.webServer/staticContent"):
        if rule.tag == "remove":
            types.pop(rule.get("fileExtension"), None)
        else:
            assert rule.get("fileExtension") not in types
            types[rule.get("fileExtension")] = rule.get("mimeType")

    class IIS(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return types.get(Path(path).suffix or ".")

        def send_head(self):
            path = self.translate_path(self.path)
            is_known = os.path.isdir(path) or self.guess_type(path)
            return super().send_head() if is_known else self.send_error(404)

    return IIS


def test_on_iis_every_file_is_served(root, student):
    handler = iis(root)
    files = [path for path in (root / "app").rglob("*") if path.is_file()]
    assert [path for path in files if not handler.guess_type(None, path)] == []
    with serving(root, handler) as server:
        assert_it_runs(student, server.url)


class CloudflarePages(SimpleHTTPRequestHandler):
    """It drops .html from addresses. With no 404.html, a missing file gets the front page."""

    def send_head(self):
        url, file = urlsplit(self.path), self.translate_path(self.path)
        if url.path.endswith(".html") and os.path.exists(file):
            short = url.path.removesuffix(".html").removesuffix("index")
            self.send_response(308)
            self.send_header("Location", url._replace(path=short).geturl())
            return self.end_headers()
        if os.path.isfile(f"{file}.html"):
            self.path = f"{url.path}.html"
        elif not os.path.exists(file):
            if (page := Path(self.directory, "404.html")).exists():
                self.send_response(404)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                return page.open("rb")
            self.path = "/index.html"
        return super().send_head()


def test_on_cloudflare_pages_a_missing_file_is_missing(root, student):
    page = student.page
    with serving(root, CloudflarePages) as server:
        assert_it_runs(student, server.url)
        # Jupyter asks for the listing of each folder that the student has, and must not get a page.
        assert page.request.get(f"{server.url}/app/api/contents/en/mine/all.json").status == 404
        page.goto(f"{server.url}/app/no/such/page")
        link = page.get_by_role("link", name="Go to the front page")
        expect(link).to_have_attribute("href", f"{server.url}/")
        expect(page.get_by_role("link", name="回到首页")).to_be_visible()


def test_in_a_frame_that_may_store_nothing_the_lesson_runs(browser, root, tmp_path):
    preferences = {"profile": {"cookie_controls_mode": 1, "block_third_party_cookies": True}}
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(preferences))
    options = {"executable_path": lab.chromium_path(), "args": lab.ARGUMENTS, **TABLET}
    launch = browser.browser_type.launch_persistent_context
    with serving(root.parent) as server, launch(tmp_path, **options) as context:
        lesson = address(f"{server.url}/{root.name}", "01")
        (root.parent / "lms.html").write_text(f'<iframe src="{lesson}" width=990 height=740>')
        page = context.new_page()
        page.goto(f"http://{PLAIN_HOST}:{server.server_port}/lms.html")
        frame = page.frames[1]
        bar = frame.locator("#course-bar")
        expect(bar).to_have_attribute("data-state", "ready", timeout=2 * lab.PATIENCE)
        assert frame.evaluate("() => { try { localStorage } catch (error) { return error.name } }")
        expect(frame.locator(".cf-live").first).to_be_attached()
        frame.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.type("# ")
        expect(frame.get_by_text("cannot keep your work")).to_be_visible()


class Careless(SimpleHTTPRequestHandler):
    """Like its parent it sends no cache headers, and it does not know WebAssembly."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)


def correct(site):
    """Change a lesson, and the library, as a new build would."""
    lesson = site / "app/files/en" / LESSON
    lesson.write_bytes(lesson.read_bytes().replace(b'"# 01', b'"# Corrected 01'))
    lock = json.loads((site / "app/python/pyodide-lock.json").read_bytes())
    entry = lock["packages"]["collide-and-follow"]
    old = site / "app/python" / entry["file_name"]
    new = old.rename(old.with_name(old.name.replace("-0", "-1", 1)))
    with zipfile.ZipFile(new, "a") as wheel:
        wheel.writestr("lesson_lib/corrected.py", "ANSWER = 42")
    entry.update(file_name=new.name, sha256=hashlib.sha256(new.read_bytes()).hexdigest())
    (site / "app/python/pyodide-lock.json").write_text(json.dumps(lock))


def test_with_no_cache_headers_a_correction_still_arrives(browser, root, tmp_path):
    site = shutil.copytree(root, tmp_path / "site")
    for path in site.rglob("*"):  # a browser trusts a file for a tenth of its age
        os.utime(path, (time.time() - 1e7,) * 2)
    options = {"executable_path": lab.chromium_path(), "args": lab.ARGUMENTS, **TABLET}
    launch = browser.browser_type.launch_persistent_context
    with serving(site, Careless) as server, launch(tmp_path / "profile", **options) as context:
        student = Lesson(context.new_page()).open(address(server.url, "01"))
        student.page.goto(server.url)
        correct(site)
        server.asked.clear()
        student.open(address(server.url, "01"))
        assert student.sources()[0].startswith("# Corrected 01")
        assert student.python("__import__('lesson_lib.corrected').corrected.ANSWER") == 42
        for name in "jupyter-lite.json", "python/pyodide.asm.wasm":
            assert (f"/app/{name}", 304) in server.asked


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("python/numpy-*.whl", "missing"),
        ("python/pyodide.asm.wasm", "a filter's page"),
        ("python/python_stdlib.zip", "cut short"),
        ("python/pyodide.js", "untyped"),
        ("extensions/*/*/static/comlink.worker.*.js", "hung up"),
        ("build/notebooks/bundle.js", "missing"),
        (f"files/en/{LESSON}", "missing"),
        ("needed.json", "a filter's page"),
    ],
)
def test_a_file_that_does_not_arrive_is_found(root, student, pattern, fault):
    (file,) = (root / "app").glob(pattern)
    path = f"/{file.relative_to(root).as_posix()}"
    replies = {
        "missing": (404, "text/html", b"Not found"),
        "a filter's page": (200, "text/html", b"<h1>Blocked"),
        "cut short": (200, "application/zip", file.read_bytes()[:99]),
        "untyped": (200, "application/octet-stream", file.read_bytes()),
    }

    class Faulty(SimpleHTTPRequestHandler):
        def send_head(self):
            if urlsplit(self.path).path != path:
                return super().send_head()
            if fault != "hung up":
                status, kind, content = replies[fault]
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)
            return None

    with serving(root, Faulty) as server:
        student.page.goto(server.url)
        if not path.startswith(("/app/python", "/app/ext")):  # a worker asks for those, unseen
            student.page.evaluate("path => fetch(path).then(reply => reply.blob())", path)
        assert student.page.evaluate(FIND_MISSING, server.url) == server.url + path
