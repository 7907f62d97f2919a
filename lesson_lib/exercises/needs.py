"""Find the earlier pieces of code that a piece needs. A piece is a cell, or one statement.

It walks the pieces in order, and notes for each name which pieces made or changed its value.
A piece needs those, for each name that it uses, and for each name that those functions use.
The site's page runs this too, so it imports only the standard library.
"""

import ast
import builtins
import contextlib
import functools
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

_LIBRARIES = {*sys.stdlib_module_names, "lesson_lib", "numpy", "matplotlib", "PIL", "ipywidgets"}
_ONLY_SHOW = {"print", "display", "check", "play", "LiveFigure"}
_BY_STRING = {"globals", "vars", "locals", "eval", "exec", "get_ipython"}
_IMPORTING = "import"  # stands for sys.path and the working folder, which every import uses
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@functools.lru_cache(maxsize=512)
def statements_in(source: str) -> list[ast.stmt]:
    """Lines of magics are passed over. Code that Python cannot read has no statements."""
    for text in source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source):
        with (
            contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return ast.parse(text).body
    return []


def split(source: str) -> dict[int, str]:
    """The text of each statement, with the comments inside it, by its first line's number."""
    spans: list[list[int]] = []
    for each in statements_in(source):
        first = min(part.lineno for part in [each, *getattr(each, "decorator_list", ())])
        if spans and first <= spans[-1][1]:  # after a semicolon
            first = spans.pop()[0]
        spans.append([first, each.end_lineno or first])
    lines = source.split("\n")
    return {first: "\n".join(lines[first - 1 : last]) for first, last in spans}


@dataclass(eq=False)
class _Value:
    pieces: set[int] = field(default_factory=set)  # those that made it or changed it
    made_from: list["_Value"] = field(default_factory=list)
    parts: list["_Value"] = field(default_factory=list)  # what changes when it does
    uses: set[str] = field(default_factory=set)  # names that it looks up when it is called
    changes: set[str] = field(default_factory=set)  # and names that it then changes
    changes_arguments: bool = False
    is_fixed: bool = False  # no call can change it: a number, a function, a library
    origin: str = ""  # of an import


class Needs:
    """`unmet` has, for each piece, the names that it uses before any piece makes them."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.unmet: list[set[str]] = [set() for _ in pieces]
        self.made: set[str] = set()  # every name that some piece makes
        self._needs: list[set[int]] = [set() for _ in pieces]
        self._values = {_IMPORTING: _Value()}
        self._modules: dict[str, _Value] = {}
        for self._piece, source in enumerate(pieces):
            with contextlib.suppress(RecursionError):
                for statement, is_sure in _steps(statements_in(source), is_sure=True):
                    self._take(statement, is_sure)

    def of(self, wanted: Iterable[int]) -> list[int]:
        """These pieces, and all that they need, in order."""
        found = list(wanted)
        for piece in found:
            found += self._needs[piece].difference(found)
        return sorted(found)

    def _take(self, statement: ast.stmt, is_sure: bool) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self._use({_IMPORTING})
            for name, origin in _imported(statement):
                self._import(name, origin)
            return
        names, is_definition = _Names([statement]), isinstance(statement, _Definition)
        for some in names.now, names.later:
            some.update(re.findall(r"\w+", ast.unparse(statement)) if some & _BY_STRING else ())
        used = names.now if is_definition else names.now | names.later
        self._use(used)
        altered = self._apply(list(_at_once(statement)))
        changed = names.declared | set(self._changed_by(ast.walk(statement)))
        outer = changed & (names.later | names.declared)
        self.made |= names.sets | names.declared
        made_from, parts = self._find(used), self._find(_held_in(statement))
        for name in names.sets:
            self._values[name] = _Value(
                pieces={self._piece},
                made_from=made_from + self._find([] if is_sure else [name]),
                parts=parts,
                uses=names.later,
                changes=outer,
                changes_arguments=is_definition and bool(changed - outer - {"self", ""}),
                is_fixed=_is_fixed(statement),
            )
        for value in altered:  # it may now hold what was used or defined here
            value.made_from = [*value.made_from, *made_from, *self._find(names.sets)]
            value.uses = value.uses | names.later

    def _import(self, name: str, origin: str) -> None:
        """To import a name again changes nothing, so the first import serves."""
        if name not in self._values or self._values[name].origin != origin:
            top = origin.partition(".")[0]
            module = self._modules.setdefault(top, _Value(is_fixed=top in _LIBRARIES))
            value = _Value({self._piece}, [module], [module], origin=origin)
            self._values[name], value.is_fixed = value, module.is_fixed
            self.made.add(name)

    def _find(self, names: Iterable[str]) -> list[_Value]:
        return [self._values[name] for name in names if name in self._values]

    def _reach(self, names: Iterable[str]) -> list[_Value]:
        """The values of these names, and all that a call of one may use."""
        found = self._find(names)
        for value in found:
            found += {*value.made_from, *self._find(value.uses)}.difference(found)
        return found

    def _use(self, names: set[str]) -> None:
        values = self._reach(names)
        self._needs[self._piece].update(*(value.pieces for value in values))
        used = names.union(*(value.uses for value in values))
        self.unmet[self._piece] |= used - self._values.keys() - vars(builtins).keys()

    def _apply(self, nodes: list[ast.AST]) -> list[_Value]:
        """Note what these nodes change, by themselves and through the functions that they call."""
        called = self._reach(_root(each.func) for each in nodes if isinstance(each, ast.Call))
        names = {*self._changed_by(nodes)}.union(*(value.changes for value in called))
        changed = [self._values.setdefault(name, _Value()) for name in names - {""}]
        for value in changed:
            value.pieces.add(self._piece)
            parts = (each for each in value.parts if value.origin or not each.is_fixed)
            changed += {*parts}.difference(changed)
        return changed

    def _changed_by(self, nodes: Iterable[ast.AST]) -> Iterator[str]:
        """A call whose result is thrown away is there to change something."""
        thrown_away: set[ast.AST] = set()
        for node in nodes:
            match node:
                case ast.Expr(result):
                    thrown_away.add(result)
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Call(callee) if re.match(r"sys\.path\.|os\.chdir$", ast.unparse(callee)):
                    yield _IMPORTING
                case ast.Call(callee) if ast.unparse(callee).split(".")[-1] == "seed":
                    yield _root(callee)
                case ast.Call(callee) if _root(callee) not in _ONLY_SHOW:
                    names = [_root(callee)] * (_root(callee) not in vars(builtins))
                    if node in thrown_away or any(v.changes_arguments for v in self._find(names)):
                        names += map(_root, [*node.args, *(each.value for each in node.keywords)])
                    yield from (n for n in names if not any(v.is_fixed for v in self._find([n])))


def _steps(body: list[ast.stmt], *, is_sure: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """The simple statements in a block, and whether each is sure to run."""

    def assigning(target: ast.expr | None, value: ast.expr) -> ast.stmt:
        return ast.Assign([target or ast.Name("_", ast.Store())], value, lineno=0)

    for each in body:
        match each:
            case ast.For(target, values):
                yield from _steps([assigning(target, values), *each.body], is_sure=is_sure)
                yield from _steps(each.orelse, is_sure=False)
            case ast.With(items):
                heads = [assigning(item.optional_vars, item.context_expr) for item in items]
                yield from _steps(heads + each.body, is_sure=is_sure)
            case ast.If(test) | ast.While(test):
                yield from _steps([ast.Expr(test), *each.body, *each.orelse], is_sure=False)
            case ast.Try(tried, handlers, otherwise, last):
                handled = [line for handler in handlers for line in handler.body]
                yield from _steps(tried + handled + otherwise + last, is_sure=False)
            case _:
                yield each, is_sure and not isinstance(each, ast.Match)


def _imported(statement: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Each name that it makes, and where that comes from."""
    module = getattr(statement, "module", None)
    for each in statement.names:
        if each.name == "*":
            names = getattr(sys.modules.get(module or ""), "__dict__", {})
            yield from ((name, f"{module}.{name}") for name in names.get("__all__", list(names)))
        elif module:
            yield each.asname or each.name, f"{module}.{each.name}"
        else:
            yield each.asname or each.name.partition(".")[0], each.name


def _held_in(node: ast.AST) -> Iterator[str]:
    """After `hero = things[0]`, or in `for coin in coins`, a change to one changes the other."""
    match node:
        case ast.Name(name, ast.Load()):
            yield name
        case ast.Call(ast.Name("enumerate" | "zip" | "list" | "reversed" | "sorted"), parts):
            yield from (name for part in parts for name in _held_in(part))
        case ast.Call(ast.Attribute(owner, "values" | "items" | "get")) | ast.Assign(value=owner):
            yield from _held_in(owner)
        case ast.Attribute(owner) | ast.Subscript(owner):
            yield from _held_in(owner)


def _is_fixed(node: ast.AST) -> bool:
    """A class is, unless it has a list or the like of its own, which its objects may fill."""
    match node:
        case ast.ClassDef(body=parts) | ast.Tuple(parts):
            return all(map(_is_fixed, parts))
        case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.Expr(value):
            return value is None or _is_fixed(value)
        case ast.UnaryOp(_, value):
            return _is_fixed(value)
    return isinstance(node, _Function | ast.Constant | ast.Pass)


def _root(node: ast.AST) -> str:
    """The `game` of `game.rocks[0].x`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Starred):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The parts that run when a statement does. A decorator counts as a call."""
    yield node
    yield from (ast.Call(each, [], []) for each in getattr(node, "decorator_list", ()))
    for part in _head(node) if isinstance(node, _Function) else ast.iter_child_nodes(node):
        yield from _at_once(part)


def _head(function: ast.AST) -> list[ast.AST]:
    body = _body(function)
    return [each for each in ast.iter_child_nodes(function) if each not in body]


def _body(function: Any) -> list[ast.AST]:
    return function.body if isinstance(function.body, list) else [function.body]


class _Names:
    """The outer names that some code reads `now`, and that its functions read `later`."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        self.now: set[str] = set()
        self.later: set[str] = set()
        self.sets: set[str] = set()
        self.declared: set[str] = set()  # by `global`
        for node in nodes:
            self._add(node)

    def _add(self, node: ast.AST) -> None:
        parts = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                self.now.add(name)
            case ast.Global(names):
                self.declared.update(names)
            case ast.Lambda() | ast.FunctionDef() | ast.AsyncFunctionDef():
                inner, parts = _Names(_body(node)), _head(node)
                own = inner.sets | {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
                self.later |= (inner.now | inner.later) - (own - inner.declared)
                self.declared |= inner.declared
            case ast.ClassDef():
                earlier: set[str] = set()
                for inner in (_Names([part]) for part in parts):
                    self._join(inner, less=earlier)
                    earlier |= inner.sets
                parts = []
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inner, parts = _Names(parts), [node.generators[0].iter]
                inner.later -= inner.sets
                self._join(inner, less=inner.sets)
            case ast.Name(name):
                self.sets.add(name)
        if name_given := getattr(node, "asname", None) or getattr(node, "name", None):
            self.sets.add(name_given.partition(".")[0])  # by def, class, import, except or case
        for part in parts:
            self._add(part)

    def _join(self, inner: "_Names", less: set[str]) -> None:
        self.now |= inner.now - less
        self.later |= inner.later
        self.declared |= inner.declared
