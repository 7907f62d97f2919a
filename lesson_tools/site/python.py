"""The Python that a student's browser loads: what the course needs, trimmed and compiled."""

import hashlib
import io
import json
import os
import re
import subprocess
import tempfile
import zipfile
from functools import partial
from importlib import metadata
from pathlib import Path

import uv

from lesson_lib.language import languages, tr, translations
from lesson_tools import CourseError
from lesson_tools.copy import write_new
from lesson_tools.edition import LIBRARY, TOOLS
from lesson_tools.output import say, with_progress
from lesson_tools.site.distribution import LOCK, PYTHON, RUNTIME, STDLIB, Distribution

Files = dict[str, bytes]

SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"
STARTUP = f"{SITE_PACKAGES}/lesson_tools/browser/startup.py"
LOADER, ENGINE, WASM = "pyodide.js", "pyodide.asm.js", RUNTIME[2]
_BYTECODE = (3627).to_bytes(2, "little")  # Pyodide's. Python 3.14 before rc3 had others
_COURSE = "collide-and-follow"
CHINESE_FONT = "chinese-font"
_FOR_GAMES = ["markupsafe", "matplotlib", "traitlets", "typing-extensions"]
_FROM_PYODIDE = [*_FOR_GAMES, "ipython", "micropip"]
_WIDGETS = ["anywidget", "comm", "ipywidgets", "psygnal"]  # these match the page's scripts
_FROM_HERE = [*_WIDGETS, "beautifulsoup4", "soupsieve"]  # the last two are for reading maps
_APART = {  # files that go in a wheel of their own, which a shared game can do without
    "lessons": re.compile(r"lesson_lib/(_lessons|exercises|figures)/"),
    CHINESE_FONT: re.compile(r"matplotlib/.*\.otf$"),
    "other-fonts": re.compile(r"matplotlib/.*/(STIX|cm|DejaVuSans(Mono|.*Oblique))[^/]*\.ttf$"),
}
_FROM_KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]
_UNUSED = re.compile(
    r"\.(pyi|pxd|h|a|pc|map|pyd)$|/tests/|__pycache__/|^numpy/f2py/src/|^anywidget/nbextension/"
    r"|^lesson_tools/(?!__init__|browser/|share/(?!page)|named_files|merge|stamps)"
    # IPython colours Python, and loads the languages of its cell magics.
    r"|^pygments/lexers/(?!(__init__|_mapping|_(css|scheme|lilypond)_builtins|css|data|html"
    r"|javascript|jvm|lilypond|lisp|markup|perl|python|ruby|shell|special)\.py)"
    r"|^fontTools/(?!agl|misc/|__init__)"  # the rest is for PDF
    r"|mpl-data/(sample_data|images|fonts/(afm|pdfcorefonts))/|/DejaVu(Serif|SansMono-)"
)
_LICENCE = re.compile(r"(?i)(licen[sc]e|copying|dist-info/METADATA)(?!.*\.py$)")
_FONTS = Path(__file__).with_name("fonts")
_ANY_HOST = Path(__file__).with_name("any_host.js")
_ALL_OR_NONE = Path(__file__).with_name("all_or_none.js")


def compiler() -> list[str] | None:
    """A command that runs the browser's version of Python here. uv finds one, or fetches it."""
    command = [uv.find_uv_bin(), "run", "--quiet", "--no-project", "--python", PYTHON, "python"]
    same_bytecode = f"import importlib.util as u; assert u.MAGIC_NUMBER[:2] == {_BYTECODE!r}"
    trial = partial(subprocess.run, [*command, "-c", same_bytecode], capture_output=True)
    if trial(env=os.environ | {"UV_PYTHON_DOWNLOADS": "never"}).returncode == 0:
        return command
    words = tr(
        "Waiting for uv to download Python {version}, which makes lessons start sooner. "
        "To build without it, set the environment variable UV_PYTHON_DOWNLOADS=never."
    )
    say(tr(words, version=PYTHON))
    return command if trial().returncode == 0 else None


