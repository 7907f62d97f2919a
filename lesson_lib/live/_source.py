"""Show the library's real source in a lesson, so that the page cannot drift from the code."""

import ast
import inspect
import keyword
import pkgutil
import re
import sys
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import display
from markupsafe import Markup

from lesson_lib.language import tr

# Strict nbval compares this HTML, so it must not change with a highlighter's version.
_TOKENS = re.compile(rf"""(#.*|"{{3}}[\s\S]*?"{{3}}|"[^"\n]*")|\b({"|".join(keyword.kwlist)})\b""")
_STYLES = "{}", '<span style="color:#1b7a5e">{}</span>', '<b style="color:#0060a0">{}</b>'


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
    style = "padding:0.7em 1em;margin:0.4em 0;font-size:1.1em;line-height:1.4;overflow-x:auto"
    html = Markup(
        '<details><summary style="cursor:pointer;font-size:1.1em">{}</summary>'
        '<pre style="{};color:#1c2330;background-color:#f5f7fa">{}</pre></details>'
    ).format(
        tr("Show the library's {name}", name=found[-1].__name__),
        style,
        _highlight(code),
    )
    display({"text/html": str(html)}, raw=True)


def _look_up(function: Callable[..., Any] | str) -> Any:
    if not isinstance(function, str):
        return function
    try:
        return pkgutil.resolve_name(f"lesson_lib.{function}")
    except (ImportError, AttributeError):
        return None


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    module = vars(sys.modules[function.__module__])
    names = dict.fromkeys(re.findall(r"\b(_\w+)\(", _source(function)))
    called = [module.get(name) for name in names if name != function.__name__]
    own = [f for f in called if f and f.__module__ == function.__module__]
    return [*(each for helper in own for each in _with_helpers(helper)), function]


def _source(function: Callable[..., Any]) -> str:
    """A function's source without its decorators, which only check input."""
    source = textwrap.dedent(inspect.getsource(function))
    return "".join(source.splitlines(keepends=True)[ast.parse(source).body[0].lineno - 1 :])


def _highlight(code: str) -> Markup:
    """Splitting gives plain code, then a comment or string, then a keyword, over and over."""
    pieces = enumerate(_TOKENS.split(code))
    return Markup().join(Markup(_STYLES[i % 3]).format(piece) for i, piece in pieces if piece)
