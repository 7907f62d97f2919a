"""Lesson 11: shadows on an axis that turns, every pair of shapes, and why a dent is refused."""

from lesson_lib._lessons.polygons.any_pair import any_pair, dent
from lesson_lib._lessons.polygons.turning_axis import turning_axis

__all__ = ["any_pair", "dent", "turning_axis"]
