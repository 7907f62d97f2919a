"""Lesson 10's figures."""

from lesson_lib._lessons.dragon.figures import playground
from lesson_lib._lessons.dragon.pet import pet
from lesson_lib._lessons.dragon.progress import progress

__all__ = ["pet", "playground", "progress"]
