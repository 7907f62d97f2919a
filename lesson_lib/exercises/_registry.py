"""Find the course's exercises by name, importing only the lesson that is asked for."""

import difflib
import importlib

from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._solutions import lesson_of, lessons
from lesson_lib.language import tr


def find(name: str) -> Exercise:
    """The exercise called `name`."""
    for exercise in exercises_of(lesson) if (lesson := lesson_of(name)) else ():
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
    return [exercise for lesson in lessons() for exercise in exercises_of(lesson)]


def exercises_of(lesson: str) -> list[Exercise]:
    return list(importlib.import_module(f"lesson_lib._lessons.{lesson}.exercises").EXERCISES)
