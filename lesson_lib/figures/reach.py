"""Lesson 14: an arm that reaches for a target."""

from lesson_lib._lessons.reach.figures import arm, passes

__all__ = ["arm", "passes"]
