"""Run a notebook's cells as IPython does, and leave the caller's Python as it was."""

import __future__

import ast
import builtins
import contextlib
import inspect
import io
import linecache
import operator
import os
import random
import re
import shlex
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Coroutine, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from IPython.core.error import UsageError
from IPython.core.inputtransformer2 import TransformerManager
from IPython.utils.text import SList

from lesson_lib.exercises.calling import Prompted, swapped
from lesson_lib.exercises.fence import Fence, fenced
from lesson_lib.language import chosen

_RUN_THEIR_CODE = "time", "capture", "prun"  # the magics after which a cell's names are defined
_MORE_MAGICS = "autoreload aimport cat cls clear cp dir echo ls mkdir mv rm bash sh script"
_MOST_PROMPTS = 100


def statements_in(source: str) -> list[ast.stmt]:
    """A cell as plain Python: no prompts, no common indent, and each magic turned into a call."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(TransformerManager().transform_cell(source), "cell").body


class Shell:
    """One notebook's names, and what `get_ipython()` gives its cells. Shell lines do nothing."""

    def __init__(self) -> None:
        self._module = ModuleType("__main__")
        self.names = vars(self._module)
        self._flags, self._prompts = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, 0
        self._reset()

    def _reset(self) -> None:
        self.names.clear()
        self.names.update(__name__="__main__", get_ipython=lambda: self, display=_do_nothing)
        self.names.update(exit=sys.exit, quit=sys.exit, In=[""], Out={})

    def run_cell(self, source: str, file: str, statements: list[ast.stmt] | None) -> None:
        if re.fullmatch(r"(cd|run) +[^\s=(].*", source.strip()):  # IPython lets these drop the %
            source = f"%{source.strip()}"
        main = sys.modules["__main__"]
        sys.modules["__main__"] = self._module  # where pickle looks for the notebook's classes
        try:
            with swapped([(builtins, "input", self._type_something)]):
                self.run(source, file, statements)
        finally:
            sys.modules["__main__"] = main

    def _type_something(self, _prompt: object = "") -> str:
        """The student answered a prompt, and the rest of their cell ran. 1 serves as a number."""
        self._prompts += 1
        if self._prompts > _MOST_PROMPTS:
            raise Prompted
        return "1"

    def run(self, source: str, file: str, statements: list[ast.stmt] | None = None) -> None:
        """One statement at a time, so all that comes before an error takes effect."""
        lines = source.lstrip("\n").splitlines(keepends=True)  # IPython drops blank lines on top
        linecache.cache[file] = len(source), None, lines, file
        statements = statements_in(source) if statements is None else statements
        for statement in statements:
            if isinstance(statement, ast.Expr):
                code = compile(ast.Expression(statement.value), file, "eval", self._flags)
            else:
                code = compile(ast.Module([statement], []), file, "exec", self._flags)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            value = eval(code, self.names)
            if code.co_flags & inspect.CO_COROUTINE:
                value = _awaited(value)
            if statement is statements[-1] and value is not None:
                self.names["_"] = value

    def run_line_magic(self, name: str, line: str) -> Any:
        if name == "time":
            with contextlib.suppress(SyntaxError):
                return eval(line, self.names)
        if name == "pwd":
            return os.getcwd()
        if name in _RUN_THEIR_CODE:
            self.run(line, line)
        elif name == "run":
            self._run_file(shlex.split(line, posix=os.name != "nt"))
        elif name == "cd":
            with contextlib.suppress(OSError):
                os.chdir(line.strip("\"' "))
        elif name == "reset":
            self._reset()
        elif not _is_magic(name):
            raise UsageError(f"Line magic function `%{name}` not found.")
        return None

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in _RUN_THEIR_CODE:
            self.run(cell, f"%%{name} {hash(cell)}")
        elif name in ("writefile", "file"):
            *options, file = shlex.split(line)
            with open(file, "a" if options else "w", encoding="utf-8") as written:
                written.write(cell)
        elif not _is_magic(name):
            raise UsageError(f"Cell magic `%%{name}` not found.")

    def _run_file(self, words: list[str]) -> None:
        file = next(word for word in words if word[0] != "-")
        path = Path(file if file.endswith(".py") else f"{file}.py")
        sys.path.insert(0, str(path.absolute().parent))
        with open(path, "rb") as script:
            code = compile(script.read(), path, "exec")
        names = self.names if "-i" in words else {"__name__": "__main__"}
        with contextlib.suppress(Exception, SystemExit):  # IPython shows the error, and goes on
            exec(code, names)
            self.names.update(names)

    def system(self, _command: str) -> None:
        pass

    def getoutput(self, _command: str) -> list[str]:
        return SList([""])


