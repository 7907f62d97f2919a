"""The checker: `check(name, function)` tests a student's function and draws its mistake."""

from lesson_lib.exercises.answers import my_answers
from lesson_lib.exercises.checker import check
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.shapes import ShapeExercise
from lesson_lib.exercises.solutions import show_answer

__all__ = ["Exercise", "Mistake", "ShapeExercise", "check", "my_answers", "show_answer"]
