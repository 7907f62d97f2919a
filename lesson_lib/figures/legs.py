"""Lesson 19: knees, and feet that step."""

from lesson_lib._lessons.legs.figures import knees, walker

__all__ = ["knees", "walker"]
