"""Lesson 11: shadows on an axis that turns, every pair of shapes, and why a dent is refused."""

from lesson_lib._lessons.polygons.figures import any_pair, dent, turning_axis

__all__ = ["any_pair", "dent", "turning_axis"]
