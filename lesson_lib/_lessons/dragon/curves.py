"""Curves for the artwork. A point is a complex number x + yj, so multiplying turns and scales."""

import numpy as np
from numpy.typing import NDArray

Curve = NDArray[np.complex128]
Numbers = NDArray[np.float64]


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
