"""Getting Pyodide, and putting a site in its place, with a tiny stand-in for a distribution."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import zipfile
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pooch
import pytest
from fontTools.ttLib import TTFont

from lesson_lib.language import translations
from lesson_tools import CourseError, cli
from lesson_tools.edition import TOOLS, find_lesson
from lesson_tools.site import build, distribution, hosts, python
from lesson_tools.site.distribution import LOCK, PYTHON, Distribution
from lesson_tools.site.words import WORDS
from tests.browser.site import serving
from tests.tools.subset_font import FONT

WHEEL = "ipython-1-py3-none-any.whl"


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    files = {"pyodide.mjs": b"export {}", "pyodide.asm.mjs": b"export {}"}
    files |= {"pyodide.asm.wasm": b"\0asm", "python_stdlib.zip": zipped({"os.py": ""})}
    packages = {}
    for name in [*python._FROM_PYODIDE, "six", "unused"]:
        file_name, info = f"{name}-1-py3-none-any.whl", f"{name.replace('-', '_')}-1.dist-info"
        files[file_name] = zipped({f"{info}/METADATA": name, f"{info}/LICENSE": "free"})
        sha256 = hashlib.sha256(files[file_name]).hexdigest()
        packages[name] = {"file_name": file_name, "sha256": sha256, "depends": ["six"]}
    files[LOCK] = json.dumps({"info": {"python": f"{PYTHON}.2"}, "packages": packages}).encode()
    (tmp_path / "dist").mkdir()
    for name, content in files.items():
        (tmp_path / "dist" / name).write_bytes(content)
    return tmp_path / "dist"


@pytest.fixture
def official(folder, monkeypatch):
    """A server on loopback, where the command expects Pyodide's own."""
    with serving(folder) as server:
        monkeypatch.setattr(distribution, "PYODIDE_CDN_URL", server.url)
        yield server


@pytest.fixture
def site(official, tmp_path, monkeypatch):
    """Runs the command, with a stand-in for JupyterLite's own build. The browser has the real."""

    def lite(_work, output, _editions):
        (output / "notebooks").mkdir(parents=True)
        (output / "notebooks/index.html").write_text("<head></head>")
        (output / "service-worker.js").touch()
        (output / "jupyter-lite.json").write_text('{"jupyter-config-data": {}}')

    monkeypatch.setattr(build, "_build_lite", lite)
    monkeypatch.setattr(build, "compiler", lambda: None)
    monkeypatch.setattr(build.pages, "_card", lambda *_: {"address": "x"})
    return lambda *words: cli.main(["site", str(tmp_path / "site"), *words])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_downloads_only_what_it_needs_and_only_once(site, official, tmp_path, capsys):
    assert site() == 0
    asked = {path for path, _ in official.asked}
    assert "/six-1-py3-none-any.whl" in asked and "/unused-1-py3-none-any.whl" not in asked
    assert "slower to start" in capsys.readouterr().err
    assert (tmp_path / "site/app/licences/six/six-1.dist-info/LICENSE.txt").read_text() == "free"
    (tmp_path / "site/CNAME").write_text("mine")
    official.asked.clear()
    assert site("--lang", "zh") == 0
    assert official.asked == []
    assert (tmp_path / "site/CNAME").read_text() == "mine"
    assert '<html lang="zh">' in (tmp_path / "site/index.html").read_text("utf-8")
    assert '<html lang="en">' in (tmp_path / "site/en.html").read_text("utf-8")


def test_a_build_in_one_language_leaves_no_page_of_the_other(site, tmp_path):
    (tmp_path / "own").mkdir()
    shutil.copy(find_lesson("01"), tmp_path / "own/20_mine.ipynb")
    assert site() == 0
    assert site("--from", str(tmp_path / "own")) == 0
    pages = {page.name: page.read_text("utf-8") for page in (tmp_path / "site").glob("*.html")}
    assert "en.html" in pages and "zh.html" not in pages
    assert [name for name, text in pages.items() if "zh.html" in text] == []


@pytest.mark.parametrize("name", ["404.html", "web.config"])
def test_a_teachers_own_file_for_the_server_is_kept(site, tmp_path, capsys, name):
    assert (site(), site()) == (0, 0)
    assert name not in capsys.readouterr().out
    (tmp_path / "site" / name).write_text("mine")
    assert site() == 0
    assert f"its own {name}, which is kept" in capsys.readouterr().out
    assert (tmp_path / "site" / name).read_text() == "mine"


def test_the_site_is_not_built_in_a_private_folder(site, tmp_path, monkeypatch):
    """On Windows, files keep the permissions of the folder in which they were made."""
    modes, prepare = set(), hosts.prepare

    def note_modes(new, languages):
        modes.update(folder.stat().st_mode for folder in (new, new.parent, tmp_path / "site"))
        prepare(new, languages)

    monkeypatch.setattr(hosts, "prepare", note_modes)
    assert site() == 0
    assert len(modes) == 1


