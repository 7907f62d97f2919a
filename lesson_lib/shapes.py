"""The shapes that can collide. All are immutable, and refuse sizes that make no sense."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeVar, cast

from lesson_lib import _checks, outline
from lesson_lib._checks import Pair
from lesson_lib.vector import Vec2

__all__ = ["Circle", "Polygon", "Rect", "RotatedRect", "Segment"]


class Unpacks:
    """A dataclass that unpacks into its fields, as in `normal, depth = contact(a, b)`."""

    __slots__ = ()

    def __iter__(self: Any) -> Iterator[Any]:
        return (getattr(self, each.name) for each in fields(self))


def _check_fields(shape: object, **rules: Callable[[str, object], object]) -> None:
    for name, check in rules.items():
        object.__setattr__(shape, name, check(name, getattr(shape, name)))


def _step(dx: float | Pair, dy: float | None) -> Vec2:
    """A move is two numbers, or one pair."""
    return Vec2(*_checks.pair("the move", dx if dy is None else (dx, dy)))  # type: ignore[arg-type]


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

    def __iter__(self) -> Iterator[float]:
        """So `pygame.FRect(*rect)` works, as `Rect(*pygame_rect)` does."""
        return iter((self.x, self.y, self.width, self.height))

    def moved(self, dx: float | Pair, dy: float | None = None) -> "Rect":
        """A copy, further on by (dx, dy) or by a vector."""
        return Rect(*Vec2(self.x, self.y) + _step(dx, dy), self.width, self.height)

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

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.radius))

    def moved(self, dx: float | Pair, dy: float | None = None) -> "Circle":
        """A copy, further on by (dx, dy) or by a vector."""
        return Circle(*self.center + _step(dx, dy), self.radius)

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

    def moved(self, dx: float | Pair, dy: float | None = None) -> "RotatedRect":
        """A copy, further on by (dx, dy) or by a vector."""
        return RotatedRect(self.rect.moved(dx, dy), self.degrees)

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

    def __init__(self, points: Iterable[Pair]) -> None:
        if not isinstance(points, Iterable):
            raise TypeError(f"points must be a list of pairs (x, y), got {points!r}")
        checked = tuple(
            Vec2(*_checks.pair(f"points[{i}]", point)) for i, point in enumerate(points)
        )
        object.__setattr__(self, "points", checked)
        object.__setattr__(self, "corners", outline.convex_corners(checked))

    def moved(self, dx: float | Pair, dy: float | None = None) -> "Polygon":
        """A copy, further on by (dx, dy) or by a vector."""
        step = _step(dx, dy)
        return self._with_each(lambda point: point + step)

    def rotated(self, degrees: float, about: Pair | None = None) -> "Polygon":
        """A copy, turned clockwise on the screen about the average of its corners, or `about`."""
        pivot = sum(self.corners, Vec2(0, 0)) / len(self.corners) if about is None else about
        return self._with_each(lambda point: point.rotated(degrees, pivot))

    def _with_each(self, move: Callable[[Vec2], Vec2]) -> "Polygon":
        # Check only the corners: rounding can turn a point part-way along a side into a dent.
        copy = Polygon(map(move, self.corners))
        object.__setattr__(copy, "points", tuple(map(move, self.points)))
        return copy


@dataclass(frozen=True, init=False)
class Segment:
    """The straight line between two different points. It has no thickness."""

    start: Vec2
    end: Vec2

    def __init__(self, start: Pair, end: Pair) -> None:
        object.__setattr__(self, "start", Vec2(*_checks.pair("start", start)))
        object.__setattr__(self, "end", Vec2(*_checks.pair("end", end)))
        if self.start == self.end:
            raise ValueError(
                f"a segment's length must be greater than 0, but start and end are both "
                f"{tuple(self.start)}: use the point itself"
            )

    def moved(self, dx: float | Pair, dy: float | None = None) -> "Segment":
        """A copy, further on by (dx, dy) or by a vector."""
        step = _step(dx, dy)
        return Segment(self.start + step, self.end + step)

    @property
    def corners(self) -> tuple[Vec2, ...]:
        """Its two ends."""
        return self.start, self.end


# Treat every kind of shape alike. A point is a shape too.

Shape = Rect | Circle | RotatedRect | Polygon | Segment | Vec2


def as_shape(name: str, value: Shape | Pair) -> Shape:
    """A shape as it is, and any pair of numbers as a point."""
    if isinstance(value, Shape):
        return value
    try:
        return Vec2(*_checks.pair(name, value))
    except TypeError:
        kinds = "Rect, Circle, RotatedRect, Polygon, Segment or point (x, y)"
        raise TypeError(f"{name} must be a {kinds}, got {_checks.shown(value)}") from None


def corners_of(shape: Rect | RotatedRect | Polygon | Segment | Vec2) -> tuple[Vec2, ...]:
    """A point is a polygon with one corner."""
    return (shape,) if isinstance(shape, Vec2) else shape.corners


_S = TypeVar("_S", bound=Shape)


def shifted(shape: _S, step: Vec2) -> _S:
    """The same shape or point, `step` further on."""
    return cast(_S, step + shape if isinstance(shape, tuple) else shape.moved(step))
