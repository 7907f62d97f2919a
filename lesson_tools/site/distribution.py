"""Files of a Pyodide distribution, from a folder or from the web, with their hashes checked."""

import json
import re
from pathlib import Path
from typing import Any

import pooch
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

from lesson_lib.language import tr
from lesson_tools import CourseError
from lesson_tools.output import say

LOCK, STDLIB = "pyodide-lock.json", "python_stdlib.zip"
RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
PYTHON: str = PYODIDE_PYTHON_VERSION
# Pyodide publishes no hash of its core files. A school's filter may send a page in place of one.
_LOOKS = {
    ".json": rb'(?s)^{.*"packages".*}\s*$',
    ".zip": b"PK\5\6",
    ".wasm": b"^\0asm",
    ".mjs": b"export",
}
_ARCHIVE = (
    "https://github.com/pyodide/pyodide/releases/download/"
    f"{PYODIDE_VERSION}/pyodide-{PYODIDE_VERSION}.tar.bz2"
)


class Distribution:
    """`source` is a folder or a URL. Without one, it is Pyodide's own, for this JupyterLite."""

    def __init__(self, source: str | None) -> None:
        self._source = (source or PYODIDE_CDN_URL).removesuffix(LOCK).removesuffix(RUNTIME[0])
        say(tr("Getting Pyodide from {source}", source=self._source))
        self.lock: dict[str, Any] = json.loads(self.file(LOCK).read_bytes())
        found = self.lock["info"]["python"]
        if not found.startswith(f"{PYTHON}."):
            versions = {"found": found, "wanted": PYTHON}
            raise CourseError(tr("That Pyodide has Python {found}, not {wanted}.", **versions))

    def with_dependencies(self, names: list[str], leave_out: set[str]) -> list[str]:
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            name = waiting.pop().lower().replace("_", "-")
            if name not in self.lock["packages"]:
                raise CourseError(tr("That Pyodide lacks the package {name}.", name=name))
            if name not in found | leave_out:
                found.add(name)
                waiting += self.lock["packages"][name]["depends"]
        return sorted(found)

    def package(self, name: str) -> Path:
        entry = self.lock["packages"][name]
        return self.file(entry["file_name"], entry["sha256"])

    def file(self, name: str, sha256: str | None = None) -> Path:
        try:
            return self._fetch(name, sha256)
        except (OSError, ValueError) as error:
            words = tr("Cannot get {name} from {source}: {reason}")
            problem = tr(words, name=name, source=self._source, reason=error)
            advice = tr(
                "{problem}\n"
                "Try again. If this network blocks the download, get this file some other way:\n"
                "  {archive}\n"
                "Unpack it, and add --pyodide FOLDER to this command, where FOLDER holds {lock}."
            )
            raise CourseError(tr(advice, problem=problem, archive=_ARCHIVE, lock=LOCK)) from None

    def _fetch(self, name: str, sha256: str | None) -> Path:
        is_remote = self._source.startswith(("http://", "https://"))
        if is_remote:
            pooch.get_logger().disabled = True
            url, cache = f"{self._source.rstrip('/')}/{name}", pooch.os_cache("collide-and-follow")
            path = Path(pooch.retrieve(url, sha256, path=cache))
        else:
            path = Path(self._source).expanduser() / name
        if sha256 and sha256 != pooch.file_hash(str(path)):
            raise ValueError(tr("its SHA256 hash is not the one in pyodide-lock.json"))
        if not (sha256 or re.search(_LOOKS[Path(name).suffix], path.read_bytes())):
            if is_remote:
                path.unlink()  # or the cache would serve it again
            raise ValueError(tr("it is damaged, or is some other file"))
        return path
