"""The names that a statement reads and sets, for needs.py."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def root_of(node: ast.AST) -> str:
    """The `game` of `game.rocks[0].x`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Starred):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The parts that run when a statement does. A decorator counts as a call."""
    yield node
    yield from (ast.Call(each, [], []) for each in getattr(node, "decorator_list", ()))
    for part in _head(node) if isinstance(node, Function) else ast.iter_child_nodes(node):
        yield from run_at_once(part)


def _head(function: ast.AST) -> list[ast.AST]:
    body = _body(function)
    return [each for each in ast.iter_child_nodes(function) if each not in body]


def _body(function: Any) -> list[ast.AST]:
    return function.body if isinstance(function.body, list) else [function.body]


class Names:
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
                inner, parts = Names(_body(node)), _head(node)
                own = inner.sets | {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
                self.later |= (inner.now | inner.later) - (own - inner.declared)
                self.declared |= inner.declared
            case ast.ClassDef():
                earlier: set[str] = set()
                for inner in (Names([part]) for part in parts):
                    self._join(inner, less=earlier)
                    earlier |= inner.sets
                parts = []
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inner, parts = Names(parts), [node.generators[0].iter]
                inner.later -= inner.sets
                self._join(inner, less=inner.sets)
            case ast.Name(name):
                self.sets.add(name)
        if name_given := getattr(node, "asname", None) or getattr(node, "name", None):
            self.sets.add(name_given.partition(".")[0])  # by def, class, import, except or case
        for part in parts:
            self._add(part)

    def _join(self, inner: "Names", less: set[str]) -> None:
        self.now |= inner.now - less
        self.later |= inner.later
        self.declared |= inner.declared
