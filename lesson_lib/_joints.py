"""The array of joints that chains return, which a student may also treat as a list of points."""

from typing import Any

import numpy as np

from lesson_lib._checks import Joints
from lesson_lib.vector import Vec2

_INSTEAD = {
    "append": "joints += [joints[-1]]",
    "extend": "joints += [joints[-1]] * 3",
    "insert": "joints = [head] + joints",
    "pop": "joints = joints[:-1]",
}


def as_joints(points: Any) -> Joints:
    return np.array(points).view(JointArray)


class JointArray(np.ndarray[Any, Any]):
    """`+` with a list of points makes a longer chain, and a joint has a Vec2's names, such as x."""

    __slots__ = ()

    def _grows_by(self, other: Any) -> bool:
        """One pair moves the whole chain, and a different pair for each joint moves each."""
        if not (isinstance(other, list | tuple) and self.shape[1:] == (2,)):
            return False
        are_points = all(np.shape(each) == (2,) for each in other)
        return are_points and (len(other) != len(self) or bool(np.equal(other, other[:1]).all()))

    def __add__(self, other: Any) -> Any:
        return as_joints([*self, *other]) if self._grows_by(other) else super().__add__(other)

    def __radd__(self, other: Any) -> Any:
        return as_joints([*other, *self]) if self._grows_by(other) else super().__radd__(other)

    def __iadd__(self, other: Any) -> Any:
        return self + other if self._grows_by(other) else super().__iadd__(other)

    def __getattr__(self, name: str) -> Any:
        if self.shape == (2,) and name[0] != "_" and name in vars(Vec2):
            return getattr(Vec2(*self.tolist()), name)
        if name in _INSTEAD:
            raise AttributeError(f"an array of joints has no {name}, so write: {_INSTEAD[name]}")
        return super().__getattribute__(name)

    def __array_wrap__(self, array: Any, *_: Any) -> Any:
        """A sum or a maximum is a plain number, as it is for any array."""
        return array.view(JointArray) if array.ndim else array[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))
