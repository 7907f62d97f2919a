"""Lesson 06: one search step by step, four searches side by side, and a playground."""

from lesson_lib._lessons.a_star.figures import playground, race, steps

__all__ = ["playground", "race", "steps"]
