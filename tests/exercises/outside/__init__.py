"""Right and wrong answers to every exercise, for testing the checker from outside.

The answers are model-written and model-labelled, from the lessons' text without sight of the
solutions, except where a module says otherwise. Each wrong answer names its fault in its docstring.

There is one module for each lesson. Importing it adds its answers to `RIGHT` and `WRONG`, as
pairs of (exercise name, function). `TRUE_NAMES` gives the known mistakes that a wrong one makes.
"""

import importlib
import pkgutil

RIGHT = []
WRONG = []
TRUE_NAMES = {}


def load():
    """Import every lesson's answers."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")


def right(exercise):
    """Mark a function as a right answer to the named exercise."""

    def add(function):
        RIGHT.append((exercise, function))
        return function

    return add


def wrong(exercise, *true_names):
    """Mark a function as a wrong answer to the named exercise, with the names that fit it."""

    def add(function):
        WRONG.append((exercise, function))
        TRUE_NAMES[function] = true_names
        return function

    return add
