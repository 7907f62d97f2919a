"""A search recorded as it runs, so that a figure can show it at any step."""

from array import array
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lesson_lib._support.results import Path, Score, Step

_IN_FULL = 1000  # steps that are kept whole: all of them, on a map with room for numbers


class Replay:
    """Beyond its first steps it keeps a few numbers for each cell reached, and no pictures."""

    def __init__(self, steps: Iterator[Step], first: Score) -> None:
        self.path: Path | None = None
        self.finished = False
        self._steps, self._first = steps, first
        self._early: list[Step] = []
        self._visits = array("i")  # x, y, x, y, ...
        self._openings = array("i", first.cell)
        self._openings_by = array("i", [2])  # how long `_openings` was after each step

    def __len__(self) -> int:
        return len(self._visits) // 2

    def advance(self, count: int) -> None:
        """Run the search for `count` more steps, or to its end."""
        wanted = len(self) + count
        for step in islice(self._steps, count):
            self._visits.extend(step.cell)
            for score in step.opened:
                self._openings.extend(score.cell)
            self._openings_by.append(len(self._openings))
            self.path = step.path
            if len(self._early) < _IN_FULL:
                self._early.append(step)
        self.finished = len(self) < wanted or self.path is not None
        if self.finished:
            self._steps = iter(())  # lets go of the search's own tables

    def is_over_at(self, step: int) -> bool:
        return self.finished and step >= len(self)

    def visited(self, step: int) -> NDArray[np.intc]:
        """The cells visited in the first `step` steps, in order."""
        return np.array(self._visits[: 2 * step]).reshape(-1, 2)

    def reached(self, step: int) -> NDArray[np.intc]:
        """The visited cells and the frontier together, some of them more than once."""
        return np.array(self._openings[: self._openings_by[min(step, len(self))]]).reshape(-1, 2)

    def visit(self, step: int) -> Step | None:
        """What happened in a step, counting from 1, if it is early enough to be kept whole."""
        step = min(step, len(self))
        return self._early[step - 1] if 0 < step <= len(self._early) else None

    def scores(self, step: int) -> list[Score]:
        """The latest g, h and f of each cell reached, in the order they were first reached."""
        scores = [self._first, *(score for each in self._early[:step] for score in each.opened)]
        return list({score.cell: score for score in scores}.values())
