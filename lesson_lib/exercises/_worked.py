"""Turn an exercise's cell into its worked form, for the teacher's edition."""

import ast
import dis
import inspect
import re
import sys
import textwrap
from types import CodeType, FunctionType, ModuleType
from typing import Any

import lesson_lib
from lesson_lib.exercises._registry import find


def worked_source(cell_source: str) -> str:
    """The cell with each function it checks replaced by the solution and all that needs.

    The stub's name and docstring stay. A cell that checks nothing comes back unchanged.
    """
    try:
        body = ast.parse(cell_source).body
    except SyntaxError:  # a magic, so no exercise
        return cell_source
    checked = _checked_functions(body)
    lines = cell_source.split("\n")
    for stub in reversed(body):
        if isinstance(stub, ast.FunctionDef) and stub.name in checked:
            has_docstring = ast.get_docstring(stub) is not None
            docstring = ast.get_source_segment(cell_source, stub.body[0]) if has_docstring else None
            worked = solution_source(find(checked[stub.name]).solution, stub.name, docstring)
            lines[stub.lineno - 1 : stub.end_lineno] = [worked]
    return "\n".join(lines)


def _checked_functions(body: list[ast.stmt]) -> dict[str, str]:
    """The exercise that each `check("exercise", function)` names, by function."""
    found = {}
    for statement in body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), ast.Name(used)])):
                found[used] = name
    return found


def solution_source(solution: Any, name: str, docstring: str | None = None) -> str:
    """Source that defines `solution` as `name`, and runs in an empty namespace."""
    solution = inspect.unwrap(solution)
    needs = _Needs(solution)
    source = _plain_source(solution, docstring)
    source = re.sub(rf"(?<![\w.]){solution.__name__}(?=\()", name, source)
    imports = sorted(needs.modules) + [
        f"from {module} import {', '.join(sorted(names))}"
        for module, names in sorted(needs.imported.items())
    ]
    parts = ["\n".join(imports), "\n".join(needs.constants), *needs.helpers, source]
    return "\n\n\n".join(part for part in parts if part)


class _Needs:
    """Everything a function reaches for outside itself, as source."""

    def __init__(self, function: FunctionType) -> None:
        self.modules: set[str] = set()
        self.imported: dict[str, set[str]] = {}
        self.constants: list[str] = []
        self.helpers: list[str] = []
        self._seen = {function.__name__}
        self._follow(function)

    def _follow(self, function: FunctionType) -> None:
        if function.__closure__ or function.__name__ == "<lambda>":
            raise TypeError(f"a solution must be a plain top-level def, got {function!r}")
        for name in _global_names(compile(_plain_source(function), "", "exec")):
            if name not in self._seen and name in function.__globals__:
                self._seen.add(name)
                self._add(name, function.__globals__[name], function.__module__)

    def _add(self, name: str, value: Any, user: str) -> None:
        if isinstance(value, ModuleType):
            alias = "" if value.__name__ == name else f" as {name}"
            self.modules.add(f"import {value.__name__}{alias}")
        elif getattr(lesson_lib, name, self) is value:
            self.imported.setdefault("lesson_lib", set()).add(name)
        elif inspect.isfunction(value) and _is_private(value):
            helper = inspect.unwrap(value)
            self._follow(helper)
            self.helpers.append(_plain_source(helper).replace(helper.__name__, name, 1))
        elif _is_literal(value):
            self.constants.append(f"{name} = {value!r}")
        else:
            home = str(getattr(value, "__module__", user))
            for module in home.lstrip("_"), home, user:  # heapq rather than _heapq
                if getattr(sys.modules.get(module), name, self) is value:
                    self.imported.setdefault(module, set()).add(name)
                    break


def _is_private(function: FunctionType) -> bool:
    return function.__module__.startswith("lesson_lib") and (
        function.__name__.startswith("_") or "._" in function.__module__
    )


def _is_literal(value: Any) -> bool:
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def _global_names(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code)
    names = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return names + [name for each in inner for name in _global_names(each)]


def _plain_source(function: FunctionType, docstring: str | None = None) -> str:
    """A function as a student would write it: its comments, but no decorators or types."""
    source = textwrap.dedent(inspect.getsource(function))
    lines = source.rstrip().split("\n")
    top: Any = ast.parse(source).body[0]
    edits: list[tuple[int, int, str]] = []  # first line, last line, new text
    for node in ast.walk(top):
        indent = " " * getattr(node, "col_offset", 0)
        if isinstance(node, ast.FunctionDef):
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"{indent}def {node.name}({ast.unparse(node.args)}):"
            last = node.body[0].lineno - 1
            while lines[last - 1].strip()[:1] in ("#", ""):
                last -= 1
            if node is top and docstring:
                header += f"\n    {docstring}"
                last = (node.body[0].end_lineno or last) if ast.get_docstring(node) else last
            edits.append((1 if node is top else node.lineno, last, header))
        elif isinstance(node, ast.AnnAssign) and node.value:
            annotation = f": {ast.get_source_segment(source, node.annotation)}"
            edits.append((node.lineno, node.lineno, lines[node.lineno - 1].replace(annotation, "")))
    for first, last, text in sorted(edits, reverse=True):
        lines[first - 1 : last] = [text]
    return re.sub(r"  # (type: ignore|noqa).*", "", "\n".join(lines))
