"""The Python that a student's browser loads: what the course needs, trimmed and compiled."""

import hashlib
import io
import json
import os
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path

import uv

from lesson_lib.language import languages, tr, translations
from lesson_tools import CourseError
from lesson_tools.edition import LIBRARY, TOOLS
from lesson_tools.output import say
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
    """`steps` fill `folder`. Then the kernel is to import `loader`, and load `packages`."""

    def __init__(self, source: Distribution, folder: Path, kernel: Path, python: list[str] | None):
        self._source, self._folder, self._python = source, folder, python
        self._readers: dict[str, Callable[[], Files]] = {
            _COURSE: _course,
            "jedi": lambda: _bare("jedi"),  # the kernel insists on it, and does well without
            **{name: partial(_installed, name) for name in _FROM_HERE},
            **{name: partial(_of_kernel, kernel, name) for name in _FROM_KERNEL},
        }
        for name in source.with_dependencies(_FROM_PYODIDE, leave_out={"pytz", *self._readers}):
            self._readers[name] = partial(self._of_pyodide, name)
        self.for_games = [_COURSE, *_WIDGETS, *source.with_dependencies(_FOR_GAMES, {"pytz"})]
        self.loader = ""
        self.packages: dict[str, dict[str, object]] = {}
        self.licences: Files = {}

    def steps(self) -> Iterator[Callable[[], None]]:
        yield self._add_runtime
        yield from (partial(self._add_package, name) for name in self._readers)
        yield self._add_lock

    def _add_runtime(self) -> None:
        self._folder.mkdir(parents=True)
        loader, engine, wasm = (self._source.file(name).read_bytes() for name in RUNTIME)
        # nginx gives .mjs files no type, and a browser then refuses to run them.
        old, new = RUNTIME[1].encode(), ENGINE.encode()
        loader = _ANY_HOST.read_bytes() + loader.replace(old, new + _version(engine).encode())
        for name, content in (LOADER, loader), (ENGINE, engine.replace(old, new)), (WASM, wasm):
            (self._folder / name).write_bytes(content)
        strict = _ALL_OR_NONE.read_text("utf-8").replace(LOADER, LOADER + _version(loader)).encode()
        (self._folder / _ALL_OR_NONE.name).write_bytes(strict)
        self.loader = _ALL_OR_NONE.name + _version(strict)
        home = f"/lib/python{PYTHON.replace('.', '')}.zip"
        stdlib = self._compiled(_unzipped(self._source.file(STDLIB)), home)
        (self._folder / STDLIB).write_bytes(_zipped(stdlib))

    def _of_pyodide(self, name: str) -> Files:
        files = _unzipped(self._source.package(name))
        if name == "matplotlib":  # live/fonts.py looks in this folder
            for font in _FONTS.glob("*.otf"):
                files[f"matplotlib/mpl-data/fonts/ttf/{font.name}"] = font.read_bytes()
            files["matplotlib/mpl-data/fonts/ttf/LICENSE_NOTO"] = (_FONTS / "OFL.txt").read_bytes()
        return files

    def _add_package(self, name: str) -> None:
        files = {n: data for n, data in self._readers[name]().items() if not _UNUSED.search(n)}
        for path in filter(re.compile(r"(?i)licen[sc]e|copying|dist-info/METADATA").search, files):
            if not path.endswith(".py"):
                self.licences[f"{name}/{path}"] = files[path]
        # Lessons show their own source, and the checker reads its solutions.
        files = self._compiled(files, SITE_PACKAGES, keep_source=name == _COURSE)
        for part, pattern in _APART.items():
            if apart := {path: files.pop(path) for path in list(files) if pattern.match(path)}:
                self._add_wheel(part, _bare(part) | apart)
        self._add_wheel(name, files)

    def _add_wheel(self, name: str, files: Files) -> None:
        info = next(path.split("/")[0] for path in files if ".dist-info/" in path)
        stem = info.removesuffix(".dist-info")
        sha256 = hashlib.sha256(wheel := _zipped(files)).hexdigest()
        # With its hash in its name, no browser can use an earlier build's from its cache.
        file_name = f"{stem}-0{sha256[:8]}-py3-none-any.whl"
        (self._folder / file_name).write_bytes(wheel)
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

    def _add_lock(self) -> None:
        lock = {"info": self._source.lock["info"], "packages": self.packages}
        (self._folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")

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
            made = {
                path.relative_to(folder).as_posix(): path.read_bytes()
                for path in sorted(Path(folder).rglob("*.pyc"))
            }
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
        return {
            each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()
        }


def _of_kernel(kernel: Path, name: str) -> Files:
    return _unzipped(next(kernel.glob(f"static/pypi/{name.replace('-', '_')}-*.whl")))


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
