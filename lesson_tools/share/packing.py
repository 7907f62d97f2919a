"""A running game, written out as a small program of its own.

Packing starts from the arguments of `play`, and follows the names that their code uses. A function
or class goes as its text, and any other value as it now is. No cell goes whole, so nothing else in
the notebook can come along.
"""

import ast
import builtins
import collections
import contextlib
import dataclasses
import enum
import functools
import io
import itertools
import pickle
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, TypeGuard

import numpy as np
from ipywidgets import Widget
from matplotlib.artist import Artist
from PIL import Image

import lesson_lib
from lesson_lib.exercises.answers import Answers, my_answers
from lesson_lib.language import tr
from lesson_lib.tilemap import grid_of
from lesson_tools.share import sources
from lesson_tools.share.link import MAIN, CannotShare, Files
from lesson_tools.share.named_files import as_png, named_in

_WIDTH = 88
_PUBLIC = "lesson_lib", "lesson_lib.live", "lesson_lib.creature", "random", "numpy", "numpy.random"
_RESTORED = '''def restored(kind, **attributes):
    """An object as it was when the game was shared."""
    made = object.__new__(kind)
    for name, value in attributes.items():
        object.__setattr__(made, name, value)
    return made'''


@dataclasses.dataclass
class Call:
    """Stands for a value that the packed game is to make afresh, by this call."""

    function: Callable[..., object]
    arguments: Sequence[object] = ()
    options: Mapping[str, object] = dataclasses.field(default_factory=dict)


def pack(start: Call, also: Iterable[str] = ()) -> Files:
    """A program that ends with the call `start`, then the files that it names, and `also` these."""
    program = _Program(None)
    while True:  # an answer goes in if the packed code asks for it, and may itself ask for more
        program.write(start)
        earlier = program.earlier
        if earlier and (len(earlier.trees), earlier.words) == (len(program.trees), program.words):
            return program.files | named_in(program.trees, program.words | set(also))
        program = _Program(program)


class _Program:
    """A module for each notebook or file that the game has code from, so that no names clash."""

    def __init__(self, earlier: "_Program | None") -> None:
        self.earlier = earlier
        self.words: set[str] = set()  # every string in the code and its values
        self.trees: list[ast.AST] = []
        self.files: Files = {MAIN: ""}
        self.waiting: list[Callable[[], object]] = []
        self._modules: list[_Module] = []

    def write(self, start: Call) -> None:
        given = (getattr(each, "func", each) for each in start.arguments)
        homes = (each.__globals__ for each in given if _is_own_function(each))
        main = self.module_of(next((n for n in homes if n["__name__"] == "__main__"), {}))
        ending = main.expression(start)
        self.catch_up()
        main.statements.append(ending)
        self.files |= {f"{module.name}.py": module.text() for module in self._modules}

    def catch_up(self) -> None:
        while self.waiting:
            self.waiting.pop(0)()

    def module_of(self, names: dict[str, Any]) -> "_Module":
        if found := [module for module in self._modules if module.names is names]:
            return found[0]
        count = len(self._modules)
        self._modules.append(_Module(self, f"mine_{count}" if count else MAIN[:-3], names))
        return self._modules[-1]

    def may_use(self, name: str) -> bool:
        """A name that only a later cell has taken, such as `update`, is free."""
        trees = self.earlier.trees if self.earlier else []
        nodes = (node for tree in trees for node in ast.walk(tree))
        return not trees or any(isinstance(n, ast.Name) and n.id == name for n in nodes)

    def parts_used(self, name: str) -> list[str]:
        """Of `mine` or of a module, as far as the last draft of the program shows."""
        if self.earlier is None:
            return []
        parts = sources.parts_asked_of(name, self.earlier.trees)
        nodes = (node for tree in self.earlier.trees for node in ast.walk(tree))
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        return sorted(self.earlier.words | attributes if parts is None else parts)

    def add_file(self, stem: str, ending: str, content: bytes) -> str:
        name = _unused(stem, lambda each: each + ending in self.files) + ending
        self.files[name] = content
        return name


