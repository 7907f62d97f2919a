"""Map where on the screen a function is wrong, with as few calls as will do."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lesson_lib._support.watchdog import work_clock
from lesson_lib.exercises._placing import Box

_COLUMNS, _ROWS = 49, 29  # the first, coarse look
_HALVINGS = 3
_OFF_LATTICE = 0.0137  # of a coarse cell: keeps the samples away from exact touching
_SECONDS = 1.5


class GiveUp(Exception):
    """Raised by `kind_at` to end the survey with what is known so far."""


def survey(kind_at: Callable[[float, float], int], view: Box) -> NDArray[np.int8]:
    """`kind_at` on a fine grid over `view`, as [row, column]. Only borders get a close look."""
    left, top, right, bottom = view
    work_ends = work_clock() + _SECONDS
    kinds = np.zeros((_ROWS, _COLUMNS), np.int8)
    unknown = np.ones_like(kinds, bool)
    for halving in range(_HALVINGS + 1):
        if halving:
            kinds, unknown = _doubled(kinds)
        xs = np.linspace(left, right, kinds.shape[1]) + _OFF_LATTICE * (right - left) / _COLUMNS
        ys = np.linspace(top, bottom, kinds.shape[0]) + _OFF_LATTICE * (bottom - top) / _ROWS / 3
        for row, column in np.argwhere(unknown).tolist():
            if work_clock() > work_ends:
                return kinds
            try:
                kinds[row, column] = kind_at(float(xs[column]), float(ys[row]))
            except GiveUp:
                return kinds
    return kinds


def _doubled(kinds: NDArray[np.int8]) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Twice as fine, and which new samples lie between old ones that disagree."""
    big = kinds.repeat(2, axis=0).repeat(2, axis=1)
    fine = big[:-1, :-1].copy()
    return fine, (fine != big[1:, :-1]) | (fine != big[:-1, 1:]) | (fine != big[1:, 1:])
