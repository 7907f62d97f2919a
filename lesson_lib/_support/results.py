"""What the algorithms give back. The fields are promised, and the classes' names are not."""

from dataclasses import dataclass

from lesson_lib._support.grid import Cell
from lesson_lib.vector import Vec2


@dataclass(frozen=True)
class Path:
    """The cells from start to goal, both included, and the cost of walking them."""

    cells: tuple[Cell, ...]
    cost: float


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


@dataclass(frozen=True)
class Hit:
    """The share of the move done at impact, and the unit normal of the obstacle's surface."""

    time: float
    normal: Vec2
