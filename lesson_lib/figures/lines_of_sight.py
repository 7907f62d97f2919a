"""Lesson 17: a ray that walks the grid, and a bullet that bounces off its walls."""

from lesson_lib._lessons.lines_of_sight.figures import bullet, walk

__all__ = ["bullet", "walk"]
