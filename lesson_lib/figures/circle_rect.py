"""Lesson 03: the closest point, the nine regions, and the outline of all centres that hit."""

from lesson_lib._lessons.circle_rect.figures import nine_regions

__all__ = ["nine_regions"]