def _awaited(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """There is no event loop, so `asyncio.sleep` does not wait, and nothing else can."""
    import asyncio

    async def no_wait(_seconds: float, result: object = None) -> object:
        return result

    with contextlib.closing(coroutine), _replaced(asyncio, "sleep", no_wait):
        try:
            coroutine.send(None)
        except StopIteration as end:
            return end.value
    return None


def _is_magic(name: str) -> bool:
    from IPython.core import magics

    tables = (getattr(getattr(magics, each), "magics", None) for each in dir(magics))
    known = (kind for table in tables if isinstance(table, dict) for kind in table.values())
    return name in _MORE_MAGICS.split() or any(name in kind for kind in known)


def _do_nothing(*_: object, **__: object) -> None:
    pass


@contextlib.contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Run in `folder`, with no waiting. Afterwards, put back what a notebook may have changed."""
    import matplotlib
    from matplotlib._pylab_helpers import Gcf

    top_level = [each for name, each in sys.modules.copy().items() if name.isalpha()]
    before = [(vars(each), vars(each).copy()) for each in top_level if type(each) is ModuleType]
    imported, deepest = set(sys.modules), sys.getrecursionlimit()
    dice, numpy_dice = random.getstate(), np.random.get_state()
    swaps = [
        (sys, "path", [*sys.path, ""]),  # last, so that no file here hides a library
        (sys, "dont_write_bytecode", True),
        (chosen, "code", chosen.code),
        (Gcf, "figs", type(Gcf.figs)()),  # pyplot's open figures
    ]
    with (
        contextlib.chdir(folder),
        swapped(swaps),
        _replaced(time, "sleep", _do_nothing),
        _replaced(os, "system", lambda _: 0),
        matplotlib.rc_context(),
        warnings.catch_warnings(action="ignore"),
    ):
        libraries = set(sys.path) - {"", str(folder)}
        try:
            yield
        finally:
            for names, values in before:  # as after `math.pi = 3`
                if not all(map(operator.is_, names.values(), values.values())):
                    names.update({n: value for n, value in values.items() if n[0] != "_"})
            for name in [n for n in sys.modules.keys() - imported if _is_a_helper(n, libraries)]:
                del sys.modules[name]  # another notebook may have one of that name
            sys.setrecursionlimit(deepest)
            random.setstate(dice)
            np.random.set_state(numpy_dice)


def _is_a_helper(module: str, libraries: set[str]) -> bool:
    top = sys.modules.get(module.partition(".")[0])
    places = [*getattr(top, "__path__", ()), getattr(top, "__file__", None)]
    is_ours = module.startswith("lesson_lib")
    return bool(places[0]) and not is_ours and os.path.dirname(str(places[0])) not in libraries


@contextlib.contextmanager
def without_writing() -> Iterator[None]:
    """A file that this thread opens for writing is a temporary copy. Other changes are refused."""
    copies: dict[str, str] = {}
    really_open = io.open

    def open_copy(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(file, str | os.PathLike):
            path = os.path.abspath(file)
            if path not in copies and set(mode) & set("wax+") and not path.startswith(scratch):
                copy = os.path.join(scratch, os.path.basename(path))
                if os.path.isfile(path) and "w" not in mode:
                    with really_open(path, "rb") as old, really_open(copy, "wb") as new:
                        new.write(old.read())
                copies[path] = copy
            file = copies.get(path, file)
        return really_open(file, mode, *more, **options)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = os.path.realpath(name)
        with (
            swapped([(tempfile, "tempdir", scratch), (sys, "path", [*sys.path, scratch])]),
            _replaced(builtins, "open", open_copy),
            _replaced(io, "open", open_copy),
            fenced(Fence(Path(scratch), thread=threading.get_ident())),
        ):
            yield


@contextlib.contextmanager
def _replaced(owner: object, name: str, instead: Callable[..., Any]) -> Iterator[None]:
    """For this thread, and only for now: a module that is imported meanwhile may keep the name."""
    original, threads = getattr(owner, name), {threading.get_ident()}

    def either(*arguments: Any, **options: Any) -> Any:
        return (instead if threading.get_ident() in threads else original)(*arguments, **options)

    try:
        with swapped([(owner, name, either)]):
            yield
    finally:
        threads.clear()
