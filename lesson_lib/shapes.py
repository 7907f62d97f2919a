"""The shapes that can collide. All are immutable, and refuse sizes that make no sense."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar, cast

from lesson_lib import _checks, _outline
from lesson_lib.vector import Vec2, _as_vec, _Pair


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

    @cached_property
    def corners(self) -> tuple[Vec2, ...]:
        """The corners of `rect`, in the same order, after the turn."""
        pivot = self.center
        return tuple(corner.rotated(self.degrees, about=pivot) for corner in self.rect.corners)


@dataclass(frozen=True, init=False)
class Polygon:
    """A convex polygon. `points` go round its outline, either way, and are kept as given.

    `corners` are the points at which the outline really turns, clockwise on the screen.
    """

    points: tuple[Vec2, ...]
    corners: tuple[Vec2, ...] = field(init=False, repr=False, compare=False)

    def __init__(self, points: Iterable[_Pair]) -> None:
        if not isinstance(points, Iterable):
            raise TypeError(f"points must be a list of pairs (x, y), got {points!r}")
        checked = tuple(_as_vec(f"points[{i}]", point) for i, point in enumerate(points))
        object.__setattr__(self, "points", checked)
        object.__setattr__(self, "corners", _outline.convex_corners(checked))


@dataclass(frozen=True, init=False)
class Segment:
    """The straight line between two different points. It has no thickness."""

    start: Vec2
    end: Vec2

    def __init__(self, start: _Pair, end: _Pair) -> None:
        object.__setattr__(self, "start", _as_vec("start", start))
        object.__setattr__(self, "end", _as_vec("end", end))
        if self.start == self.end:
            raise ValueError(
                f"a segment's length must be greater than 0, but start and end are both "
                f"{tuple(self.start)}: use the point itself"
            )

    @property
    def corners(self) -> tuple[Vec2, ...]:
        """Its two ends."""
        return self.start, self.end


_Shape = Rect | Circle | RotatedRect | Polygon | Segment | Vec2


def _as_shape(name: str, value: _Shape | _Pair) -> _Shape:
    """A shape as it is, and any pair of numbers as a point."""
    if isinstance(value, _Shape):
        return value
    try:
        return _as_vec(name, value)
    except TypeError:
        kinds = "Rect, Circle, RotatedRect, Polygon, Segment or point (x, y)"
        raise TypeError(f"{name} must be a {kinds}, got {value!r}") from None


def _corners(shape: Rect | RotatedRect | Polygon | Segment | Vec2) -> tuple[Vec2, ...]:
    """A point is a polygon with one corner."""
    return (shape,) if isinstance(shape, Vec2) else shape.corners


_S = TypeVar("_S", bound=_Shape)


def _moved(shape: _S, step: Vec2) -> _S:
    """The same shape, `step` further on."""
    moved: _Shape
    if isinstance(shape, Circle):
        moved = Circle(shape.x + step.x, shape.y + step.y, shape.radius)
    elif isinstance(shape, Rect):
        moved = Rect(shape.x + step.x, shape.y + step.y, shape.width, shape.height)
    elif isinstance(shape, RotatedRect):
        moved = RotatedRect(_moved(shape.rect, step), shape.degrees)
    elif isinstance(shape, Polygon):
        moved = Polygon(point + step for point in shape.corners)
    elif isinstance(shape, Segment):
        moved = Segment(shape.start + step, shape.end + step)
    else:
        moved = step + cast(Vec2, shape)
    return cast(_S, moved)
