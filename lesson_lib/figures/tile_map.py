"""Lesson 05: a player on a tile map, objects that share cells, and from pixels to cells."""

from lesson_lib._lessons.tile_map.figures import objects, pixels, walk

__all__ = ["objects", "pixels", "walk"]
