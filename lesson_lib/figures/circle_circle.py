"""Lesson 02: two circles, the triangle between their centres, and two bars to compare."""

from lesson_lib._lessons.circle_circle.figures import distance

__all__ = ["distance"]
