"""The code of a notebook, from which one answer can be run without all the rest."""

import ast
import json
import linecache
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from lesson_lib.exercises._calling import SECONDS_A_CALL, call
from lesson_lib.exercises._values import shorten
from lesson_lib.language import tr

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!?].*|[\w.]+\?+[ \t]*)$")
_CHECK = re.compile(r"""(?m)^[^#\n]*\bcheck\(\s*["']?([\w.]+)""")
_CHANGERS = {
    "add",
    "append",
    "extend",
    "insert",
    "remove",
    "reverse",
    "setdefault",
    "sort",
    "update",
}
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_IMPORTS = ast.Import, ast.ImportFrom
_SECONDS_AN_IMPORT = 60


class Unusable(Exception):
    """An answer could not be brought to life. The arguments are why, and the line."""


class Statement(NamedTuple):
    node: ast.stmt
    file: str
    sets: set[str]  # the names to which it gives a value, or whose values it changes


class Check(NamedTuple):
    """A call of `check`. `key` is the exercise's name, or the code that stands in its place."""

    key: str
    exercise: ast.expr
    answer: ast.expr
    place: int  # among the statements


def code_in(content: bytes) -> list[str]:
    """The source of a notebook's code cells. Raises ValueError if it is no notebook."""
    try:
        cells = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("this is not a notebook") from error


class Sheet:
    """`checks` are in order. `broken` pairs the source of each cell that is no Python with why."""

    def __init__(self, name: str, sources: Iterable[str]) -> None:
        self.statements: list[Statement] = []
        self.checks: list[Check] = []
        self.broken: list[tuple[str, Unusable]] = []
        for number, source in enumerate(sources, start=1):
            self._add_cell(source, f"{name}, cell {number}")

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        return cls(path.name, code_in(path.read_bytes()))

    def _add_cell(self, source: str, file: str) -> None:
        try:
            body = parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            why = tr("Python cannot read this cell: {why}", why=shorten(str(error)))
            self.broken.append((source, Unusable(why, (getattr(error, "text", "") or "").strip())))
            return
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        for node in body:
            self.checks += checks_in(node, len(self.statements))
            self.statements.append(Statement(node, file, _names_set(node)))

    def answers_to(self, key: str, *stubs: str) -> list[tuple[ast.expr, int] | Unusable]:
        """Each answer that is checked. With no `check` line, a function with a stub's name."""
        found: list[tuple[ast.expr, int] | Unusable] = [
            (each.answer, each.place) for each in self.checks if each.key == key
        ]
        for source, trouble in self.broken:
            if {key, *stubs} & {*_CHECK.findall(source), *re.findall(r"(?m)^def +(\w+)", source)}:
                found.append(trouble)
        return found or [
            (ast.Name(statement.node.name, ast.Load()), place + 1)
            for place, statement in enumerate(self.statements)
            if isinstance(statement.node, ast.FunctionDef) and statement.node.name in stubs
        ]

    def needed_by(self, node: ast.AST, place: int) -> list[Statement]:
        """The statements behind the names that `node` reads at this place, in their order."""
        found = {i for i, each in enumerate(self.statements[:place]) if "*" in each.sets}
        waiting = [(name, place) for name in _names_read(node)]
        while waiting:
            for i in set(self._setters(*waiting.pop())) - found:
                found.add(i)
                setter = self.statements[i].node
                read_at = place if isinstance(setter, _DEFINITIONS) else i  # a body runs later
                waiting += [(name, read_at) for name in _names_read(setter)]
        return [self.statements[i] for i in sorted(found)]

    def _setters(self, name: str, place: int) -> Iterator[int]:
        """Back to the last statement that sets the name outright. Failing that, a later one."""
        places = [i for i, each in enumerate(self.statements) if name in each.sets]
        for i in [i for i in reversed(places) if i < place] or places[:1]:
            yield i
            match self.statements[i].node:
                case (
                    ast.Assign([ast.Name()]) | ast.FunctionDef() | ast.ClassDef() | ast.ImportFrom()
                ):
                    return

    def value_of(self, expression: ast.expr, place: int) -> Any:
        """Run only what the expression needs, quietly and against the clock."""
        namespace: dict[str, Any] = {"__name__": "__main__"}
        last = ast.Assign([ast.Name("_value", ast.Store())], expression)
        file = self.statements[min(place, len(self.statements) - 1)].file
        try:
            steps = [*self.needed_by(expression, place), Statement(last, file, set())]
        except (SyntaxError, RecursionError) as error:  # such as a stray `nonlocal`
            raise Unusable(tr("Python cannot read this cell: {why}", why=error), "") from None
        for node, file, _ in steps:
            seconds = _SECONDS_AN_IMPORT if isinstance(node, _IMPORTS) else SECONDS_A_CALL
            outcome = call(FunctionType(_compiled(node, file), namespace), (), seconds=seconds)
            if outcome.trouble:
                raise Unusable(outcome.trouble, outcome.line)
        return namespace["_value"]


def parse(source: str) -> list[ast.stmt]:
    """A cell's statements, less IPython's own commands."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source, "cell").body
        except SyntaxError:
            return ast.parse(_MAGIC.sub(r"\1pass", source), "cell").body


def checks_in(statement: ast.stmt, place: int) -> Iterator[Check]:
    for node in () if isinstance(statement, _DEFINITIONS) else ast.walk(statement):
        match node:
            case ast.Call(ast.Name("check") | ast.Attribute(attr="check"), given, named):
                match [*given, *(each.value for each in named)]:
                    case [ast.Constant(str(name)) as exercise, answer]:
                        yield Check(name, exercise, answer, place)
                    case [exercise, answer]:
                        yield Check(ast.unparse(exercise), exercise, answer, place)


def _compiled(node: ast.stmt, file: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.fix_missing_locations(ast.Module([node], [])), file, "exec")
    except SyntaxError as error:  # such as a `break` outside its loop
        raise Unusable(tr("Python cannot read this cell: {why}", why=error), "") from None


def _names_set(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.alias(name, asname):
            return {asname or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
            return {each.id for each in ast.walk(owner) if isinstance(each, ast.Name)}
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGERS:
            return {name}
        case ast.comprehension() | ast.Lambda():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _names_set(child)}


def _names_read(node: ast.AST) -> set[str]:
    """The notebook's names, and not a function's own."""
    tables = [symtable.symtable(ast.unparse(node), "cell", "exec")]
    for table in tables:
        tables += table.get_children()
    used = (symbol for table in tables for symbol in table.get_symbols())
    return {each.get_name() for each in used if each.is_global() and each.is_referenced()}
