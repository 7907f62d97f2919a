"""The shapes that can collide. All are immutable, and refuse sizes that make no sense."""

from collections.abc import Callable
from dataclasses import dataclass

from lesson_lib import _checks
from lesson_lib.vector import Vec2


def _check_fields(shape: object, **checks: Callable[[str, object], object]) -> None:
    for name, check in checks.items():
        object.__setattr__(shape, name, check(name, getattr(shape, name)))


@dataclass(frozen=True)
class Rect:
    """An upright rectangle. (x, y) is its top-left corner."""

    x: float
    y: float
    width: float
    height: float

    def __post_init__(self) -> None:
        _check_fields(self, x=_checks.number, y=_checks.number)
        _check_fields(self, width=_checks.size, height=_checks.size)

    @property
    def left(self) -> float:
        return self.x

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def corners(self) -> tuple[Vec2, ...]:
        """Clockwise on the screen, from the top left."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return Vec2(left, top), Vec2(right, top), Vec2(right, bottom), Vec2(left, bottom)


@dataclass(frozen=True)
class Circle:
    """A disc. (x, y) is its centre."""

    x: float
    y: float
    radius: float

    def __post_init__(self) -> None:
        _check_fields(self, x=_checks.number, y=_checks.number, radius=_checks.size)

    @property
    def center(self) -> Vec2:
        return Vec2(self.x, self.y)


@dataclass(frozen=True)
class RotatedRect:
    """`rect` turned about its centre. Positive degrees turn clockwise on the screen."""

    rect: Rect
    degrees: float

    def __post_init__(self) -> None:
        _checks.kind("rect", self.rect, Rect)
        _check_fields(self, degrees=_checks.number)

    @property
    def center(self) -> Vec2:
        return self.rect.center

    @property
    def corners(self) -> tuple[Vec2, ...]:
        """The corners of `rect`, in the same order, after the turn."""
        pivot = self.center
        return tuple(corner.rotated(self.degrees, about=pivot) for corner in self.rect.corners)