@pytest.mark.parametrize(("lang", "advice"), [("en", "Unpack it"), ("zh", "解压后")])
def test_a_blocked_download_says_how_to_do_without_it(site, folder, capsys, lang, advice):
    (folder / LOCK).unlink()
    assert site("--lang", lang) == 1
    said = capsys.readouterr().err
    assert advice in said and "--pyodide FOLDER" in said and ".tar.bz2" in said


@pytest.mark.parametrize("is_installed", [True, False])
def test_a_download_of_python_is_announced_before_it_starts(monkeypatch, capsys, is_installed):
    said_before_a_download = []

    def uv(command, env=(), **_):
        if "UV_PYTHON_DOWNLOADS" not in env:
            said_before_a_download.append(capsys.readouterr().out)
        return subprocess.CompletedProcess(command, 0 if is_installed else 2)

    monkeypatch.setattr(subprocess, "run", uv)
    assert bool(python.compiler()) == is_installed
    announced = [f"download Python {PYTHON}" in said for said in said_before_a_download]
    assert (announced, capsys.readouterr().out) == ([] if is_installed else [True], "")


def test_a_failed_build_leaves_the_earlier_site_whole(site, folder, tmp_path, capsys):
    assert site() == 0
    before = contents(tmp_path / "site")
    (folder / WHEEL).write_bytes(b"other")
    assert site("--pyodide", str(folder)) == 1
    assert WHEEL in capsys.readouterr().err
    assert contents(tmp_path / "site") == before


def test_a_swap_that_fails_half_way_is_undone(site, tmp_path, monkeypatch, capsys):
    assert site() == 0
    before, rename = contents(tmp_path / "site"), Path.rename

    def locked(path, target):
        if path.parts[-2:] == ("new", "zh.html"):
            raise PermissionError(13, "In use")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    assert site("--lang", "en", "--solutions") == 1
    assert "In use" in capsys.readouterr().err
    assert contents(tmp_path / "site") == before


def test_somebody_elses_page_is_not_replaced(site, tmp_path, capsys):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    assert site() == 1
    assert "index.html" in capsys.readouterr().err
    assert contents(tmp_path / "site") == {tmp_path / "site/index.html": b"mine"}


@pytest.mark.parametrize("name", [WHEEL, LOCK, "pyodide.asm.wasm", "python_stdlib.zip"])
@pytest.mark.parametrize("fault", ["missing", "a filter's page"])
def test_a_bad_download_is_named_and_not_kept(official, folder, name, fault):
    def fetch():
        source = Distribution(None)
        return source.package("ipython") if name == WHEEL else source.file(name)

    good = (folder / name).read_bytes()
    (folder / name).unlink() if fault == "missing" else (folder / name).write_text("<h1>Blocked")
    with pytest.raises(CourseError, match=f"Cannot get {name}"):
        fetch()
    (folder / name).write_bytes(good)
    assert fetch().read_bytes() == good


def test_a_cut_download_and_a_server_that_has_gone_are_named(folder):
    class Cut(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            content = source.read()
            output.write(content[:-1] if self.path.endswith(".mjs") else content)

    with serving(folder, Cut) as server:
        source = Distribution(f"{server.url}/{LOCK}")
        with pytest.raises(CourseError, match=r"Cannot get pyodide\.mjs"):
            source.file("pyodide.mjs")
    with pytest.raises(CourseError, match="--pyodide"):
        source.package("ipython")


def test_another_python_or_a_missing_package_is_named(folder):
    with pytest.raises(CourseError, match="lacks the package numpy"):
        Distribution(str(folder)).with_dependencies(["numpy"], set())
    (folder / LOCK).write_text('{"info": {"python": "3.12.7"}, "packages": {}}')
    with pytest.raises(CourseError, match=r"Python 3\.12\.7"):
        Distribution(str(folder))


def test_the_font_has_every_chinese_character_of_the_course():
    used = {
        ord(char)
        for text in translations("zh").values()
        for char in text
        if "\u2e7f" < char < "\U0001f000"
    }
    missing = used - TTFont(FONT).getBestCmap().keys()
    assert not missing, "run: python -m tests.tools.subset_font"


def test_every_word_that_a_script_asks_for_is_given():
    scripts = [*TOOLS.glob("site/page/*.js"), *TOOLS.glob("share/page/play.js")]
    text = "\n".join(path.read_text("utf-8") for path in scripts)
    asked = re.findall(r'(?:(?<![\w.])words\.|labelled\("\w+", ")(\w+)', text)
    assert len(asked) > 50 and set(asked) - WORDS.keys() == set()
