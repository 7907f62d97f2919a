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


def has(name: object) -> bool:
    return isinstance(name, str) and lesson_of(name) is not None


def every_exercise() -> list[Exercise]:
    return [exercise for lesson in lessons() for exercise in exercises_of(lesson)]


def exercises_of(lesson: str) -> list[Exercise]:
    found = list(importlib.import_module(f"lesson_lib._lessons.{lesson}.exercises").EXERCISES)
    solutions = importlib.import_module(f"lesson_lib._lessons.{lesson}.solutions")
    for exercise in found:
        if not exercise._is_the_courses:
            exercise._is_the_courses = True
            exercise._ready_made.append(getattr(solutions, exercise.name))
    return found