class _Module:
    def __init__(self, program: _Program, name: str, names: dict[str, Any]) -> None:
        self._program, self.name, self.names = program, name, names
        self.statements: list[str] = []
        self._imports: set[str] = set()
        self._bound: dict[str, object] = {}
        self._unfinished: list[str] = []  # the names whose values are being written

    def text(self) -> str:
        lines = sorted(line for line in self._imports if line.startswith("import"))
        taken = sorted(line.split(" import ") for line in self._imports.difference(lines))
        for start, group in itertools.groupby(taken, lambda pair: pair[0]):
            lines.append(f"{start} import {', '.join(name for _, name in group)}")
        text = "\n".join(lines) + "\n\n"
        for statement in self.statements:
            is_block = statement.startswith(("def ", "class ", "@"))
            text = f"{text.rstrip()}\n\n\n{statement}\n\n\n" if is_block else f"{text}{statement}\n"
        return text.strip() + "\n"

    # Names.

    def _bind(self, name: str, value: Any) -> None:
        """Write whatever makes `name` stand for `value`."""
        if name in self._bound:
            if self._bound[name] is not value:
                words = tr("Two different things in the game are called {name}. Rename one.")
                raise CannotShare(tr(words, name=name))
            return
        self._bound[name] = value
        self._unfinished.append(name)
        if line := _import_of(value, name):
            self._imports.add(line)
        elif not sources.is_own(value):
            self.statements.append(f"{name} = {self.expression(value)}")
        elif (home := self._home_of(value)) is not self:
            self._imports.add(_from(home.name, home._name_for(value), name))
        elif (first := next(n for n, each in self._bound.items() if each is value)) != name:
            self.statements.append(f"{name} = {first}")
        elif isinstance(value, type):
            self._define_class(name, value)
        else:
            self._define_function(name, value)
        self._unfinished.pop()

    def _name_for(self, value: Any) -> str:
        """A name for a module, function or class: its own, unless that means something else."""

        def is_taken(name: str) -> bool:
            meant = self.names.get(name, value) if self._program.may_use(name) else value
            return self._bound.get(name, meant) is not value

        if known := [name for name, each in self._bound.items() if each is value]:
            return known[0]
        name = _unused(value.__name__.replace("<lambda>", "function").split(".")[-1], is_taken)
        self._bind(name, value)
        return name

    def _home_of(self, value: Any) -> "_Module":
        functions = sources.methods_of(value) if isinstance(value, type) else [value]
        return self._program.module_of(functions[0].__globals__) if functions else self

    # Functions and classes.

    def _define_function(self, name: str, function: FunctionType) -> None:
        text = sources.function_text(function) or self._refuse_lost(name)
        text = re.sub(r"^def\s+\w+", f"def {name}", text)
        self._define(f"{name} = {text}" if text.startswith("lambda") else text, [function])

    def _define_class(self, name: str, kind: Any) -> None:
        if text := sources.class_text(kind):
            text = re.sub(r"(?m)^class\s+\w+", f"class {name}", text, count=1)
            self._define(text, sources.methods_of(kind))
        elif kind.__bases__ == (tuple,):
            parts = [kind.__name__, list(kind.__match_args__)]
            defaults = {"defaults": given} if (given := kind.__new__.__defaults__) else {}
            made = self.expression(Call(collections.namedtuple, parts, defaults))
            self.statements.append(f"{name} = {made}")
        else:
            self._refuse_lost(name)

    def _refuse_lost(self, name: str) -> str:
        words = tr("The code of {name} cannot be found. Run its cell and the game again.")
        raise CannotShare(tr(words, name=name))

    def _define(self, text: str, functions: list[FunctionType]) -> None:
        """What a definition needs at once goes above it, and what its body needs goes below."""
        values = collections.ChainMap(_enclosed(functions), self.names)
        tree = ast.parse(text := self._without_nonlocal(text, functions))
        self._check_imports(tree)
        self._program.trees.append(tree)
        strings = (each.value for each in ast.walk(tree) if isinstance(each, ast.Constant))
        self._program.words |= {each for each in strings if isinstance(each, str)}
        at_once = {node.id for node in _outside_bodies(tree) if isinstance(node, ast.Name)}
        for name in filter(values.__contains__, sources.outer_names(text)):
            bind = functools.partial(self._bind, name, values[name])
            if name in at_once:
                bind()
            else:
                self._program.waiting.append(bind)
        if any(_is_own_function(values.get(name)) for name in at_once):
            self._program.catch_up()  # in `def jump(speed=usual())`, `usual` runs at once
        self.statements.append(text)

    def _without_nonlocal(self, text: str, functions: list[FunctionType]) -> str:
        """The names of an enclosing function become names of the module."""
        enclosed = _enclosed(functions).keys()

        def changed(found: re.Match[str]) -> str:
            is_outer = set(re.findall(r"\w+", found[2])) <= enclosed
            return f"{found[1]}global{found[2]}" if is_outer else found[0]

        return re.sub(r"(?m)^(\s+)nonlocal( [\w, ]+)", changed, text)

    def _check_imports(self, tree: ast.AST) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                if Path(f"{name}.py").is_file():
                    words = tr("Move the import of {name} out of its function, to the top.")
                    raise CannotShare(tr(words, name=name))

    # Values.

    def expression(self, value: Any) -> str:
        """Code that makes `value`."""
        kind = type(value)
        if kind is float and not -1e309 < value < 1e309:
            return f'float("{value}")'
        if value is None or kind in (bool, int, float, bytes, range):
            return repr(value)
        if isinstance(value, str) and not isinstance(value, enum.Enum):
            self._program.words.add(value)
            return _quoted(str.__str__(value))
        if getattr(builtins, _own_name(value), None) is value:
            return _own_name(value)
        if sources.is_own(value) or _import_of(value, ""):
            return self._name_for(value)
        if name := self._shared_name(value):
            return name
        try:
            return self._made_of_parts(value)
        except RecursionError:
            raise self._refusal() from None

    def _shared_name(self, value: object) -> str | None:
        """An object that can change must stay one object, as `hero` does in `things = [hero]`."""
        if type(value).__hash__ not in (None, object.__hash__):
            return None
        bound = [name for name, each in self._bound.items() if each is value]
        others = [name for name, each in self.names.items() if each is value and name[0] != "_"]
        for name in bound[:1] or others[:1]:
            if name not in self._unfinished:
                self._bind(name, value)
                return name
        return None

    def _made_of_parts(self, value: Any) -> str:
        kind, each = type(value), self.expression
        if kind is list:
            return _listed("[", [each(part) for part in value], "]")
        if kind is tuple:
            return _listed("(", [each(part) for part in value], ",)" if len(value) == 1 else ")")
        if kind is set and value:
            return _listed("{", sorted(map(each, value)), "}")
        if kind is dict:
            return _listed("{", [f"{each(key)}: {each(part)}" for key, part in value.items()], "}")
        if value is my_answers:
            return f"lambda folder=None: {each(my_answers())}"
        if isinstance(value, Answers):
            return each({name: value[name] for name in self._parts_used(value) if name in value})
        if isinstance(value, enum.Enum) and value.name in kind.__members__:
            return f"{each(kind)}.{value.name}"
        if isinstance(value, MethodType):
            return f"{each(value.__self__)}.{value.__name__}"
        if call := self._call_for(value):
            options = [f"{name}={each(part)}" for name, part in call.options.items()]
            return _listed(f"{each(call.function)}(", [*map(each, call.arguments), *options], ")")
        if sources.is_own(kind) and kind.__new__ is vars(object)["__new__"]:
            if _RESTORED not in self.statements:
                self.statements.insert(0, _RESTORED)
            parts = [f"{name}={each(part)}" for name, part in _attributes(value).items()]
            return _listed("restored(", [each(kind), *parts], ")")
        if isinstance(value, Image.Image):
            return f"{each(Image)}.open({self._file('.png', as_png(value))!r}).copy()"
        file = self._file(".pickle", self._pickled(value))
        return f"{each(pickle)}.loads({each(Path)}({file!r}).read_bytes())"

    def _call_for(self, value: Any) -> Call | None:
        kind = type(value)
        if isinstance(value, Call):
            return value
        if kind in (set, frozenset):
            return Call(kind, [list(value)])
        if kind is SimpleNamespace:
            return Call(kind, options=vars(value))
        if kind is functools.partial:
            return Call(kind, [value.func, *value.args], value.keywords)
        if kind is collections.defaultdict:
            return Call(kind, [value.default_factory, dict(value)])
        if kind is collections.deque:
            return Call(kind, [list(value), value.maxlen])
        if kind is lesson_lib.Vec2 or (isinstance(value, tuple) and hasattr(kind, "_make")):
            return Call(kind, value)
        if kind.__module__ == lesson_lib.Rect.__module__ and dataclasses.is_dataclass(kind):
            return Call(kind, [getattr(value, f.name) for f in dataclasses.fields(kind) if f.init])
        if kind is lesson_lib.TileMap:
            return _call_for_map(value)
        if hasattr(value, "cache_info"):
            return Call(functools.cache, [value.__wrapped__])
        if kind is ModuleType:  # the student's own file, of which only the used names go
            used = filter(vars(value).__contains__, self._parts_used(value))
            return Call(SimpleNamespace, options={n: vars(value)[n] for n in used if n[0] != "_"})
        return None

    def _parts_used(self, value: object) -> list[str]:
        name = [*self._unfinished[-1:], ""][0]
        is_named = self._bound.get(name) is value or self._bound.get(name) is my_answers
        return self._program.parts_used(name if is_named else "")

    def _file(self, ending: str, content: bytes) -> str:
        return self._program.add_file([*self._unfinished[-1:], "value"][0], ending, content)

    def _pickled(self, value: object) -> bytes:
        try:
            _LibraryPickler(file := io.BytesIO()).dump(value)
        except Exception:  # each kind of object refuses in its own way
            raise self._refusal() from None
        return file.getvalue()

    def _refusal(self) -> CannotShare:
        words = tr("The game uses {name}, which cannot go into a link. Make it inside new_game.")
        return CannotShare(tr(words, name=[*self._unfinished[-1:], "play(…)"][0]))


