"""Lesson 12: a bullet that jumps a wall, the moment of impact, and sliding through a map."""

from lesson_lib._lessons.fast_movers.figures import bullet, sliding, windows

__all__ = ["bullet", "sliding", "windows"]
