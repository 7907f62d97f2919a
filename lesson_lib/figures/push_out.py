"""Lesson 09: the shortest way out of an overlap, and a ball that slides and bounces."""

from lesson_lib._lessons.push_out.figures import dot_product, ramp, way_out

__all__ = ["dot_product", "ramp", "way_out"]
