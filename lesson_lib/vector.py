"""Points and arrows on the screen: x runs right, y runs down, angles are degrees."""

from __future__ import annotations

import math

from lesson_lib import _checks
from lesson_lib._checks import Pair

__all__ = ["Vec2"]


class Vec2(tuple[float, float]):
    """An immutable pair (x, y) with vector arithmetic. It equals the plain tuple."""

    __slots__ = ()

    def __new__(cls, x: float, y: float) -> Vec2:
        if type(x) is type(y) is float and math.isfinite(x + y):  # most are, and games make many
            return tuple.__new__(cls, (x, y))
        return tuple.__new__(cls, (_checks.number("x", x), _checks.number("y", y)))

    def __getnewargs__(self) -> tuple[float, float]:
        return self.x, self.y

    def __repr__(self) -> str:
        return f"Vec2({self.x}, {self.y})"

    @property
    def x(self) -> float:
        return self[0]

    @property
    def y(self) -> float:
        return self[1]

    def __add__(self, other: Pair) -> Vec2:  # type: ignore[override]
        x, y = _as_vec("the other vector", other)
        return Vec2(self.x + x, self.y + y)

    __radd__ = __add__

    def __sub__(self, other: Pair) -> Vec2:
        x, y = _as_vec("the other vector", other)
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Pair) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        factor = _checks.number("a vector's factor", factor)
        return Vec2(self.x * factor, self.y * factor)

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(0 - self.x, 0 - self.y)  # 0 - 0.0 is 0.0, where -0.0 would print its sign

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def heading(self) -> float:
        """Degrees from +x toward +y, from -180 to 180. The zero vector heads 0."""
        return math.degrees(math.atan2(self.y, self.x)) if any(self) else 0.0

    def unit(self) -> Vec2:
        """The same direction with length 1. The zero vector has none, and gives (1, 0)."""
        return self / self.length if any(self) else Vec2(1, 0)

    def dot(self, other: Pair) -> float:
        x, y = _as_vec("the other vector", other)
        return self.x * x + self.y * y

    def rotated(self, degrees: float, about: Pair = (0, 0)) -> Vec2:
        """Turned about a pivot, +x toward +y: clockwise on the screen."""
        pivot = _as_vec("about", about)
        cos, sin = _cos_sin(degrees)
        dx, dy = self - pivot
        return pivot + Vec2(dx * cos - dy * sin, dx * sin + dy * cos)


def _cos_sin(degrees: float) -> tuple[float, float]:
    """Exact at quarter turns, where `math.cos` would give 6e-17 for 0."""
    quarters, rest = divmod(_checks.number("degrees", degrees), 90)
    if rest == 0:
        return [(1, 0), (0, 1), (-1, 0), (0, -1)][int(quarters) % 4]
    radians = math.radians(degrees % 360)
    return math.cos(radians), math.sin(radians)


def _as_vec(name: str, pair: Pair) -> Vec2:
    return pair if isinstance(pair, Vec2) else Vec2(*_checks.pair(name, pair))