class Python:
    """Fills `app`/python. Then the kernel is to import `loader`, and load `packages`."""

    def __init__(self, source: Distribution, app: Path, kernel: Path, python: list[str] | None):
        self._source, self._kernel, self._python = source, kernel, python
        self._files: Files = {}
        self.packages: dict[str, dict[str, object]] = {}
        self.for_games = [_COURSE, *_WIDGETS, *source.with_dependencies(_FOR_GAMES, {"pytz"})]
        self.loader = self._add_runtime()
        others = [_COURSE, "jedi", *_FROM_HERE, *_FROM_KERNEL]
        names = others + source.with_dependencies(_FROM_PYODIDE, leave_out={"pytz", *others})
        for name in with_progress(names):
            files = {n: data for n, data in self._read(name).items() if not _UNUSED.search(n)}
            licences = ((f"{n}.txt", files[n]) for n in files if _LICENCE.search(n))
            write_new(app / "licences" / name, licences)
            self._add_package(name, files)
        lock = json.dumps({"info": source.lock["info"], "packages": self.packages})
        write_new(app / "python", [*self._files.items(), (LOCK, lock.encode())])

    def _add_runtime(self) -> str:
        """Returns the address of the script that starts it."""
        loader, engine, wasm = (self._source.file(name).read_bytes() for name in RUNTIME)
        # nginx gives .mjs files no type, and a browser then refuses to run them.
        old, new = RUNTIME[1].encode(), ENGINE.encode()
        loader = _ANY_HOST.read_bytes() + loader.replace(old, new + _version(engine).encode())
        strict = _ALL_OR_NONE.read_text("utf-8").replace(LOADER, LOADER + _version(loader)).encode()
        home = f"/lib/python{PYTHON.replace('.', '')}.zip"
        stdlib = _zipped(self._compiled(_unzipped(self._source.file(STDLIB)), home))
        self._files |= {LOADER: loader, _ALL_OR_NONE.name: strict}
        self._files |= {ENGINE: engine.replace(old, new), WASM: wasm, STDLIB: stdlib}
        return _ALL_OR_NONE.name + _version(strict)

    def _read(self, name: str) -> Files:
        if name == _COURSE:
            return _course()
        if name == "jedi":  # the kernel insists on it, and does well without
            return _bare(name)
        if name in _FROM_HERE:
            return _installed(name)
        if name in _FROM_KERNEL:
            return _unzipped(next(self._kernel.glob(f"static/pypi/{name.replace('-', '_')}-*.whl")))
        files = _unzipped(self._source.package(name))
        if name == "matplotlib":  # live/fonts.py looks in this folder
            for font in _FONTS.glob("*.otf"):
                files[f"matplotlib/mpl-data/fonts/ttf/{font.name}"] = font.read_bytes()
            files["matplotlib/mpl-data/fonts/ttf/LICENSE_NOTO"] = (_FONTS / "OFL.txt").read_bytes()
        return files

    def _add_package(self, name: str, files: Files) -> None:
        # Lessons show their own source, and the checker reads its solutions.
        files = self._compiled(files, SITE_PACKAGES, keep_source=name == _COURSE)
        for part, pattern in _APART.items():
            if apart := {path: files.pop(path) for path in list(files) if pattern.match(path)}:
                self._add_wheel(part, _bare(part) | apart)
        self._add_wheel(name, files)

    def _add_wheel(self, name: str, files: Files) -> None:
        stem = next(path.partition(".dist-info/")[0] for path in files if ".dist-info/" in path)
        sha256 = hashlib.sha256(wheel := _zipped(files)).hexdigest()
        # With its hash in its name, no browser can use an earlier build's from its cache.
        file_name = f"{stem}-0{sha256[:8]}-py3-none-any.whl"
        self._files[file_name] = wheel
        self.packages[name] = {
            "name": name,
            "version": stem.rpartition("-")[2],
            "file_name": file_name,
            "sha256": sha256,
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }

    def _compiled(self, files: Files, home: str, *, keep_source: bool = False) -> Files:
        """Bytecode in place of the source, which the browser would take seconds to compile."""
        if self._python is None:
            return files
        with tempfile.TemporaryDirectory() as folder:
            for name in filter(lambda name: name.endswith(".py"), files):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(files[name])
            options = ["-qq", "--invalidation-mode=unchecked-hash", "-s", folder, "-p", home]
            options += [] if keep_source else ["-b"]
            # A file that does not compile keeps its source.
            subprocess.run([*self._python, "-I", "-m", "compileall", *options, folder])
            paths = sorted(Path(folder).rglob("*.pyc"))
            made = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        return {name: data for name, data in files.items() if f"{name}c" not in made} | made


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _version(script: bytes) -> str:
    """The end of a script's address, so that no browser runs an earlier build's from its cache."""
    return f"?v={hashlib.sha256(script).hexdigest()[:8]}"


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _installed(name: str) -> Files:
    """A pure package of this environment. psygnal's compiled modules have Python twins."""
    installed = metadata.files(name)
    if not installed:
        raise CourseError(tr("Cannot list the files of {name}. Install it again.", name=name))
    unwanted = re.compile(r"^\.\.|\.so$|/(RECORD|INSTALLER|direct_url\.json)$")
    names = {path: path.as_posix() for path in installed if not _UNUSED.search(path.as_posix())}
    return {name: path.read_binary() for path, name in names.items() if not unwanted.search(name)}


def _bare(name: str, version: str = "0") -> Files:
    fields = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    return {f"{name.replace('-', '_')}-{version}.dist-info/METADATA": fields.encode()}


def _course() -> Files:
    """Both packages, without the notebooks. The catalogues go as JSON, as Babel is 11 MB."""
    files = _bare(_COURSE, metadata.version(_COURSE))
    for path in sorted([*LIBRARY.rglob("*"), *TOOLS.rglob("*")]):
        if path.suffix in (".py", ".js", ".css", ".json"):
            files[path.relative_to(LIBRARY.parent).as_posix()] = path.read_bytes()
    for code in languages()[1:]:
        catalogue = json.dumps(translations(code), ensure_ascii=False)
        files[f"lesson_lib/locale/{code}.json"] = catalogue.encode()
    return files
