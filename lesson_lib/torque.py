"""A chain with a torsion spring and a damper in every hinge, and a mass on every link."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_lib import _checks
from lesson_lib._checks import Joints
from lesson_lib._joints import as_joints
from lesson_lib.chain import within

__all__ = ["SpringChain"]

_Array = NDArray[np.float64]
_Leader = Iterable[float] | Callable[[float], Iterable[float]]

SPRING_STEP = 1 / 240  # seconds
_LONGEST_STRIDE = 0.5  # of an average link: the furthest the head moves in one step
_MOST_JOINTS = 1000  # each step solves one equation a link, at a cost that grows as their cube


class SpringChain:
    """Rods that would rather be straight. The chain starts at rest; `joints[0]` is the head.

    Each hinge feels `torque = -stiffness * bend - damping * (the bend's rate of change)`.
    Each link ends in a mass, such that an average link has inertia 1 about its hinge. `drag`
    is the ground's friction on those masses. The head swivels freely, unless a `heading` is
    given: then it is a hinge too, whose spring rests when the first link points that way.
    `stiffness`, `damping` and `drag` may be changed between calls of `advance`.
    It takes up to 1,000 joints, and keeps up with a game at up to about 150.
    """

    def __init__(
        self,
        joints: ArrayLike,
        *,
        stiffness: float,
        damping: float,
        drag: float = 0,
        heading: float | None = None,
    ) -> None:
        self.stiffness, self.damping, self.drag = stiffness, damping, drag
        self._check_settings()
        points = _checks.linked(joints)
        if len(points) > _MOST_JOINTS:
            raise ValueError(
                f"a SpringChain takes at most {_MOST_JOINTS} joints, got {len(points)}: "
                "for a longer chain, use follow with max_bend"
            )
        dx, dy = np.diff(points, axis=0).T
        self._head = points[0]
        self._unit = float(np.hypot(dx, dy).mean())  # lengths are counted in average links
        self._lengths = np.hypot(dx, dy) / self._unit
        # The state is one angle a link, not one position a joint, so no link can stretch.
        self._angles = np.arctan2(dy, dx)
        self._spins: _Array = np.zeros(len(dx))  # how fast each angle changes
        self._velocities = np.zeros((2, len(dx)))  # every mass's x, and every mass's y
        # Row i of `_hinges` subtracts the angle of the link ahead from that of link i.
        self._hinges = np.eye(len(dx)) - np.eye(len(dx), k=-1)
        self._rest = np.zeros(len(dx))  # the bend at which each spring rests
        if heading is None:
            self._hinges[0] = 0
        else:
            self._rest[0] = math.radians(_checks.number("heading", heading))
        self._coupling = self._hinges.T @ self._hinges  # how one link's angle twists another
        behind = np.arange(len(dx), 0, -1)  # link j moves mass j and all behind it
        self._shared = np.minimum.outer(behind, behind).astype(float)  # masses that two links move
        self._clock, self._steps, self._was_still = 0.0, 0, True

    @property
    def joints(self) -> Joints:
        """Where the joints are now, as a new (n, 2) array."""
        links = self._lengths * np.array([np.cos(self._angles), np.sin(self._angles)])
        return as_joints(np.vstack([self._head, self._head + self._unit * links.T.cumsum(axis=0)]))

    @property
    def torques(self) -> _Array:
        """Each hinge's torque on the link behind it, for bends in degrees. Plus is clockwise."""
        bend, rate = np.degrees(self._bends()), np.degrees(self._hinges @ self._spins)
        return np.asarray(-self.stiffness * bend - self.damping * rate)

    @property
    def energy(self) -> float:
        """The energy of the moving masses plus that of the bent springs."""
        bends = self._bends()
        return float((self._velocities**2).sum() + self.stiffness * bends @ bends) / 2

    def advance(self, seconds: float, leader: _Leader | None = None) -> None:
        """Let time pass, in steps of 1/240 s. Time left over is kept for the next call.

        The head goes for `leader`, at up to 120 average links a second. That is a point, or a
        function from the seconds since the start to a point. Without one the head stays put.
        """
        self._check_settings()
        self._clock += _checks.not_negative("seconds", seconds)
        while self._steps + 1 <= self._clock / SPRING_STEP + 1e-6:  # 1e-6 forgives rounding
            now = (self._steps + 1) * SPRING_STEP
            goal = leader(now) if callable(leader) else self._head if leader is None else leader
            self._step(self._move_head(goal))
            self._steps += 1

    def _move_head(self, leader: Iterable[float]) -> _Array:
        """Take one stride, and return the velocity that this alone would give each mass."""
        start = self._head
        self._head = within(start, _checks.point("leader", leader), _LONGEST_STRIDE * self._unit)
        return np.subtract(self._head, start)[:, None] / self._unit / SPRING_STEP

    def _step(self, carried: _Array) -> None:
        """Newton's law, with every force taken half-way through the step.

        Forces taken at the start would overshoot, and a stiff chain would explode. Half-way
        values are not known yet, so the step solves for them. It can never create energy.
        """
        h = SPRING_STEP
        levers = self._levers(self._angles + self._spins * h / 2)
        resistance = self._inertia(levers, 2 / h + self.drag)
        resistance += (self.stiffness * h + self.damping) / 2 * self._coupling
        torques = _turning(levers, 2 / h * (self._velocities - carried) - self.drag * carried)
        torques -= self.stiffness * (self._bends() @ self._hinges)
        halfway: _Array = np.asarray(np.linalg.solve(resistance, torques), float)
        self._angles = self._angles + halfway * h
        self._settle(2 * (carried + _moving(levers, halfway)) - self._velocities, carried)

    def _settle(self, velocities: _Array, carried: _Array) -> None:
        """Keep the part of the velocities that turns links, and drop what would stretch them.

        Half of the damping acts here, where it stills a jolted hinge at once. With no damping
        and a still head, what is dropped is only the step's error, so its energy is put back.
        """
        levers, own = self._levers(self._angles), velocities - carried
        resistance = self._inertia(levers, 1) + SPRING_STEP * self.damping / 2 * self._coupling
        spins = np.asarray(np.linalg.solve(resistance, _turning(levers, own)), float)
        kept, is_still = _moving(levers, spins), math.hypot(*carried.flat) < 1e-6
        if is_still and self._was_still and not self.damping:
            gain = math.sqrt(np.vdot(own, own) / (np.vdot(kept, kept) or 1))
            spins, kept = gain * spins, gain * kept
        self._spins, self._velocities, self._was_still = spins, carried + kept, is_still

    def _levers(self, angles: _Array) -> _Array:
        """The velocity that a spin of 1 gives each link's far end: a row of x, and one of y."""
        return np.asarray(self._lengths * np.array([-np.sin(angles), np.cos(angles)]))

    def _inertia(self, levers: _Array, mass: float) -> _Array:
        """How much a spin of link i resists one of link j, through the masses that both move."""
        return np.asarray((mass * levers.T) @ levers * self._shared)

    def _bends(self) -> _Array:
        """Each hinge's bend in radians, the short way round."""
        turns = self._hinges @ self._angles - self._rest
        return np.asarray((turns + math.pi) % math.tau - math.pi)

    def _check_settings(self) -> None:
        for name in ("stiffness", "damping", "drag"):
            _checks.not_negative(name, getattr(self, name))


def _moving(levers: _Array, spins: _Array) -> _Array:
    """Each mass's velocity: what every link ahead of it adds."""
    return np.asarray((levers * spins).cumsum(axis=1))


def _turning(levers: _Array, forces: _Array) -> _Array:
    """Each link's torque, from the forces on every mass behind it."""
    return np.asarray((levers * forces[:, ::-1].cumsum(axis=1)[:, ::-1]).sum(axis=0))
