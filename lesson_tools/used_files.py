"""The files that a teacher's lesson uses: what it links to, imports or names, and so on in turn."""

import ast
import contextlib
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from lesson_lib.exercises.notebook import Notebook, code_of, prose_cells
from lesson_lib.exercises.shell import statements_in
from lesson_tools import markup
from lesson_tools.merge import BACKUPS

_POINT_TO_OTHERS = ".tmx", ".tsx", ".tmj", ".tsj", ".html", ".css", ".svg"


def files_in(folder: Path) -> dict[str, Path]:
    """All that could be handed out, by relative path. Hidden files, caches and backups cannot."""
    found: dict[str, Path] = {}
    for place, folders, files in os.walk(folder):
        folders[:] = [n for n in folders if n[0] != "." and n not in ("__pycache__", BACKUPS)]
        paths = (Path(place, name) for name in files if name[0] != ".")
        found |= {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return dict(sorted(found.items()))


def used_by(lesson: Notebook, files: dict[str, Path], *, with_code: bool) -> dict[str, bytes]:
    """Without code, no .py file is used, and so nothing that only such a file uses."""
    waiting = [name for cell in prose_cells(lesson) for name in _in_prose(cell["source"])]
    waiting += _in_code(code_of(lesson), files)
    used: dict[str, bytes] = {}
    for mention in waiting:
        name = _tidied(mention)
        is_allowed = not name.endswith(".ipynb") and (with_code or not name.endswith(".py"))
        if name in files and name not in used and is_allowed:
            used[name] = files[name].read_bytes()
            folder = name.rpartition("/")[0] or "."
            found = list(_in_file(name, used[name].decode(errors="replace"), files))
            waiting += [f"{folder}/{each}" for each in found]
            waiting += found if name.endswith(".py") else []  # its code runs beside the lesson
    return dict(sorted(used.items()))


def _in_file(name: str, text: str, files: dict[str, Path]) -> Iterator[str]:
    if name.endswith(".py"):
        yield from _in_code([text.lstrip("\ufeff")], files)
    elif name.endswith(".md"):
        yield from _in_prose(text)
    elif name.endswith(_POINT_TO_OTHERS):
        yield from re.findall(r'(?:source|image|src|href)"?\s*[=:]\s*"([^"]+)"', text)


def broken_links(lesson: Notebook, files: dict[str, Path]) -> list[str]:
    links = (name for cell in prose_cells(lesson) for name in _in_prose(cell["source"]))
    return [name for name in links if _tidied(name) not in files and not name.endswith(".ipynb")]


def _tidied(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))


def _in_prose(text: str) -> list[str]:
    """Links that the reader can see."""
    links = markup.links(re.sub(r"(?s)<!--.*?-->", "", text))
    return [unquote(path) for path in map(markup.local_path, links) if path]


def _in_code(sources: list[str], files: dict[str, Path]) -> Iterator[str]:
    """Whole strings and imported modules, by themselves and in each folder that a string names."""
    nodes = [node for source in sources for node in _nodes(source)]
    written = {part for node in nodes if _only_writes(node) for part in ast.walk(node)}
    strings = {
        each.value for each in nodes if isinstance(each, ast.Constant) and each not in written
    }
    names = [each for each in strings if isinstance(each, str)]
    folders = [n for n in names if any(file.startswith(f"{n.strip('./')}/") for file in files)]
    modules = []
    for node in nodes:
        match node:
            case ast.Import(aliases):
                modules += [each.name for each in aliases]
            case ast.ImportFrom(module, aliases, level):
                up = "../" * (level - 1)
                names += [f"{up}{name}" for name in _module_files(module or "", aliases)]
            case ast.Call(ast.Attribute(attr="run_line_magic"), [_, ast.Constant(str(line))]):
                words = [word.strip("\"'") for word in (line, *line.split())]  # as after %run
                names += [*words, *(f"{word}.py" for word in words)]
    names += [name for module in modules for name in _module_files(module, [])]
    yield from (f"{folder}/{name}" for folder in (".", *folders) for name in names)


def _only_writes(node: ast.AST) -> bool:
    """A lesson that saves results.csv has no need of the teacher's own."""
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    if name == "open":
        modes = map(ast.unparse, [*node.args, *(each.value for each in node.keywords)])
        return any(re.fullmatch(r"'[wax][bt]?'", mode) for mode in modes)
    return re.fullmatch(r"save\w*|write_(map|text|bytes)|to_csv", name) is not None and not any(
        isinstance(part, ast.Call) for each in node.args for part in ast.walk(each)
    )


def _module_files(module: str, aliases: list[ast.alias]) -> Iterator[str]:
    """`from a.b import c` may run a.py, a/__init__.py, a/b.py, and so on down to a/b/c.py."""
    parts = module.split(".") if module else []
    paths = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
    for path in [*paths, *("/".join([*parts, each.name]) for each in aliases)]:
        yield from (f"{path}.py", f"{path}/__init__.py")


def _nodes(source: str) -> Iterator[ast.AST]:
    """Of a cell that is no Python, as a stub with a gap may be, each line that is."""
    with contextlib.suppress(SyntaxError, ValueError):
        for node in (node for each in statements_in(source) for node in ast.walk(each)):
            yield node
            match node:
                case ast.Call(ast.Attribute(attr="run_cell_magic"), [*_, ast.Constant(str(cell))]):
                    yield from _nodes(cell)
        return
    if "\n" in source:
        for line in source.split("\n"):
            yield from _nodes(line.strip())
