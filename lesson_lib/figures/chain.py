"""Lesson 07: chains that follow a leader."""

from lesson_lib._lessons.chain.figures import one_link, relay, rope_and_rod, snake, tractrix

__all__ = ["one_link", "relay", "rope_and_rod", "snake", "tractrix"]
