"""Everything that a saved notebook or script may rely on, one line each.

Before a release, add what is new to promised.txt: python -m tests.promise.surface
"""

import argparse
import ast
import importlib
import inspect
import pkgutil
from pathlib import Path

import lesson_lib
from lesson_lib import Circle, Rect, SpringChain, TileMap, Vec2
from lesson_lib.creature import Creature, World
from lesson_lib.exercises import check
from lesson_lib.exercises.solutions import every_exercise
from lesson_lib.live import LiveFigure, Pointer, stage
from lesson_tools import cli

PROMISED = Path(__file__).with_name("promised.txt")
OPERATORS = {"__add__", "__radd__", "__sub__", "__rsub__", "__mul__", "__rmul__", "__truediv__"}
OPERATORS |= {"__neg__", "__bool__", "__iter__", "__len__", "__getitem__"}


def promised():
    return by_name(PROMISED.read_text("utf-8").splitlines())


def present():
    return by_name([*_modules(), *_objects(), *_exercises(), *_commands(cli._parser(), "lessons")])


def by_name(lines):
    """Each name, with its "(parameters)" or with nothing."""
    return {name: mark + rest for name, mark, rest in (line.partition("(") for line in lines)}


def _modules():
    found = pkgutil.walk_packages(lesson_lib.__path__, "lesson_lib.")
    for path in ["lesson_lib", *(each.name for each in found if "._" not in each.name)]:
        module = importlib.import_module(path)
        for name in getattr(module, "__all__", ()):
            value = getattr(module, name)
            yield f"{path}.{name}{_parameters(value)}"
            if inspect.isclass(value):
                yield from _members(name, value)


def _objects():
    """Attributes that exist only on an instance, and results whose classes have no public name."""
    level, ball = TileMap([[0, 0]]), Circle(0, 0, 1)
    figure, ax = stage(2, 2)
    examples = [
        *(level, ball, Rect(0, 0, 1, 1), lesson_lib.RotatedRect(Rect(0, 0, 1, 1), 0)),
        *(lesson_lib.Polygon([(0, 0), (1, 0), (0, 1)]), lesson_lib.Segment((0, 0), (1, 0))),
        *(World(level), Creature(World(level), [(0.5, 0.5)] * 2)),
        SpringChain([(0, 0), (1, 0)], stiffness=1, damping=1),
        *(LiveFigure(figure, lambda: None), Pointer("down", Vec2(0, 0), ax)),
    ]
    step = next(lesson_lib.search_steps(level, (0, 0), (1, 0)))
    results = {
        "result of contact": lesson_lib.contact(ball, ball),
        "result of sweep": lesson_lib.sweep(ball, (1, 0), ball),
        "result of raycast": lesson_lib.raycast((0, 0), (9, 1), level),
        "result of move_and_slide": lesson_lib.move_and_slide(Rect(0, 0, 1, 1), (1, 0), level),
        "result of find_path": lesson_lib.find_path(level, (0, 0), (1, 0)),
        "step of search_steps": step,
        "opened cell of search_steps": step.opened[0],
        "result of check": check("rects_overlap", lesson_lib.rects_overlap),
    }
    for name, value in ({type(each).__name__: each for each in examples} | results).items():
        yield from _members(name, type(value))
        yield from (f"{name}.{key}" for key in getattr(value, "__dict__", ()) if key[0] != "_")


def _members(name, kind):
    ours = [each for each in kind.__mro__ if each.__module__.startswith("lesson_lib")]
    for key in {key for each in ours for key in vars(each) if key[0] != "_" or key in OPERATORS}:
        value = getattr(kind, key)
        yield f"{name}.{key}{_parameters(value) if inspect.isfunction(value) else ''}"


def _exercises():
    for exercise in every_exercise():
        required = inspect.signature(exercise.solution).parameters.values()
        count = sum(each.default is each.empty for each in required)
        yield f"exercise {exercise.name} takes {count}"


def _commands(parser, words):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from _commands(command, f"{words} {name}")
        elif action.option_strings:
            for flag in action.option_strings:
                yield from (f"{words} {flag} {each}".strip() for each in action.choices or [""])
        else:
            yield f"{words} {action.metavar}"
    if not any(action.required for action in parser._actions):
        yield words


def _parameters(value):
    if not callable(value):
        return ""
    bare = [
        each.replace(annotation=each.empty, default=_literal(each.default))
        for each in inspect.signature(value).parameters.values()
    ]
    return str(inspect.Signature(bare))


def _literal(default):
    """A default as it is promised. One that is no plain value, or is a colour, may change."""
    if str(default).startswith("#"):
        return ...
    try:
        return ast.literal_eval(repr(default))
    except (ValueError, SyntaxError):
        return default if default is inspect.Parameter.empty else ...


def broken(old, new):
    """A line for each promise in `old` that `new` does not keep."""
    return [
        f"{name}{old[name]} "
        + (f"is now {new[name] or 'no function'}" if name in new else "is gone")
        for name in old
        if name not in new or not _takes_every_call(old[name], new[name])
    ]


def _takes_every_call(old, new):
    """Whether each call that fitted the old parameters fits the new, and means the same."""
    if not (old and new):
        return old == new
    old, new = (
        inspect.signature(eval(f"lambda {text[1:-1]}: 0")).parameters for text in (old, new)
    )
    places = {name: place for place, name in enumerate(new)}
    for place, (name, was) in enumerate(old.items()):
        now = new.get(name)
        if now is None or was.default not in (was.empty, now.default):
            return False
        by_name_only = was.kind is was.KEYWORD_ONLY
        if now.kind not in (was.kind, was.POSITIONAL_OR_KEYWORD if by_name_only else None):
            return False
        if was.kind < was.KEYWORD_ONLY and places[name] != place:
            return False
    added = [each for name, each in new.items() if name not in old]
    return all(each.default is not each.empty or str(each)[0] == "*" for each in added)


if __name__ == "__main__":
    today = present()
    if lost := broken(promised(), today):
        raise SystemExit("\n".join(["Promises can only be added to:", *lost]))
    lines = "".join(f"{name}{today[name]}\n" for name in sorted(today))
    PROMISED.write_text(lines, "utf-8", newline="\n")
