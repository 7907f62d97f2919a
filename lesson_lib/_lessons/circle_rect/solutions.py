"""The plainest right answers to lesson 03's exercises."""

from lesson_lib import Circle, Rect, Vec2


def closest_point_on_rect(rect: Rect, point: Vec2) -> tuple[float, float]:
    # Clamp each coordinate on its own. A point inside stays where it is.
    x, y = point
    return max(rect.left, min(x, rect.right)), max(rect.top, min(y, rect.bottom))


def circle_rect_overlap(circle: Circle, rect: Rect) -> bool:
    x, y = closest_point_on_rect(rect, circle.center)
    dx, dy = circle.x - x, circle.y - y
    return dx * dx + dy * dy < circle.radius * circle.radius


def circle_inside_rect(circle: Circle, rect: Rect) -> bool:
    # The circle's leftmost, rightmost, highest and lowest points must all be inside.
    across = rect.left <= circle.x - circle.radius and circle.x + circle.radius <= rect.right
    down = rect.top <= circle.y - circle.radius and circle.y + circle.radius <= rect.bottom
    return across and down
