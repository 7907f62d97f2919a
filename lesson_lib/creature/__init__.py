"""A creature made of the whole course: it steers, follows, is pushed out, and finds its way."""

from lesson_lib.creature._creature import Creature
from lesson_lib.creature._steering import steer
from lesson_lib.creature._world import World

__all__ = ["Creature", "World", "steer"]
