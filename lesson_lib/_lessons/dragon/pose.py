"""One moment of a run: all that is needed to draw it, now or later in a film."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lesson_lib.creature.world import Touch

SPACING = 0.125  # tiles between the points of a drawn spine
Curve = NDArray[np.complex128]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Pose:
    joints: Curve
    radii: Numbers
    heading: float
    target: complex
    route: Curve
    touches: tuple[Touch, ...]
    food: Curve
    beat: float  # seconds on the move, which time the wings and the tongue
    effort: float  # 1 on the move, fading to 0 at rest
    wings: tuple[float, float]  # how far each is unfolded, from 0 to 1
    bite: complex  # where it last ate
    since_bite: float
    camera: complex  # the middle of the view


def _backward(points: Curve) -> Curve:
    """At each point, the arrow from the next one to the one before."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    return padded[:-2] - padded[2:]


class Spine:
    """A smooth line through the joints, with its direction and the body's half width."""

    def __init__(self, pose: Pose) -> None:
        facing = np.exp(1j * np.radians(pose.heading))
        # A last point just behind the tail gives even a creature coiled on one spot a direction.
        line = np.append(pose.joints, pose.joints[-1] - 0.01 * facing)
        self.points, self.along = evenly(smooth(line), SPACING)
        if len(self.points) < 3:
            self.along = np.linspace(0, 2 * SPACING, 3)
            self.points = pose.joints[0] - self.along * facing
        self.forward = np.exp(1j * np.angle(_backward(self.points)))
        left = self.along[-1] - self.along
        neck = np.interp(self.along, [0.3, 0.6, 1.4, 1.8], [0.7, 0.72, 0.97, 1])
        tail = 0.1 + 0.9 * np.sin(np.minimum(left / 4.6, 1) * np.pi / 2)
        self.width = pose.radii[1:].max() * neck * tail

    def index(self, distance: float) -> int:
        return min(round(distance / SPACING), len(self.points) - 1)

    def at(self, distance: float, shape: Curve) -> Curve:
        """A shape drawn facing +x, carried to a place on the spine."""
        i = self.index(distance)
        return self.points[i] + self.forward[i] * shape  # type: ignore[no-any-return]

    def ribbon(self, part: slice, share: float, extra: float = 0) -> Curve:
        """The outline of a stretch of the body, at a share of its width."""
        side = 1j * self.forward[part] * (self.width[part] * share + extra)
        return np.concatenate([self.points[part] + side, (self.points[part] - side)[::-1]])

    def stamps(self, part: slice, every: int, shape: Curve, *, first: int = 0) -> Curve:
        """Shapes in units of the half width, repeated along a stretch, the hindmost first."""
        i = np.arange(first, len(self.points) - 1, every)[::-1]
        i = i[(i >= part.start) & (i < part.stop), None, None]
        placed = self.points[i] + self.forward[i] * self.width[i] * np.atleast_2d(shape)
        return placed.reshape(-1, shape.shape[-1])  # type: ignore[no-any-return]

    def turns(self) -> Numbers:
        """Radians turned between each point and the next."""
        turned: Numbers = np.angle(self.forward[1:] / self.forward[:-1])
        return np.abs(turned)

    def stretches(self) -> list[slice]:
        """Cut, tail first, so that no stretch turns far enough to cross itself."""
        laps = np.minimum(self.turns().cumsum() // 2.6, 5)
        cuts = [0, *(np.flatnonzero(np.diff(laps)) + 1).tolist(), len(self.points)]
        return [slice(start, stop + 1) for start, stop in pairwise(cuts)][::-1]


# Curves for the artwork. A point is a complex number x + yj, so multiplying turns and scales.


def smooth(points: Curve, times: int = 2) -> Curve:
    """Cut every corner of an open line, again and again. Its ends stay put."""
    for _ in range(times):
        cut = np.empty(2 * len(points), complex)
        cut[0], cut[-1] = points[0], points[-1]
        quarter = (points[1:] - points[:-1]) / 4
        cut[1:-1:2], cut[2:-1:2] = points[:-1] + quarter, points[1:] - quarter
        points = cut
    return points


def rounded(*points: complex, times: int = 2) -> Curve:
    """A closed outline with its corners cut. Give a point twice to keep it sharp."""
    ring = np.array(points, complex)
    for _ in range(times):
        quarter = (np.roll(ring, -1) - ring) / 4
        ring = np.column_stack([ring + quarter, ring + 3 * quarter]).ravel()
    return ring[ring != np.roll(ring, 1)]  # type: ignore[no-any-return]


def mirrored(*half: complex) -> tuple[complex, ...]:
    """One side of an outline, and then its reflection in the x axis."""
    return (*half, *(point.conjugate() for point in reversed(half)))


def pair(shape: Curve) -> Curve:
    """A shape, or a stack of them, with its reflection in the x axis."""
    return np.vstack([shape, shape.conj()])


def oval(center: complex, across: float, down: float, points: int = 14) -> Curve:
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return center + across * np.cos(angles) + 1j * down * np.sin(angles)


def evenly(line: Curve, spacing: float) -> tuple[Curve, Numbers]:
    """Points along a line, `spacing` apart and then its end, and how far each is."""
    along = np.concatenate([[0], np.abs(line[1:] - line[:-1]).cumsum()])
    wanted = np.append(np.arange(0, along[-1] - 1e-6, spacing), along[-1])
    return np.interp(wanted, along, line), wanted