class _LibraryPickler(pickle.Pickler):
    """For an array or dice. Nobody can read what it writes, so no work may hide there."""

    def reducer_override(self, value: object) -> Any:
        if sources.is_own(value) or isinstance(value, Answers | Widget | Artist):
            raise pickle.PicklingError
        return NotImplemented


def _call_for_map(level: lesson_lib.TileMap) -> Call | None:
    """As rows that a visitor can read. A map that was read keeps its symbols, for `find`."""
    grid = grid_of(level)
    if grid.symbols is None:
        options = {"tile_size": level.tile_size, "mud": sorted(level.mud)}
        return Call(lesson_lib.TileMap, [grid.tiles.tolist()], options)
    cells = np.take(grid.symbols.names, grid.symbols.codes)
    gap = "," if max(map(len, grid.symbols.names)) > 1 else ""
    text = "".join(f"\n{gap.join(row)}" for row in cells) + "\n"
    choices: list[dict[str, Any]] = [{}, {"walls": np.unique(cells[grid.walls]).tolist()}]
    for choice in choices:
        with contextlib.suppress(ValueError):
            again = lesson_lib.parse_map(text, **choice)
            if again == level and all(again.find(s) == level.find(s) for s in grid.symbols.names):
                return Call(lesson_lib.parse_map, [text], choice)
    return None


