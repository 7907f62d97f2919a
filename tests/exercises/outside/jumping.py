"""Lesson 16. These were written with the solutions in sight, but share no code with them."""

from tests.exercises.outside import right, wrong


@right("jump_speed")
def by_a_power(height, gravity):
    return (2 * height * gravity) ** 0.5


@right("jump_speed")
def by_the_time_to_fall(height, gravity):
    return gravity * (height / (gravity / 2)) ** 0.5


@right("jump_speed")
def by_halving(height, gravity):
    low, high = 0, 1000
    for _ in range(60):
        speed = (low + high) / 2
        low, high = (speed, high) if speed * speed / 2 / gravity < height else (low, speed)
    return low


@wrong("jump_speed", "the speed left squared")
def no_root(height, gravity):
    """Takes no square root."""
    return height * gravity * 2


@wrong("jump_speed", "the 2 left out")
def no_two(height, gravity):
    """Leaves out the 2."""
    return (height * gravity) ** 0.5


@wrong("jump_speed", "a velocity in place of a speed")
def upward(height, gravity):
    """Gives the minus sign for up."""
    return -by_a_power(height, gravity)


def meets(box, y, wall):
    across = box.left < wall.right and wall.left < box.right
    return across and y < wall.bottom and wall.top < y + box.height


@right("move_down")
def wall_by_wall(box, dy, walls):
    y, landed = box.y + dy, False
    for wall in walls:
        if meets(box, y, wall):
            y, landed = (wall.top - box.height, True) if dy > 0 else (wall.bottom, False)
    return y, landed


@right("move_down")
def by_the_gaps(box, dy, walls):
    in_line = [wall for wall in walls if box.left < wall.right and wall.left < box.right]
    below = min([wall.top - box.bottom for wall in in_line if wall.top >= box.bottom] + [99])
    above = max([wall.bottom - box.top for wall in in_line if wall.bottom <= box.top] + [-99])
    return [box.y + max(above, min(dy, below)), dy > below]


@right("move_down")
def by_the_nearest_stop(box, dy, walls):
    met = [wall for wall in walls if meets(box, box.y + dy, wall)]
    stops = [wall.top - box.height if dy > 0 else wall.bottom for wall in met]
    return min([box.y + dy, *stops], key=lambda y: abs(y - box.y)), bool(met) and dy > 0


@wrong("move_down", "the box's height forgotten")
def top_on_the_floor(box, dy, walls):
    """Puts the top of the box where its feet should be."""
    y, landed = wall_by_wall(box, dy, walls)
    return y + box.height if landed else y, landed


@wrong("move_down", "a ceiling taken for the ground")
def lands_on_anything(box, dy, walls):
    """Calls every hit a landing."""
    y, _ = wall_by_wall(box, dy, walls)
    return y, y != box.y + dy


@wrong("move_down", "the whole move refused")
def stays_put(box, dy, walls):
    """Does not move at all when there is a wall."""
    if any(meets(box, box.y + dy, wall) for wall in walls):
        return box.y, dy > 0
    return box.y + dy, False


@wrong("move_down", "only one of the walls counted")
def first_in_the_list(box, dy, walls):
    """Returns at the first wall in the list that it overlaps."""
    for wall in walls:
        if meets(box, box.y + dy, wall):
            return wall_by_wall(box, dy, [wall])
    return box.y + dy, False


def is_over(box, ledge):
    return max(box.left, ledge.left) < min(box.right, ledge.right)


@right("lands_on_ledge")
def by_a_chain(before, after, ledge):
    return is_over(after, ledge) and before.bottom <= ledge.y < after.bottom


@right("lands_on_ledge")
def by_the_gap(before, after, ledge):
    return is_over(before, ledge) and 0 <= ledge.top - before.bottom < after.y - before.y


@right("lands_on_ledge")
def by_ruling_out(before, after, ledge):
    if after.y <= before.y or before.bottom > ledge.top or not is_over(after, ledge):
        return False
    return after.bottom > ledge.top


@wrong("lands_on_ledge", "feet that were already below the ledge")
def any_falling_overlap(before, after, ledge):
    """Stops any falling box that overlaps the ledge."""
    return after.y > before.y and meets(after, after.y, ledge)


@wrong("lands_on_ledge", "a standing hero falls through")
def strictly_above(before, after, ledge):
    """Wants the feet strictly above the ledge."""
    return is_over(after, ledge) and before.bottom < ledge.y < after.bottom


@wrong("lands_on_ledge", "a fast fall is missed")
def must_end_in_it(before, after, ledge):
    """Wants the box to end in the ledge."""
    return before.bottom <= ledge.top and meets(after, after.y, ledge)
