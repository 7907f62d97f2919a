"""Lesson 01: two rectangles, and their shadows on both axes."""

from lesson_lib._lessons.rect_rect.figures import shadows

__all__ = ["shadows"]
