"""Lesson 17. These were written with the solutions in sight, but share no code with them."""

import itertools
import math

from tests.exercises.outside import right, wrong


@right("leave_time")
def by_the_remainder(place, step):
    if not step:
        return float("inf")
    return (1 - place % 1 if step > 0 else place % 1) / abs(step)


@right("leave_time")
def by_the_later_line(place, step):
    return max((place // 1 + side - place) / step for side in (0, 1)) if step else math.inf


@right("leave_time")
def by_catching_the_error(place, step):
    try:
        return (place // 1 + (step > 0) - place) / step
    except ZeroDivisionError:
        return math.inf


@wrong("leave_time", "always the line on the right")
def only_rightward(place, step):
    """Measures to the right line whichever way it moves."""
    return (1 - place % 1) / step if step else math.inf


@wrong("leave_time", "a start on a grid line")
def by_ceil(place, step):
    """Rounds up, which leaves a whole number where it is."""
    return ((math.ceil(place) if step > 0 else place // 1) - place) / step if step else math.inf


@wrong("leave_time", "rounding toward zero")
def by_int(place, step):
    """Uses int for floor."""
    return (int(place) + (step > 0) - place) / step if step else math.inf


@wrong("leave_time", "dividing by a motion of zero")
def always_divides(place, step):
    """Has no case for a point that stands still."""
    return (place // 1 + (step > 0) - place) / step


def cells_on(start, motion):
    times = [0, 1]
    for at, by in zip(start, motion, strict=True):
        low, high = sorted([at, at + by])
        times += [(line - at) / by for line in range(math.ceil(low), math.ceil(high))]
    middles = (start + motion * ((a + b) / 2) for a, b in itertools.pairwise(sorted(times)))
    return [(math.floor(x), math.floor(y)) for x, y in middles]


@right("first_wall")
def by_sorting_the_times(start, motion, level):
    return next(filter(level.is_blocked, cells_on(start, motion)), None)


@right("first_wall")
def until_the_last_cell(start, motion, level):
    cell, last = list(level.cell_at(start)), list(level.cell_at(start + motion))
    while not level.is_blocked(cell):
        times = [
            (cell[i] + (motion[i] > 0) - start[i]) / motion[i] if cell[i] != last[i] else 9
            for i in (0, 1)
        ]
        if cell == last:
            return None
        axis = times.index(min(times))
        cell[axis] += 1 if motion[axis] > 0 else -1
    return cell


@right("first_wall")
def by_recursion(start, motion, level, cell=None):
    x, y = cell = cell or level.cell_at(start)
    if level.is_blocked(cell):
        return cell
    across = (x + (motion.x > 0) - start.x) / motion.x if motion.x else 2
    down = (y + (motion.y > 0) - start.y) / motion.y if motion.y else 2
    if across > 1 and down > 1:
        return None
    if across < down:
        return by_recursion(start, motion, level, (x + math.copysign(1, motion.x), y))
    return by_recursion(start, motion, level, (x, y + math.copysign(1, motion.y)))


@wrong("first_wall", "a ray that never ends")
def goes_on(start, motion, level):
    """Walks until it finds a wall, however far."""
    return by_recursion(start, motion * 1024, level)


@wrong("first_wall", "only the end of the move tested")
def looks_at_the_end(start, motion, level):
    """Looks only at the last cell."""
    last = cells_on(start, motion)[-1]
    return last if level.is_blocked(last) else None


@wrong("first_wall")
def in_small_steps(start, motion, level):
    """Tries twenty points on the ray, and so jumps over corners."""
    cells = (level.cell_at(start + motion * (i / 20)) for i in range(21))
    return next(filter(level.is_blocked, cells), None)


@right("in_cone")
def by_a_dot_product(eye, facing, thief):
    (x, y), angle = thief - eye, math.radians(facing)
    ahead = x * math.cos(angle) + y * math.sin(angle)
    return math.hypot(x, y) < 6 and ahead > math.hypot(x, y) * math.cos(math.radians(35))


@right("in_cone")
def by_turning_the_scene(eye, facing, thief):
    return math.dist(eye, thief) < 6 and abs((thief - eye).rotated(-facing).heading) < 35


@right("in_cone")
def by_either_end(eye, facing, thief):
    return math.dist(eye, thief) < 6 and not 35 <= ((thief - eye).heading - facing) % 360 <= 325


@wrong("in_cone", "the turn taken the long way round")
def between_two_headings(eye, facing, thief):
    """Does not wrap the angle."""
    return math.dist(eye, thief) < 6 and facing - 35 < (thief - eye).heading < facing + 35


@wrong("in_cone", "only half of the cone")
def only_a_remainder(eye, facing, thief):
    """Wraps the turn into 0 to 360."""
    return math.dist(eye, thief) < 6 and ((thief - eye).heading - facing) % 360 < 35


@wrong("in_cone")
def wraps_once(eye, facing, thief):
    """Allows for one full turn at most."""
    turn = abs((thief - eye).heading - facing)
    return math.dist(eye, thief) < 6 and (turn < 35 or abs(turn - 360) < 35)
