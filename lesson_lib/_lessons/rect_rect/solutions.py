"""The plainest right answers to lesson 01's exercises."""

from lesson_lib import Rect


def rects_overlap(a: Rect, b: Rect) -> bool:
    across = a.left < b.right and b.left < a.right
    down = a.top < b.bottom and b.top < a.bottom
    return across and down


def rect_inside(inner: Rect, outer: Rect) -> bool:
    # On each axis, the inner shadow must lie within the outer one.
    across = outer.left <= inner.left and inner.right <= outer.right
    down = outer.top <= inner.top and inner.bottom <= outer.bottom
    return across and down
