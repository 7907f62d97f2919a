"""Lesson 13: which pairs of a crowd get tested, and what that costs."""

from lesson_lib._lessons.many_objects.figures import all_against_grid, one_giant
from lesson_lib._lessons.many_objects.timing import timing

__all__ = ["all_against_grid", "one_giant", "timing"]
