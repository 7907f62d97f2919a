"""Lesson 12: a bullet that jumps a wall, the moment of impact, and sliding through a map."""

from lesson_lib._lessons.fast_movers.bullet import bullet
from lesson_lib._lessons.fast_movers.sweeping import sliding, windows

__all__ = ["bullet", "sliding", "windows"]
