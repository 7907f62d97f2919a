"""The plainest right answers to lesson 04's exercises."""

from math import cos, radians, sin

from lesson_lib import Circle, RotatedRect, Vec2, circle_rect_overlap


def circle_rotated_rect_overlap(circle: Circle, rotated: RotatedRect) -> bool:
    # Turn the circle back about the pivot, and the rectangle is upright again.
    pivot, back = rotated.center, radians(-rotated.degrees)
    dx, dy = circle.x - pivot.x, circle.y - pivot.y
    x = pivot.x + dx * cos(back) - dy * sin(back)
    y = pivot.y + dx * sin(back) + dy * cos(back)
    return circle_rect_overlap(Circle(x, y, circle.radius), rotated.rect)


def point_in_rotated_rect(point: Vec2, rotated: RotatedRect) -> bool:
    # Turn the point back about the centre, and the rectangle is upright again.
    x, y = point.rotated(-rotated.degrees, about=rotated.center)
    rect = rotated.rect
    return rect.left < x < rect.right and rect.top < y < rect.bottom
