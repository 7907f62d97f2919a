"""What the algorithms give back. The fields are promised, and the classes' names are not."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lesson_lib._support.grid import Cell
from lesson_lib.vector import Vec2


@dataclass(frozen=True)
class Path:
    """The cells from start to goal, both included, and the cost of walking them."""

    cells: tuple[Cell, ...]
    cost: float

    def __iter__(self) -> Iterator[Cell]:
        """Its cells, as lesson 06's exercise gives them."""
        return iter(self.cells)


@dataclass(frozen=True, slots=True)
class Score:
    """A cell as the search sees it: g is the cost so far, h the guess ahead, f its rank."""

    cell: Cell
    came_from: Cell | None
    g: float
    h: float
    f: float


@dataclass(frozen=True, slots=True)
class Step(Score):
    """A visit. `opened` are the neighbours it found a better way to; the goal's has the `path`."""

    opened: tuple[Score, ...]
    path: Path | None


@dataclass(frozen=True)
class Contact:
    """A way out for the second shape: `depth` along the unit vector `normal`."""

    normal: Vec2
    depth: float

    def __iter__(self) -> Iterator[Any]:
        """`normal, depth = way_out`, as in lesson 09's exercises."""
        return iter((self.normal, self.depth))


@dataclass(frozen=True)
class Hit:
    """The share of the move done at impact, and the unit normal of the obstacle's surface."""

    time: float
    normal: Vec2
