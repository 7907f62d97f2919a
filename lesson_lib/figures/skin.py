"""Lesson 18: skin round a chain, and parts that are fixed to it."""

from lesson_lib._lessons.skin.figures import body, frame

__all__ = ["body", "frame"]
