"""Answers made by editing the plain solution's text, as a student's slip would."""

import math

import numpy as np

from lesson_lib.exercises.solutions import solution_source

# An arm with its own pass of rods, in place of the library's. Fill in the direction of `way`.
OWN_RODS = """from lesson_lib import follow => def follow(joints, leader, lengths, rigid):
    new = [complex(*leader)]
    for joint, length in zip(joints[1:], lengths):
        way = complex(*joint) - new[-1]
        new.append(new[-1] + (%s) * length)
    return [(z.real, z.imag) for z in new]"""


def edited(name, *changes):
    """The plain answer with some of its text changed. Each change is "old => new"."""
    source, namespace = solution_source(name), {"np": np, "math": math}
    for old, new in (change.split(" => ") for change in changes):
        assert old in source, (name, old)
        source = source.replace(old, new)
    exec(source, namespace)
    return namespace[name]
