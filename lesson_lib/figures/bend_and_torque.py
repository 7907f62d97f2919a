"""Lesson 08: a hard limit on each bend, and springs that resist bending."""

from lesson_lib._lessons.bend_and_torque.figures import seam, wedges
from lesson_lib._lessons.bend_and_torque.springs import hinge, race, springs

__all__ = ["hinge", "race", "seam", "springs", "wedges"]
