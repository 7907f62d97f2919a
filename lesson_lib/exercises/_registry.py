"""Find the course's exercises by name, importing only the lesson that is asked for."""

import difflib
import importlib
from pathlib import Path

from lesson_lib.exercises._exercise import Exercise
from lesson_lib.language import tr


def find(name: str) -> Exercise:
    """The exercise called `name`."""
    likely = [path for path in _modules() if f'"{name}"' in path.read_text(encoding="utf-8")]
    for path in likely + _modules():
        for exercise in _load(path):
            if exercise.name == name:
                return exercise
    names = [exercise.name for exercise in every_exercise()]
    nearest = difflib.get_close_matches(name, names, n=3, cutoff=0)
    raise ValueError(
        tr(
            "There is no exercise called {name}. The nearest names are: {nearest}.",
            name=repr(name),
            nearest=", ".join(nearest),
        )
    )


def every_exercise() -> list[Exercise]:
    return [exercise for path in _modules() for exercise in _load(path)]


def _modules() -> list[Path]:
    return sorted((Path(__file__).parent / "_lessons").glob("[a-z]*.py"))


def _load(path: Path) -> list[Exercise]:
    return list(importlib.import_module(f"{__package__}._lessons.{path.stem}").EXERCISES)
