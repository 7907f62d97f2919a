"""Show the library's real source in a lesson, so that the page cannot drift from the code."""

import ast
import contextlib
import inspect
import pkgutil
import re
import sys
import textwrap
from collections.abc import Callable
from typing import Any, TypeGuard

from lesson_lib._support.listing import show_folded, without_types
from lesson_lib.language import tr


def show_source(*functions: Callable[..., Any] | str, helpers: bool = False) -> None:
    """Show the real source of library functions or classes, folded until it is asked for.

    A private function is named by a string such as "collision._clamp", so that a saved notebook
    still runs if it is renamed. With `helpers`, the private functions that they call come first.
    """
    found = [each for each in map(_look_up, functions) if each]
    if not found:
        print(tr("This part of the library has moved. A fresh copy of the lesson shows it."))
        return
    shown = [each for f in found for each in (_with_helpers(f) if helpers else [f])]
    code = "\n\n".join(_source(function) for function in dict.fromkeys(shown))
    show_folded(tr("Show the library's {name}", name=found[-1].__name__), code)


def _look_up(function: Callable[..., Any] | str) -> Any:
    if not isinstance(function, str):
        return function
    for name in function, function.replace("._", "."):  # a helper that is shared has a plain name
        with contextlib.suppress(ImportError, AttributeError):
            return pkgutil.resolve_name(f"lesson_lib.{name}")
    return None


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    module = vars(sys.modules[function.__module__])
    names = dict.fromkeys(re.findall(r"(?<![\w.])(\w+)\(", _source(function)))
    called = [module.get(name) for name in names if name != function.__name__]
    helpers = [each for each in called if _is_helper(each, function.__module__)]
    return [*(each for helper in helpers for each in _with_helpers(helper)), function]


def _is_helper(value: object, module: str) -> TypeGuard[Callable[..., Any]]:
    """A private function of this module, or a step that the algorithms share."""
    if not inspect.isfunction(value):
        return False
    is_own = value.__module__ == module and value.__name__.startswith("_")
    return is_own or value.__module__.startswith("lesson_lib._support.")


def _source(function: Callable[..., Any]) -> str:
    """A function's source without its types, or its decorators, which only check input."""
    source = without_types(textwrap.dedent(inspect.getsource(function)))
    return "".join(source.splitlines(keepends=True)[ast.parse(source).body[0].lineno - 1 :])
