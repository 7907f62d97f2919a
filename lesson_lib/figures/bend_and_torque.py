"""Lesson 08: a hard limit on each bend, and springs that resist bending."""

from lesson_lib._lessons.bend_and_torque.figures import hinge, race, seam, springs, wedges

__all__ = ["hinge", "race", "seam", "springs", "wedges"]
