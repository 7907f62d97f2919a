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

from lesson_lib.exercises.names import Function, Names, root_of, run_at_once

_LIBRARIES = {*sys.stdlib_module_names, "lesson_lib", "numpy", "matplotlib", "PIL", "ipywidgets"}
# The library functions that change an argument, and the methods that both change and give a value.
_CHANGE_ARGUMENT = re.compile(r"shuffle|heap\w+|insort\w*|setattr|delattr|next|copyto|put|fill_\w+")
_CHANGE_OWNER = re.compile(r"pop\w*|setdefault|send|read\w*|rand\w*|choices?|uniform|sample|step")
_VIEWS = re.compile(r"enumerate|zip|list|reversed|sorted|(.*\.)?(values|items|get|Draw|load)")
_BY_STRING = {"globals", "vars", "locals", "eval", "exec", "get_ipython"}
_IMPORTING = "import"  # stands for sys.path and the working folder, which every import uses
_DICE, _SEED = "the dice", "a seed"  # once they have a seed, each throw changes the next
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
    gives: set[str] = field(default_factory=set)  # and whose values it may return
    changes_arguments: bool = False
    is_fixed: bool = False  # no call can change it: a number, a function, a library
    origin: str = ""  # of an import
    importers: list[int] = field(default_factory=list)  # any one of these pieces will do