def _is_own_function(value: Any) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and sources.is_own(value)


def _enclosed(functions: list[FunctionType]) -> dict[str, Any]:
    found = {}
    for function in functions:
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with contextlib.suppress(ValueError):  # it has no value yet
                found[name] = cell.cell_contents
    return {name: value for name, value in found.items() if not name.startswith("__class")}


def _attributes(value: object) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    parts = state if isinstance(state, tuple) else [state]  # a pair, if its class has slots
    return {name: each for part in parts for name, each in (part or {}).items()}


def _outside_bodies(node: ast.AST) -> list[ast.AST]:
    """The parts of a definition that run when it is defined."""
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        parts = [part for part in parts if part not in body]
    return [node, *(each for part in parts for each in _outside_bodies(part))]


def _own_name(value: object) -> str:
    return str(getattr(value, "__name__", ""))


def _import_of(value: object, name: str) -> str | None:
    """The import that gives `name` this value, if it is a library's."""
    own_name = _own_name(value)
    if isinstance(value, ModuleType):
        line = f"import {own_name}" if own_name == name else f"import {own_name} as {name}"
        return line if sources.is_library(value) else None
    if callable(value) and value is not my_answers:
        for place in *_PUBLIC, getattr(value, "__module__", ""):
            module = sys.modules.get(place)
            if sources.is_library(module) and vars(module).get(own_name) is value:
                return _from(place.partition("._local")[0], own_name, name)
    return None


def _from(module: str, own_name: str, name: str) -> str:
    return f"from {module} import {own_name}" + ("" if own_name == name else f" as {name}")


def _unused(name: str, is_taken: Callable[[str], bool]) -> str:
    return next(n for n in (name, *(f"{name}_{i}" for i in range(2, 9999))) if not is_taken(n))


def _quoted(text: str) -> str:
    """A level or text art keeps its rows."""
    is_plain = text.replace("\n", "").isprintable() and not {'"', "\\"} & set(text)
    return repr(text) if not is_plain else f'"""{text}"""' if "\n" in text else f'"{text}"'


def _listed(opening: str, parts: list[str], closing: str) -> str:
    """On one line if they fit, and else a line for each."""
    if len(line := ", ".join(parts)) <= _WIDTH or parts[0].startswith('"""'):
        return opening + line + closing
    if all(re.fullmatch(r"[-\d.]+", part) for part in parts):  # a row of a map
        return opening + line + closing
    inner = (part if '"""' in part else part.replace("\n", "\n    ") for part in parts)
    return opening + "\n" + "".join(f"    {part},\n" for part in inner) + closing.lstrip(",")
