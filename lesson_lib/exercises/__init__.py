"""The checker: `check(name, function)` tests a student's function and draws its mistake."""

from lesson_lib.exercises._answers import my_answers
from lesson_lib.exercises._exercise import Exercise, Mistake
from lesson_lib.exercises._grading import check
from lesson_lib.exercises._shape_exercise import ShapeExercise
from lesson_lib.exercises._worked import show_answer

__all__ = ["Exercise", "Mistake", "ShapeExercise", "check", "my_answers", "show_answer"]
