"""Lesson 10: a dragon to play with."""

from lesson_lib._lessons.dragon.figures import playground

__all__ = ["playground"]
