"""`lessons site`: build the site beside its folder, and only then move it in."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from jupyter_core.paths import jupyter_path

from lesson_lib.exercises.answers import SHIPPED_AT
from lesson_lib.language import languages, tr
from lesson_tools import CourseError
from lesson_tools.copy import write_new, writing_in
from lesson_tools.edition import Edition
from lesson_tools.output import say, warn
from lesson_tools.site import hosts, pages
from lesson_tools.site.distribution import PYTHON, Distribution
from lesson_tools.site.python import STARTUP, Python, compiler

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = _KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"
_MARK = "app/course/lesson.js"  # only a site of ours has it
_EDITOR = {"tabFocusable": True, "lineWrap": True}
_SETTINGS = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # page/saving.js saves
    "@jupyterlab/notebook-extension:tracker": {
        "autoStartDefaultKernel": True,  # never ask which: the front page's notebook names none
        "windowingMode": "none",
        "scrollPastEnd": False,
        "codeCellConfig": _EDITOR | {"lineNumbers": True},  # advice names a line
        "markdownCellConfig": _EDITOR,
    },
}
_DISABLED = [  # page/ has its own address, title, buttons and keys
    "@jupyter-notebook/application-extension:dirty",
    "@jupyter-notebook/application-extension:tab-title",
    "@jupyter-notebook/application-extension:title",
    "@jupyter-notebook/console-extension",
    "@jupyter-notebook/help-extension",
    "@jupyter-notebook/notebook-extension",
    "@jupyterlab/cell-toolbar-extension",
    "@jupyterlab/shortcuts-extension",
    "@jupyterlite/application-extension:opener",
]
# In another site's frame a browser may refuse all storage. Then the lesson runs from memory.
_STORAGE = ["asyncStorage", "localStorageWrapper", "memoryStorageDriver"]
_PORT = 8642  # always the same, because a browser keeps work by address


def build(folder: Path, editions: Mapping[str, Edition], pyodide: str | None) -> None:
    """The first of `editions` is the one that index.html shows."""
    entries = ["app", *(f"{name}.html" for name in ["index", "licences", *editions])]
    for name in entries:
        if (folder / name).exists() and not (folder / _MARK).exists():
            words = tr("{folder} has its own {name}, which would be lost. Name another folder.")
            raise CourseError(tr(words, folder=folder, name=name))
    source, python_here = Distribution(pyodide), compiler()
    if python_here is None:
        words = tr("Python {version} was not found, so lessons will be seconds slower to start.")
        warn(tr(words, version=PYTHON))
    # Not from `tempfile`: on Windows, what is made in there stays hidden from a web server.
    scratch = folder / f".building-{secrets.token_hex(4)}"
    with writing_in(folder), contextlib.ExitStack() as afterwards:
        scratch.mkdir(parents=True)
        afterwards.callback(shutil.rmtree, scratch, ignore_errors=True)
        new = scratch / "new"
        _build_lite(scratch / "lite", new / "app", editions)
        python = Python(source, new / "app", _extension(_KERNEL), python_here)
        _configure(new / "app", python)
        pages.write(new, editions, python)
        hosts.prepare(new, list(editions))
        _move_in(new, folder, sorted({*entries, ".nojekyll", *_replaceable(folder)}), scratch)


def _replaceable(folder: Path) -> Iterator[str]:
    """Names that are ours unless a teacher has a file of their own there."""
    for name in hosts.FOR_SERVERS:
        path = folder / name
        if path.exists() and hosts.SIGNATURE.encode() not in path.read_bytes():
            say(tr("{folder} has its own {name}, which is kept.", folder=folder, name=name))
        else:
            yield name
    for page in (folder / f"{code}.html" for code in languages()):
        if page.is_file() and b"app/course/" in page.read_bytes():
            yield page.name  # an earlier build may have had a language that this one lacks


def _extension(name: str) -> Path:
    places = [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]
    for place in places:
        if Path(place, name).is_dir():
            return Path(place, name)
    raise CourseError(tr("The Jupyter extension {name} is not installed.", name=name))


def _build_lite(work: Path, output: Path, editions: Mapping[str, Edition]) -> None:
    for code, edition in editions.items():
        for name in write_new(work / "files" / code, edition.files().items())[0]:
            os.utime(work / "files" / code / name, (SHIPPED_AT, SHIPPED_AT))
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    blank = {"cells": [], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    (work / "files" / pages.BLANK).write_text(json.dumps(blank))
    options = {
        "apps": ["notebooks"],
        "output_dir": str(output),
        "federated_extensions": [str(_extension(name)) for name in _EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    run = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        last_words = f"{run.stdout[-1500:]}\n{run.stderr[-1500:]}"
        raise CourseError(f"{tr('JupyterLite failed:')}\n{last_words}")
    for file in (output / "files").rglob("*"):
        file.touch()  # the listing keeps the old time, but a browser's cache must see a new one


def _configure(app: Path, python: Python) -> None:
    path = app / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    kernel = {
        "pyodideUrl": f"./python/{python.loader}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": [*python.packages], "env": {"PYTHONSTARTUP": STARTUP}},
    }
    config["jupyter-config-data"] |= {
        "appName": "Collide & Follow",
        "enableMemoryStorage": True,
        **{f"{use}StorageDrivers": _STORAGE for use in ("contents", "settings", "workspaces")},
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        "settingsOverrides": _SETTINGS,
        "disabledExtensions": _DISABLED,
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")


def _move_in(new: Path, folder: Path, entries: list[str], bin_: Path) -> None:
    """Swap our own entries, all or none. Others, such as .git or CNAME, stay."""
    moves = [(folder / name, bin_ / name) for name in entries if (folder / name).exists()]
    moves += [(new / name, folder / name) for name in entries if (new / name).exists()]
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


# Serve a built site to this computer alone.


class Handler(SimpleHTTPRequestHandler):
    # Some Windows registries have these wrong, and a browser then refuses to use them.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".css": "text/css",
        ".js": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let two previews share the port


def preview(folder: Path) -> None:
    handler = partial(Handler, directory=str(folder))
    try:
        server = _Server(("127.0.0.1", _PORT), handler)
    except OSError:
        words = tr("Port {port} is in use. Stop the other preview, and run this again.", port=_PORT)
        raise CourseError(words) from None
    with server:
        address = f"http://127.0.0.1:{server.server_port}/"
        say(tr("The site is at {address} until you press Ctrl+C.", address=address))
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
