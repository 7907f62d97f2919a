"""Show real source code in a lesson as a beginner would write it: folded, and without types."""

import ast
import contextlib
import inspect
import keyword
import pkgutil
import re
import sys
import textwrap
from collections.abc import Callable
from typing import Any, TypeGuard

import lesson_lib
from lesson_lib.language import tr

# Strict nbval compares this HTML, so it must not change with a highlighter's version.
_TOKENS = re.compile(rf"""(#.*|"{{3}}[\s\S]*?"{{3}}|"[^"\n]*")|\b({"|".join(keyword.kwlist)})\b""")
_STYLES = "{}", '<span style="color:#1b7a5e">{}</span>', '<b style="color:#0060a0">{}</b>'


def show_folded(title: str, code: str) -> None:
    from IPython.display import display
    from markupsafe import Markup

    # Splitting gives plain code, then a comment or string, then a keyword, over and over.
    pieces = enumerate(_TOKENS.split(code))
    colored = Markup().join(Markup(_STYLES[i % 3]).format(piece) for i, piece in pieces if piece)
    style = "padding:0.7em 1em;margin:0.4em 0;font-size:1.1em;line-height:1.4;overflow-x:auto"
    html = Markup(
        '<details><summary style="cursor:pointer;font-size:1.1em">{}</summary>'
        '<pre style="{};color:#1c2330;background-color:#f5f7fa">{}</pre></details>'
    ).format(title, style, colored)
    display({"text/html": str(html)}, raw=True)


def without_types(source: str) -> str:
    """Each function loses its annotations, and keeps its comments."""
    lines = source.split("\n")
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for node in (node for each in functions for node in each.body):
        if isinstance(node, ast.AnnAssign) and node.value:
            annotation = f": {ast.get_source_segment(source, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(annotation, "", 1)
    for function in sorted(functions, key=lambda each: each.lineno, reverse=True):
        if function.returns and function.body[0].lineno > function.returns.lineno:
            for argument in ast.walk(function.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = (
                f"{' ' * function.col_offset}def {function.name}({ast.unparse(function.args)}):"
            )
            lines[function.lineno - 1 : function.returns.end_lineno] = [header]
    return "\n".join(lines)


# Show the library's real source in a lesson, so that the page cannot drift from the code.


def show_source(*functions: Callable[..., Any] | str, helpers: bool = False) -> None:
    """Show the real source of library functions or classes, folded until it is asked for.

    A private function is named by a string such as "pathfinding._search", so that a saved notebook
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
    with contextlib.suppress(ImportError, AttributeError):
        return pkgutil.resolve_name(f"lesson_lib.{function}")
    return None


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    module = vars(sys.modules[function.__module__])
    names = dict.fromkeys(re.findall(r"(?<![\w.])(\w+)\(", _source(function)))
    called = [module.get(name) for name in names if name != function.__name__]
    helpers = [each for each in called if _is_helper(each)]
    return [*(each for helper in helpers for each in _with_helpers(helper)), function]


def _is_helper(value: object) -> TypeGuard[Callable[..., Any]]:
    """A function of the library that is not one of its public ones."""
    is_ours = inspect.isfunction(value) and value.__module__.startswith("lesson_lib.")
    return is_ours and value.__name__ not in lesson_lib.__all__  # type: ignore[attr-defined]


def _source(function: Callable[..., Any]) -> str:
    """A function's source without its types, or its decorators, which only check input."""
    source = without_types(textwrap.dedent(inspect.getsource(function)))
    return "".join(source.splitlines(keepends=True)[ast.parse(source).body[0].lineno - 1 :])
