"""IPython's own shell, out of sight, and the means to leave the caller's Python as it was."""

import asyncio
import atexit
import builtins
import contextlib
import functools
import importlib
import io
import operator
import os
import random
import re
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
from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from IPython.utils.text import SList
from traitlets.config import Config

from lesson_lib.exercises.calling import Prompted, swapped
from lesson_lib.exercises.fence import Fence, fenced
from lesson_lib.language import chosen

_MOST_PROMPTS = 100


@functools.lru_cache(maxsize=512)
def as_python(cell: str) -> str:
    """A cell as IPython reads it: each magic is a call. Under %%time, it is just the code."""
    cell = re.sub(r"\A\s*%%(time|capture|prun)\b.*\n", "", cell)
    cell = re.sub(r"(?m)^([ \t]*)%time +", r"\1", cell)
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        return str(TransformerManager().transform_cell(cell))
    return cell


def _do_nothing(*_: object, **__: object) -> None:
    pass


class _Unseen(DisplayHook):
    """A cell's last value becomes `_`, and is not drawn."""

    def compute_format_data(self, result: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class Shell(InteractiveShell):
    """One notebook's names. Nothing is shown or timed, and shell lines do nothing.

    Make it inside `without_writing` or a fence, which gives its profile a scratch folder.
    """

    showtraceback = showsyntaxerror = showindentationerror = _do_nothing
    init_sys_modules = init_virtualenv = init_io = enable_gui = system = _do_nothing

    def __init__(self) -> None:
        profile = tempfile.gettempdir()
        super().__init__(  # type: ignore[no-untyped-call]
            config=Config(HistoryManager={"enabled": False}),
            ipython_dir=profile,
            profile_dir=ProfileDir(location=profile),
            displayhook_class=_Unseen,
            loop_runner=_awaited,
        )
        atexit.unregister(self.atexit_operations)
        formatter: Any = self.display_formatter
        formatter.active_types, formatter.ipython_display_formatter.enabled = [], False
        self.register_magic_function(lambda *_: None, "line_cell", "timeit")
        self.prompts = 0

    def init_user_ns(self) -> None:
        super().init_user_ns()  # type: ignore[no-untyped-call]
        self.user_ns.pop("open", None)  # IPython's own would get round `without_writing`

    def run(self, cell: str) -> None:
        """Run it as this Python's one shell. It raises what the cell raised."""
        main, sys.modules["__main__"] = sys.modules["__main__"], self.user_module
        swaps = [(InteractiveShell, "_instance", self), (builtins, "input", self._type_something)]
        try:
            with swapped(swaps):
                self.run_cell(cell).raise_error()  # type: ignore[no-untyped-call]
        finally:
            sys.modules["__main__"] = main

    def _type_something(self, prompt: object = "") -> str:
        """The student answered a prompt, and the rest of their cell ran. 1 serves as a number."""
        self.prompts += 1
        if self.prompts > _MOST_PROMPTS:
            raise Prompted
        return "1"

    def getoutput(self, *_: object, **__: object) -> SList:
        return SList([""])

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "inline"

    def ask_exit(self) -> None:
        sys.exit()


def _awaited(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """The caller may have an event loop running, so there is none here, and no waiting."""

    async def no_wait(_seconds: float, result: object = None) -> object:
        return result

    with contextlib.closing(coroutine), _replaced(asyncio, "sleep", no_wait):
        try:
            coroutine.send(None)
        except StopIteration as end:
            return end.value
    raise RuntimeError("the cell waits for an event loop")


@contextlib.contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Run in `folder`, with no waiting. Afterwards, put back what a notebook may have changed."""
    import matplotlib
    from matplotlib._pylab_helpers import Gcf

    top_level = [each for name, each in sys.modules.copy().items() if name.isalpha()]
    before = [(vars(each), vars(each).copy()) for each in top_level if type(each) is ModuleType]
    imported, deepest = set(sys.modules), sys.getrecursionlimit()
    dice, numpy_dice = random.getstate(), np.random.get_state()
    place = next((i for i, each in enumerate(sys.path) if each.endswith("-packages")), 0)
    swaps = [
        (sys, "path", [*sys.path[:place], "", *sys.path[place:]]),  # where Jupyter puts it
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
        importlib.invalidate_caches()  # which may say that the folder is not there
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
