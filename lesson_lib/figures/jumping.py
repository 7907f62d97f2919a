"""Lesson 16: the height and length of a jump, and a move made one axis at a time."""

from lesson_lib._lessons.jumping.figures import arc, corner

__all__ = ["arc", "corner"]
