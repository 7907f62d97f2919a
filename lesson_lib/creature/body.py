"""A chain of circles that follows its head, and is never inside anything solid."""

import math

from lesson_lib._checks import Point
from lesson_lib.chain import heading_to, within, wrap
from lesson_lib.creature.rules import LIBRARY
from lesson_lib.creature.world import Touch, World
from lesson_lib.skin import toward

LINK = 0.25  # tiles, like every length here
MAX_BEND = 24  # degrees at each joint; only a wall can force more
HEAD_RADIUS = 0.33  # the widest circle, so the rest fit wherever the head has been
_BELLY_RADIUS, _TAIL_RADIUS = 0.3, 0.15
_TAIL_JOINTS = 14
# Two clear circles less than a diameter apart have nothing solid between their centres.
# So a joint that moves no more than this in one step cannot cross a wall.
_MAX_MOVE = 0.28
_MAX_LINK = 1.1 * LINK  # a push may stretch a link a little


class Body:
    """`joints` and their `radii`, head first. `touches` are the pushes of the last move."""

    def __init__(self, world: World, joints: list[Point]) -> None:
        self.world, self.joints, self.rules = world, joints, LIBRARY
        from_tail = range(len(joints) - 2, -1, -1)
        self.radii = [HEAD_RADIUS] + [_radius(count) for count in from_tail]
        self.touches: list[Touch] = []
        for i, (joint, radius) in enumerate(zip(joints, self.radii, strict=True)):
            if not world._is_free(joint, radius):
                raise ValueError(
                    f"joints[{i}] must be at least {radius:.2f} from every wall and obstacle, "
                    f"and on the map, got {joint}"
                )
            if i and not math.dist(joints[i - 1], joint) <= LINK + 1e-9:
                raise ValueError(f"joints[{i}] must be within {LINK} of the joint before it")

    def move_head(self, place: Point) -> bool:
        """Move the head, and let the rest follow. True when something pushed the head."""
        self.joints[0], self.touches = self._try_move(0, place)
        bumped = bool(self.touches)
        for i in range(1, len(self.joints)):
            self.joints[i], touches = self._follow(i)
            self.touches += touches
        return bumped

    def _follow(self, i: int) -> tuple[Point, list[Touch]]:
        """Joint i follows the two ahead. If a wall holds it back, the bend limit gives way."""
        pulled = self.rules.follow(self.joints[i - 1], self.joints[i], LINK)
        for max_bend in MAX_BEND, 2 * MAX_BEND, 180:
            place, touches = self._try_move(i, self._unbent(i, pulled, max_bend))
            if math.dist(place, self.joints[i - 1]) <= _MAX_LINK:
                break
        return place, touches

    def _unbent(self, i: int, place: Point, max_bend: float) -> Point:
        """Swing joint i round the one ahead, until the bend there is within the limit."""
        ahead = self.joints[i - 1]
        if i < 2 or self.joints[i - 2] == ahead:  # a link of no length has no heading
            return place
        wanted = heading_to(ahead, place)
        allowed = self.rules.limit_heading(heading_to(self.joints[i - 2], ahead), wanted, max_bend)
        if abs(wrap(allowed - wanted)) < 1e-9:
            return place
        return toward(ahead, allowed, math.dist(ahead, place))

    def _try_move(self, i: int, place: Point) -> tuple[Point, list[Touch]]:
        """Go a short way toward `place`, and get pushed out. A wedged joint stays where it was."""
        old = self.joints[i]
        for most in LINK, 0.8 * LINK, LINK / 2:
            near = within(old, place, most)
            new, touches = self.world._push_out(near, self.radii[i], self.rules)
            if new and math.dist(old, new) <= _MAX_MOVE:
                return new, touches
        return old, touches

    def grow(self) -> None:
        """Double the joint where the tail begins. Its link starts slack, and pays out."""
        i = max(len(self.joints) - _TAIL_JOINTS, 1)
        self.joints.insert(i, self.joints[i])
        self.radii.insert(i, self.radii[i])


def _radius(from_tail: int) -> float:
    return _TAIL_RADIUS + (_BELLY_RADIUS - _TAIL_RADIUS) * min(from_tail / (_TAIL_JOINTS - 1), 1)
