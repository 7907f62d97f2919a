"""The four yes/no tests of lessons 01 to 04. Touching is never overlapping."""

from lesson_lib import _checks
from lesson_lib.shapes import Circle, Rect, RotatedRect

__all__ = ["circle_rect_overlap", "circle_rotated_rect_overlap", "circles_overlap", "rects_overlap"]


@_checks.takes(Rect, Rect)
def rects_overlap(a: Rect, b: Rect) -> bool:
    """Two rectangles overlap when their shadows overlap on both axes."""
    across = a.left < b.right and b.left < a.right
    down = a.top < b.bottom and b.top < a.bottom
    return across and down


@_checks.takes(Circle, Circle)
def circles_overlap(a: Circle, b: Circle) -> bool:
    """Two circles overlap when their centres are nearer than the radii together."""
    dx, dy = b.x - a.x, b.y - a.y
    reach = a.radius + b.radius
    return dx * dx + dy * dy < reach * reach


@_checks.takes(Circle, Rect)
def circle_rect_overlap(circle: Circle, rect: Rect) -> bool:
    """A circle hits a rectangle when it covers the rectangle's closest point."""
    dx = circle.x - clamp(circle.x, rect.left, rect.right)
    dy = circle.y - clamp(circle.y, rect.top, rect.bottom)
    return dx * dx + dy * dy < circle.radius * circle.radius


@_checks.takes(Circle, RotatedRect)
def circle_rotated_rect_overlap(circle: Circle, rotated: RotatedRect) -> bool:
    """Turn the circle back by the rectangle's angle, then use the upright test."""
    x, y = circle.center.rotated(-rotated.degrees, about=rotated.center)
    return circle_rect_overlap(Circle(x, y, circle.radius), rotated.rect)


def clamp(value: float, low: float, high: float) -> float:
    """The number from low to high that is nearest to value."""
    return max(low, min(value, high))
