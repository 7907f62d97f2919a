"""The files that a teacher's lesson uses: what it links to, imports or reads, and so on in turn."""

import re
from pathlib import Path
from urllib.parse import unquote

from lesson_lib.exercises.notebook import Notebook, code_of, prose_cells
from lesson_tools import markup
from lesson_tools.named_files import Code, folder_of, tidied, with_modules

_POINT_TO_OTHERS = ".tmx", ".tsx", ".tmj", ".tsj", ".html", ".css", ".svg"


def used_by(lesson: Notebook, files: dict[str, Path], *, with_code: bool) -> dict[str, bytes]:
    """Without code, no module is used, and so nothing that only a module uses.

    A file that the code also writes holds the teacher's own results, and needs a link.
    """
    links = _links_in(lesson)
    linked = [name for name in map(tidied, links) if name.endswith(".py")]
    written = Code(code_of(lesson)).files("write").difference(linked)
    usable = {name: files[name] for name in files.keys() - written if with_code}
    sources, modules = with_modules(code_of(lesson), usable, linked)
    code, used = Code(sources), {name: files[name].read_bytes() for name in modules}
    read = code.files("read") - code.files("write")
    waiting = links + [f"{at}/{name}" for at in {".", *map(folder_of, modules)} for name in read]
    for name in map(tidied, waiting):
        if name in files and name not in used and not name.endswith((".py", ".ipynb")):
            used[name] = files[name].read_bytes()
            found = _in_file(name, used[name].decode(errors="replace"))
            waiting += [f"{folder_of(name)}/{each}" for each in found]
    return dict(sorted(used.items()))


def _in_file(name: str, text: str) -> set[str]:
    if name.endswith(_POINT_TO_OTHERS):
        return set(re.findall(r'(?:source|image|src|href)"?\s*[=:]\s*"([^"]+)"', text))
    return set(_in_prose(text) if name.endswith(".md") else ())


def broken_links(lesson: Notebook, files: dict[str, Path]) -> list[str]:
    return [n for n in _links_in(lesson) if tidied(n) not in files and not n.endswith(".ipynb")]


def _links_in(lesson: Notebook) -> list[str]:
    return [name for cell in prose_cells(lesson) for name in _in_prose(cell["source"])]


def _in_prose(text: str) -> list[str]:
    """Links that the reader can see."""
    links = markup.links(re.sub(r"(?s)<!--.*?-->", "", text))
    return [unquote(path) for path in map(markup.local_path, links) if path]
