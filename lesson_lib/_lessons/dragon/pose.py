"""One moment of a run: all that is needed to draw it, now or later in a film."""

import functools
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_lib._checks import Joints, Point
from lesson_lib.creature.world import Touch
from lesson_lib.skin import body_outline, headings_of, toward

SPACING = 0.125  # tiles between the points of a drawn spine


class Pose(NamedTuple):
    joints: Sequence[Point]
    radii: Sequence[float]
    heading: float
    target: Point
    route: Sequence[Point] = ()
    touches: Sequence[Touch] = ()
    food: Sequence[Point] = ()
    beat: float = 0  # seconds on the move, which time the wings and the tongue
    effort: float = 0  # 1 on the move, fading to 0 at rest
    wings: Sequence[float] = (1, 1)  # how far the right and the left are unfolded, from 0 to 1
    bite: Point = (0, 0)  # where it last ate
    since_bite: float = math.inf
    camera: Point = (0, 0)  # the middle of the view, if the map scrolls


class Spine:
    """Evenly spaced points along the joints, with the body's heading and half width at each."""

    def __init__(self, pose: Pose) -> None:
        self.places = evenly(pose.joints, SPACING)
        if len(self.places) < 3:  # it is coiled on one spot
            self.places = np.linspace(
                pose.joints[0], toward(pose.joints[0], pose.heading, -0.25), 3
            )
        self.points: list[Point] = self.places.tolist()
        self.headings = headings_of(self.points)
        self.last = len(self.points) - 1
        along = SPACING * np.arange(len(self.points))
        neck = np.interp(along, [0.3, 0.6, 1.4, 1.8], [0.7, 0.72, 0.97, 1])
        tail = 0.1 + 0.9 * np.sin(np.minimum(along[::-1] / 4.6, 1) * np.pi / 2)
        self.radii = max(pose.radii[1:]) * neck * tail
        turns = (np.diff(self.headings) + 180) % 360 - 180
        self.folds: list[int] = np.flatnonzero(np.abs(turns) > 28).tolist()
        cuts = _cuts(turns)
        self.stretches = list(pairwise([0, *cuts, self.last]))[::-1]  # the tail's is first
        # A curve needs only every fourth point, except where stretches meet, and at a fold.
        near = [range(i - 2, i + 7, 2) for i in cuts] + [range(i - 2, i + 4) for i in self.folds]
        self._needed = sorted({*range(0, self.last, 4)}.union(*near))

    def at(self, distance: float) -> tuple[Point, float]:
        """The place and the heading, this far behind the head."""
        i = min(round(distance / SPACING), self.last)
        return self.points[i], self.headings[i]

    @functools.lru_cache(maxsize=1)  # noqa: B019  the shadow and the edge are often one outline
    def outline(self, start: int, stop: int, share: float, extra: float) -> list[Point]:
        """Round a stretch of the body, at a share of its width."""
        stop = min(stop, self.last)
        chosen = [i for i in self._needed if start <= i < stop] + [stop]
        widths = (2 * (self.radii[chosen] * share + extra)).tolist()
        points, headings = [self.points[i] for i in chosen], [self.headings[i] for i in chosen]
        return body_outline(points, widths, headings)


def _cuts(turns: NDArray[np.float64]) -> list[int]:
    """Where to cut a spine, so that no stretch turns far enough to cross itself."""
    if np.ptp(turns.cumsum()) < 150:
        return []
    laps = np.minimum(np.abs(turns).cumsum()[::4] // 150, 5)
    return [4 * int(i + 1) for i in np.flatnonzero(np.diff(laps))]


def evenly(line: ArrayLike, spacing: float) -> Joints:
    """Points along a line, `spacing` apart, and then its end."""
    points = np.array(line, float).view(complex).ravel()
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    wanted = np.append(np.arange(0, along[-1] - spacing / 2, spacing), along[-1])
    return np.interp(wanted, along, points).reshape(-1, 1).view(float)  # type: ignore[no-any-return]
