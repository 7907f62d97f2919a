"""The files that some code names: what it reads, what it writes, and what it imports."""

import ast
import contextlib
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lesson_lib.exercises.names import Names, run_at_once
from lesson_lib.exercises.needs import split, statements_in
from lesson_lib.exercises.notebook import code_of, parse
from lesson_lib.exercises.shell import as_python
from lesson_tools.merge import BACKUPS

_READS = re.compile(r"open|imread|read_\w+|load\w*|genfromtxt|sprite|cells|[iI]mage|SVG|Audio")
_WRITES = re.compile(r"(im)?save\w*|write_\w+|to_(csv|json|excel|html)")
_WRITING = re.compile(r"[wax][bt+]*|r[bt]?\+b?")  # modes of open


def files_in(folder: Path) -> dict[str, Path]:
    """All that could be sent, by relative path. Hidden files, caches and backups cannot."""
    found: dict[str, Path] = {}
    for place, folders, files in os.walk(folder):
        folders[:] = [n for n in folders if n[0] != "." and n not in ("__pycache__", BACKUPS)]
        paths = (Path(place, name) for name in files if name[0] != ".")
        found |= {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return dict(sorted(found.items()))


def tidied(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))


class Code:
    """Some cells or modules, in which a string can be followed to the calls that it reaches."""

    def __init__(self, sources: Iterable[str]) -> None:
        # Of a cell that is no Python, as a stub with a gap may be, take each line that is.
        parts = ([each] if statements_in(as_python(each)) else each.split("\n") for each in sources)
        body = [each for part in parts for text in part for each in statements_in(as_python(text))]
        self.nodes = [node for each in body for node in ast.walk(each)]
        self.strings = {text for node in self.nodes if (text := _string(node))}
        self._functions = {n.name: n for n in self.nodes if isinstance(n, ast.FunctionDef)}
        self._homes: dict[ast.AST, ast.AST] = {}  # the function that each local name belongs to
        for function in (node for node in self.nodes if isinstance(node, ast.FunctionDef)):
            inside = list(ast.walk(function))
            variables = [n for n in inside if isinstance(n, ast.Name | ast.arg)]
            own = {_name(n) for n in variables if not isinstance(getattr(n, "ctx", n), ast.Load)}
            own -= {name for n in inside if isinstance(n, ast.Global) for name in n.names}
            self._homes |= {n: function for n in variables if _name(n) in own}
        self._values: dict[object, list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            for target, value in self._assignments(node):
                self._values[self._homes.get(target), _name(target)].append(value)
        latest: dict[str, ast.AST] = {}  # outside any block, a name has only its latest value
        self._known: dict[ast.AST, list[ast.AST]] = {}
        for each in body:
            for name in Names([each]).sets:
                latest.pop(name, None)
            reads = (n for n in run_at_once(each) if isinstance(n, ast.Name) and n.id in latest)
            self._known |= {name: [latest[name.id]] for name in reads}
            match each:
                case ast.Assign([ast.Name(name)], value):
                    latest[name] = value

    def _assignments(self, node: Any) -> Iterator[tuple[ast.AST, ast.AST]]:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                yield from zip(targets, values, strict=False)
            case ast.Assign([*_, target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield from ((each, value) for each in getattr(target, "elts", [target]))
            case ast.For(target, value) | ast.comprehension(target, value):
                yield from ((each, value) for each in getattr(target, "elts", [target]))
            case ast.arguments(args=parameters, defaults=defaults):
                yield from zip(reversed(parameters), reversed(defaults), strict=False)
            case ast.Call(callee, values, options) if _name(callee) in self._functions:
                parameters = self._functions[_name(callee)].args.args
                parameters = [each for each in parameters if each.arg != "self"]
                yield from zip(parameters, values, strict=False)
                yield from ((a, k.value) for a in parameters for k in options if a.arg == k.arg)

    def behind(self, *nodes: ast.AST) -> list[ast.AST]:
        """What these may be made of. What a file holds is not made of its name."""
        found = list(nodes)
        for node in found:
            parts = self._known.get(node) or self._values[self._homes.get(node), _name(node)]
            if isinstance(node, ast.Subscript):
                parts = [node.value]
            elif not isinstance(node, ast.JoinedStr) and not self._opens(node):
                parts = [*parts, *ast.iter_child_nodes(node)]
            found += [part for part in parts if part not in found]
        return found

    def strings_in(self, *nodes: ast.AST) -> set[str]:
        return {text for node in self.behind(*nodes) if (text := _string(node))}

    def files(self, use: str) -> set[str]:
        """Those that it is known to "read", or to "write". One string may be the folder."""
        found: set[str] = set()
        for node in self.nodes if use == "write" else ():
            match node:
                case ast.Call(_, [ast.Constant("writefile"), ast.Constant(str(line)), _]):
                    found.add(tidied(line.removeprefix("-a").strip(" '\"")))
        for call in (n for n in self.nodes if isinstance(n, ast.Call) and self._use(n) == use):
            names = self.strings_in(*ast.iter_child_nodes(call))
            found |= {tidied(f"{folder}/{name}") for folder in {".", *names} for name in names}
        return found

    def _opens(self, node: ast.AST) -> str:
        """The name of the library function that it calls, if that takes a file's name."""
        name = _name(node.func) if isinstance(node, ast.Call) else ""
        takes_a_file = _READS.fullmatch(name) or _WRITES.fullmatch(name)
        return name if takes_a_file and name not in self._functions else ""

    def _use(self, node: ast.AST) -> str:
        name = self._opens(node)
        if name == "open" and any(map(_WRITING.fullmatch, self.strings_in(*_arguments(node)))):
            return "write"
        return "write" if _WRITES.fullmatch(name) else "read" if name else ""

    def modules(self) -> set[str]:
        """The files that it may import, or run with %run."""
        names: set[str] = set()
        for node in self.nodes:
            match node:
                case ast.Import(aliases):
                    names.update(name for each in aliases for name in _module_files(each.name, []))
                case ast.ImportFrom(module, aliases, level):
                    up = "../" * (level - 1)
                    names.update(f"{up}{name}" for name in _module_files(module or "", aliases))
                case ast.Call(_, [ast.Constant("run"), ast.Constant(str(line))]):
                    file = re.sub(r"""^(-\w\s+)*(["'](.+?)["']|(\S+)).*""", r"\3\4", line)
                    names |= {file, f"{file}.py"}
        calls = (node for node in self.nodes if isinstance(node, ast.Call))
        paths = (call for call in calls if ast.unparse(call.func).startswith("sys.path."))
        return {tidied(f"{at}/{name}") for at in {".", *self.strings_in(*paths)} for name in names}


def _name(node: ast.AST) -> str:
    """A variable's, a parameter's or an attribute's."""
    return getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "arg", "") or ""


def _string(node: object) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _arguments(node: ast.AST) -> list[ast.AST]:
    return [*node.args, *node.keywords] if isinstance(node, ast.Call) else []


def _module_files(module: str, aliases: list[ast.alias]) -> Iterator[str]:
    """`from a.b import c` may run a.py, a/__init__.py, a/b.py, and so on down to a/b/c.py."""
    parts = module.split(".") if module else []
    paths = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
    for path in [*paths, *("/".join([*parts, each.name]) for each in aliases)]:
        yield from (f"{path}.py", f"{path}/__init__.py")


def with_modules(
    cells: list[str], files: dict[str, Path], more: Iterable[str] = ()
) -> tuple[list[str], list[str]]:
    """The cells and then the code of all that they import or run, and those files' names."""
    sources, modules = list(cells), []
    for name in map(tidied, waiting := [*sorted(Code(cells).modules()), *more]):
        if name in files and name not in modules and name.endswith((".py", ".ipynb")):
            modules.append(name)
            sources += (own := _sources_in(name, files[name].read_bytes()))
            found = sorted(Code(own).modules())
            waiting += [*found, *(f"{folder_of(name)}/{each}" for each in found)]
    return sources, modules


def folder_of(name: str) -> str:
    return posixpath.dirname(name) or "."


def _sources_in(name: str, content: bytes) -> list[str]:
    """An import does not run what is under `if __name__ == "__main__":`."""
    with contextlib.suppress(ValueError):
        if name.endswith(".ipynb"):
            return code_of(parse(content))
        parts = split(content.decode("utf-8-sig")).values()
        return [part for part in parts if not part.startswith("if __name__")]
    return []
