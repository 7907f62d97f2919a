"""Show real source code in a lesson as a beginner would write it: folded, and without types."""

import ast
import contextlib
import inspect
import keyword
import pkgutil
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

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


def _with_helpers(function: Callable[..., Any]) -> Iterator[Callable[..., Any]]:
    """The functions of the library that it calls and that are not public, and then itself."""
    module = vars(sys.modules[function.__module__])
    for name in dict.fromkeys(re.findall(r"(?<![\w.])(\w+)\(", _source(function))):
        called = module.get(name)
        is_new = name != function.__name__ and name not in lesson_lib.__all__
        if is_new and inspect.isfunction(called) and called.__module__.startswith("lesson_lib."):
            yield from _with_helpers(called)
    yield function


def _source(function: Callable[..., Any]) -> str:
    """A function's source without its types, or its decorators, which only check input."""
    source = without_types(textwrap.dedent(inspect.getsource(function)))
    return "".join(source.splitlines(keepends=True)[ast.parse(source).body[0].lineno - 1 :])
