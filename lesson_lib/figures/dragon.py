"""Lesson 10's figures."""

from lesson_lib._lessons.dragon.figures import pet, playground
from lesson_lib._lessons.dragon.progress import progress

__all__ = ["pet", "playground", "progress"]
