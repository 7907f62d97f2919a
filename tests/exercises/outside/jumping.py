"""Answers to lesson 16, written from its text alone."""

import math

from lesson_lib import rects_overlap
from tests.exercises.outside import right, wrong


@right("jump_speed")
def by_a_power(height, gravity):
    return (2 * gravity * height) ** 0.5


@right("jump_speed")
def by_the_time_to_the_top(height, gravity):
    seconds = math.sqrt(2 * height / gravity)
    return gravity * seconds


@right("jump_speed")
def by_two_roots(height, gravity):
    if height == 0:
        return 0
    return math.sqrt(height) * math.sqrt(2 * gravity)


@wrong("jump_speed", "the speed left squared")
def forgets_the_root(height, gravity):
    """Returns the square of the speed."""
    return 2 * gravity * height


@wrong("jump_speed", "the root of only one part")
def forgets_the_brackets(height, gravity):
    """Takes the root of the height alone."""
    return 2 * gravity * height**0.5


@wrong("jump_speed", "dividing in place of multiplying")
def divides_by_gravity(height, gravity):
    """Leaves 2 * gravity under the line when turning the formula around."""
    return math.sqrt(height / (2 * gravity))


@wrong("jump_speed", "a velocity in place of a speed")
def returns_dy(height, gravity):
    """Makes the speed negative, because up is negative."""
    return -math.sqrt(2 * gravity * height)


@right("move_down")
def by_listing_the_walls_struck(box, dy, walls):
    struck = [wall for wall in walls if rects_overlap(box.moved(0, dy), wall)]
    if not struck:
        return box.y + dy, False
    if dy > 0:
        return min(wall.top for wall in struck) - box.height, True
    return max(wall.bottom for wall in struck), False


@right("move_down")
def by_pushing_back_from_each_wall(box, dy, walls):
    box = box.moved(0, dy)
    landed = False
    for wall in walls:
        if rects_overlap(box, wall):
            if dy > 0:
                box = box.moved(0, wall.top - box.bottom)
                landed = True
            else:
                box = box.moved(0, wall.bottom - box.top)
    return box.y, landed


@right("move_down")
def by_shortening_the_move(box, dy, walls):
    move = dy
    for wall in walls:
        if wall.left < box.right and box.left < wall.right:
            if wall.top >= box.bottom:
                move = min(move, wall.top - box.bottom)
            else:
                move = max(move, wall.bottom - box.top)
    return [box.y + move, move < dy]


@wrong("move_down", "only one of the walls counted")
def stops_at_the_first_wall_listed(box, dy, walls):
    """Returns inside the loop, though a later wall may be nearer."""
    for wall in walls:
        if rects_overlap(box.moved(0, dy), wall):
            return (wall.top - box.height, True) if dy > 0 else (wall.bottom, False)
    return box.y + dy, False


@wrong("move_down", "a ceiling taken for the ground")
def lands_on_a_ceiling(box, dy, walls):
    """Says that the box landed whenever a wall stopped it."""
    y, _ = by_listing_the_walls_struck(box, dy, walls)
    return y, any(rects_overlap(box.moved(0, dy), wall) for wall in walls)


@wrong("move_down", "only the first wall tested")
def looks_at_one_wall_only(box, dy, walls):
    """Has the last return in an else inside the loop, so never reaches the second wall."""
    for wall in walls:
        if rects_overlap(box.moved(0, dy), wall):
            return (wall.top - box.height, True) if dy > 0 else (wall.bottom, False)
        else:
            return box.y + dy, False
    return box.y + dy, False


@wrong("move_down", "the box's height used at a ceiling")
def rises_to_a_height_below_the_ceiling(box, dy, walls):
    """Mirrors the falling rule, and adds the box's height to the bottom of a ceiling."""
    y, landed = box.y + dy, False
    for wall in walls:
        if rects_overlap(box.moved(0, dy), wall):
            if dy > 0:
                y, landed = min(y, wall.top - box.height), True
            else:
                y = max(y, wall.bottom + box.height)
    return y, landed


def is_over(box, ledge):
    return box.left < ledge.right and ledge.left < box.right


@right("lands_on_ledge")
def by_one_more_test(before, after, ledge):
    is_falling = after.y > before.y
    was_above = before.bottom <= ledge.top
    return is_over(after, ledge) and is_falling and after.bottom > ledge.top and was_above


@right("lands_on_ledge")
def by_a_chain(before, after, ledge):
    return is_over(before, ledge) and before.bottom <= ledge.top < after.bottom


@right("lands_on_ledge")
def by_the_gap_under_the_feet(before, after, ledge):
    gap = ledge.y - (before.y + before.height)
    if gap < 0 or not is_over(after, ledge):
        return False
    return after.y - before.y > gap


@wrong("lands_on_ledge", "a standing hero falls through")
def drops_a_standing_hero(before, after, ledge):
    """Wants the feet strictly above the ledge before the move."""
    return is_over(after, ledge) and before.bottom < ledge.top < after.bottom


@wrong("lands_on_ledge", "the head tested in place of the feet")
def compares_the_head(before, after, ledge):
    """Takes y for the feet, so a hero whose head is above the ledge is still lifted."""
    is_falling = after.y > before.y
    return is_over(after, ledge) and is_falling and before.y <= ledge.top < after.bottom


@wrong("lands_on_ledge", "above and below swapped")
def thinks_that_y_runs_up(before, after, ledge):
    """Has the new comparison the wrong way round."""
    is_falling = after.y > before.y
    was_above = before.bottom >= ledge.top
    return is_over(after, ledge) and is_falling and after.bottom > ledge.top and was_above


@wrong("lands_on_ledge", "stopped before crossing the ledge's top")
def replaces_the_test_of_after(before, after, ledge):
    """Tests before in place of after, so stops a hero who is still high above the ledge."""
    return is_over(after, ledge) and after.y > before.y and before.bottom <= ledge.top