class Needs:
    """`unmet` has, for each piece, the names that it uses before any piece makes them."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.unmet: list[set[str]] = [set() for _ in pieces]
        self.made: set[str] = set()  # every name that some piece makes
        self._needs: list[set[int]] = [set() for _ in pieces]
        self._imports: list[set[tuple[int, ...]]] = [set() for _ in pieces]
        self._sizes = list(map(len, pieces))
        self._values = {_IMPORTING: _Value(), _DICE: _Value()}
        self._own_methods: set[str] = set()  # those that change something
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
        for choice in sorted(choice for piece in found for choice in self._imports[piece]):
            if {*found}.isdisjoint(choice):
                return self.of([*found, min(choice, key=self._sizes.__getitem__)])
        return sorted(found)

    def _take(self, statement: ast.stmt, is_sure: bool) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self._use({_IMPORTING})
            for name, origin in _imported(statement):
                self._import(name, origin)
            return
        names, is_definition = Names([statement]), isinstance(statement, _Definition)
        changed = names.declared | set(self._changed_by(ast.walk(statement)))
        (names.later if is_definition else names.now).update(changed & {_DICE})
        for some in (each for each in (names.now, names.later) if each & _BY_STRING):
            words = tuple(re.findall(r"\w+", ast.unparse(statement)))
            some.update(words, (name for name in self._values if name.startswith(words)))
        used = names.now if is_definition else names.now | names.later
        self._use(used)
        altered = self._apply(list(run_at_once(statement)))
        outer = changed & {*names.later, *names.declared, _SEED}
        returns = (each for each in ast.walk(statement) if isinstance(each, ast.Return))
        gives = {name for each in returns for name in self._held_in(each)}
        self.made |= names.sets | names.declared
        made_from, parts = self._find(used), self._find(self._held_in(statement))
        for method in statement.body if isinstance(statement, ast.ClassDef) else ():
            if isinstance(method, ast.FunctionDef) and any(self._changed_by(ast.walk(method))):
                self._own_methods.add(method.name)
        for name in names.sets:
            self._values[name] = _Value(
                pieces={self._piece},
                made_from=made_from + self._find([] if is_sure else [name]),
                parts=parts,
                uses=names.later,
                changes=outer,
                gives=gives,
                changes_arguments=is_definition and bool(changed - outer - {"self", ""}),
                is_fixed=_is_fixed(statement),
            )
        for value in altered:  # it may now hold what was used or defined here
            value.made_from = [*value.made_from, *made_from, *self._find(names.sets)]
            value.uses = value.uses | names.later

    def _import(self, name: str, origin: str) -> None:
        if name not in self._values or self._values[name].origin != origin:
            top = origin.partition(".")[0]
            module = self._modules.setdefault(top, _Value(is_fixed=top in _LIBRARIES))
            value = _Value(set(), [module], [module], is_fixed=module.is_fixed, origin=origin)
            self._values[name] = value
        self._values[name].importers.append(self._piece)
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
        self._imports[self._piece].update(tuple(each.importers) for each in values if each.origin)
        used = names.union(*(value.uses for value in values))
        self.unmet[self._piece] |= used - self._values.keys() - vars(builtins).keys()

    def _apply(self, nodes: list[ast.AST]) -> list[_Value]:
        """Note what these nodes change, by themselves and through the functions that they call."""
        called = self._reach(root_of(each.func) for each in nodes if isinstance(each, ast.Call))
        names = {*self._changed_by(nodes)}.union(*(value.changes for value in called))
        if _SEED not in names and not self._values[_DICE].pieces:
            names.discard(_DICE)
        changed = [self._values.setdefault(name, _Value()) for name in names - {"", _SEED}]
        for value in changed:
            value.pieces.add(self._piece)
            parts = (each for each in value.parts if value.origin or not each.is_fixed)
            changed += {*parts}.difference(changed)
        return [value for value in changed if value is not self._values[_DICE]]

    def _changed_by(self, nodes: Iterable[ast.AST]) -> Iterator[str]:
        thrown_away: set[ast.AST] = set()
        for node in nodes:
            match node:
                case ast.Expr(result):
                    thrown_away.add(result)
                case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store()):
                    yield root_of(node)
                case ast.Subscript(changed, ctx=ast.Del()) | ast.AugAssign(changed):
                    yield root_of(changed)
                case ast.Call():
                    yield from self._changed_by_call(node, is_thrown_away=node in thrown_away)

    def _changed_by_call(self, call: ast.Call, *, is_thrown_away: bool) -> Iterator[str]:
        """A method whose result is thrown away is there to change its object."""
        root, text = root_of(call.func), ast.unparse(call.func)
        owner, last = self._values.get(root, _Value()), text.rpartition(".")[2]
        if re.match(r"sys\.path\.|os\.chdir$", text):
            yield _IMPORTING
        if re.match(r"(numpy\.)?random\.", owner.origin + text.removeprefix(root)):
            yield from [_DICE, _SEED] if last == "seed" else [_DICE]
        is_own = last in self._own_methods or (owner.origin and not owner.is_fixed)
        is_doing = is_thrown_away or _CHANGE_OWNER.fullmatch(last) or is_own or root == last
        names = [root] if is_doing and root not in vars(builtins) else []
        if is_own or owner.changes_arguments or _CHANGE_ARGUMENT.fullmatch(last):
            names += map(root_of, [*call.args, *(each.value for each in call.keywords)])
        yield from (name for name in names if not self._values.get(name, _Value()).is_fixed)

    def _held_in(self, node: ast.AST | None) -> Iterator[str]:
        """After `hero = things[0]`, or in `for coin in coins`, changing one changes both."""
        match node:
            case ast.Name(name, ast.Load()):
                yield name
            case ast.Call(callee, parts) if _VIEWS.fullmatch(ast.unparse(callee)):
                yield from (name for part in [callee, *parts] for name in self._held_in(part))
            case ast.Call(callee):
                yield from (name for each in self._find([root_of(callee)]) for name in each.gives)
            case ast.Attribute(inner) | ast.Subscript(inner) | ast.Assign(_, inner):
                yield from self._held_in(inner)
            case ast.Return(inner):
                yield from self._held_in(inner)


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
                yield from _steps(_set_either_way(each, each.body, each.orelse), is_sure=is_sure)
                yield from _steps([ast.Expr(test), *each.body, *each.orelse], is_sure=False)
            case ast.Try(tried, handlers, otherwise, last):
                handled = [line for handler in handlers for line in handler.body]
                yield from _steps(_set_either_way(each, tried, handled), is_sure=is_sure)
                yield from _steps(tried + handled + otherwise + last, is_sure=False)
            case _:
                yield each, is_sure and not isinstance(each, ast.Match)


def _set_either_way(whole: ast.stmt, one: list[ast.stmt], other: list[ast.stmt]) -> list[ast.stmt]:
    """Statements that forget each earlier value which both branches replace unread."""
    plain = ([each for each in way if isinstance(each, ast.Assign)] for way in (one, other))
    names = set.intersection(*(Names(way).sets for way in plain)) - Names([whole]).now
    return ast.parse("\n".join(f"{name} = None" for name in names)).body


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


def _is_fixed(node: ast.AST) -> bool:
    """A class is, unless it has a list or the like of its own, which its objects may fill."""
    match node:
        case ast.ClassDef(body=parts) | ast.Tuple(parts):
            return all(map(_is_fixed, parts))
        case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.Expr(value):
            return value is None or _is_fixed(value)
        case ast.UnaryOp(_, value):
            return _is_fixed(value)
    return isinstance(node, Function | ast.Constant | ast.Pass)
