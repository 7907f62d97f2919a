"""Right and wrong answers to every exercise, for testing the checker from outside.

The answers are model-written and model-labelled, from the lessons' text without sight of the
solutions. Each wrong answer names its fault in its docstring.

There is one module for each lesson. Importing it adds its answers to `RIGHT` and `WRONG`, as
pairs of (exercise name, function).
"""

RIGHT = []
WRONG = []


def right(exercise):
    """Mark a function as a right answer to the named exercise."""

    def add(function):
        RIGHT.append((exercise, function))
        return function

    return add


def wrong(exercise):
    """Mark a function as a wrong answer to the named exercise."""

    def add(function):
        WRONG.append((exercise, function))
        return function

    return add
