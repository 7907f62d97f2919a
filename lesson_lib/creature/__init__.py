"""A creature made of the whole course: it steers, follows, is pushed out, and finds its way."""

from lesson_lib.creature.creature import Creature
from lesson_lib.creature.rules import steer
from lesson_lib.creature.world import World

__all__ = ["Creature", "World", "steer"]
