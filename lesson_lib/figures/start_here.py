"""Lesson 00: the set-up check, and a vector to drag."""

from lesson_lib._lessons.start_here.figures import setup_check, vector

__all__ = ["setup_check", "vector"]
