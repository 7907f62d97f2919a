"""Lesson 04: the world and the rectangle's own frame, side by side under one angle."""

from lesson_lib._lessons.circle_rotated_rect.figures import two_frames

__all__ = ["two_frames"]
