"""Lesson 12: a bullet that jumps a wall, the moment of impact, and sliding through a map."""

from lesson_lib.figures._bullet import bullet
from lesson_lib.figures._sweeping import sliding, windows

__all__ = ["bullet", "sliding", "windows"]
