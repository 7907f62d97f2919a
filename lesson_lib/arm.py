"""Pin one end of a chain and it is an arm. Follow the leader from both ends, and it reaches.

That is FABRIK. Its passes are in `_support/fabrik.py`, from where lesson 14 draws each one.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lesson_lib._support import chain_checks
from lesson_lib._support.fabrik import assembled, each_pass
from lesson_lib._support.links import Joints


def reach(joints: ArrayLike, target: Iterable[float], lengths: ArrayLike) -> Joints:
    """A new pose with `joints[0]` pinned and the tip, `joints[-1]`, at the target.

    The tip ends within a thousandth of the arm's length of any target it can reach. Otherwise
    it gets as close as it can. Asked again for the same target, the arm does not move.
    """
    arm, links = chain_checks.chain(joints, lengths)
    *_, last = each_pass(assembled(arm, links), chain_checks.point("target", target), links)
    return np.array(last)
