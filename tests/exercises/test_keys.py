"""Every answer key, worked out a second way: exactly, or by another library."""

import cmath
import itertools
import math
from fractions import Fraction

import networkx
import numpy as np
import pytest
import shapely

from lesson_lib import Rect, raycast, sweep
from lesson_lib.exercises.solutions import every_exercise

SECOND_WAY = {}


def second_way(*names):
    return lambda function: SECOND_WAY.update(dict.fromkeys(names, function))


def solid(shape):
    return shapely.Polygon(shape.corners)


def apart(a, b):
    """The squared distance, with no rounding."""
    return sum((Fraction(p) - Fraction(q)) ** 2 for p, q in zip(a, b, strict=True))


def box_round(circle):
    return Rect(circle.x - circle.radius, circle.y - circle.radius, *[2 * circle.radius] * 2)


def pair(z):
    return z.real, z.imag


def turned(degrees):
    return cmath.rect(1, math.radians(degrees))


def is_free(rows, x, y):
    return (x, y) in {(x, y) for y, row in enumerate(rows) for x, n in enumerate(row) if n == 0}


def graph_of(tilemap):
    graph = networkx.grid_2d_graph(tilemap.width, tilemap.height)
    graph.remove_nodes_from([(x, y) for x, y in graph if tilemap.rows[y][x]])
    return graph


SECOND_WAY |= {
    "distance_between": lambda a, b: shapely.Point(a).distance(shapely.Point(b)),
    "rects_overlap": lambda a, b: solid(a).intersection(solid(b)).area > 0,
    "rect_inside": lambda a, b: solid(b).covers(solid(a)),
    "circles_overlap": lambda a, b: apart(a.center, b.center) < Fraction(a.radius + b.radius) ** 2,
    "circle_inside": lambda a, b: (
        a.radius <= b.radius and apart(a.center, b.center) <= Fraction(b.radius - a.radius) ** 2
    ),
    "closest_point_on_rect": lambda rect, point: shapely.shortest_line(
        solid(rect), shapely.Point(point)
    ).coords[0],
    "circle_inside_rect": lambda circle, rect: solid(rect).covers(solid(box_round(circle))),
    "point_in_rotated_rect": lambda point, rect: solid(rect).contains(shapely.Point(point)),
    "is_blocked": lambda rows, cell: not is_free(rows, *cell),
    "heading_of": lambda dx, dy: np.angle(complex(dx, dy), deg=True),
    "hinge_step": lambda bend, rate, k, c, t: (
        np.array([[1, t], [0, 1]]) @ [[1, 0], [-k * t, 1 - c * t]] @ [bend, rate]
    ),
    "shadow": lambda points, axis: np.sort(np.array(points) @ axis)[[0, -1]],
    "polygons_overlap": lambda a, b: solid(a).relate_pattern(solid(b), "2********"),
    "segments_cross": lambda a, b: shapely.crosses(
        *(shapely.LineString(s.corners) for s in (a, b))
    ),
    "reach_ring": lambda links: (max(0, *(2 * link - sum(links) for link in links)), sum(links)),
    "nearby_pairs": lambda centers, size: [
        (i, j)
        for (i, a), (j, b) in itertools.combinations(enumerate(np.array(centers) // size), 2)
        if abs(a - b).max() <= 1
    ],
    "colliding_pairs": lambda centers, radii: [
        (i, j)
        for i, j in itertools.combinations(range(len(centers)), 2)
        if apart(centers[i], centers[j]) < Fraction(radii[i] + radii[j]) ** 2
    ],
}


def pairs(numbers):
    return [(z.real, z.imag) for z in numbers]


@second_way("body_outline")
def outline_by_complex_numbers(joints, widths, headings):
    rims = [(0, turn) for turn in (45, 0, -45)] + [(i, -90) for i in range(len(joints))]
    rims += [(-1, turn) for turn in (225, 180, 135)] + [(i, 90) for i in range(len(joints))][::-1]
    return pairs(complex(*joints[i]) + widths[i] / 2 * turned(headings[i] + t) for i, t in rims)


@second_way("attach")
def attach_by_shapely(points, joint, heading):
    part = shapely.affinity.rotate(shapely.MultiPoint(points), heading, origin=(0, 0))
    return (shapely.get_coordinates(part) + joint).tolist()


@second_way("widest_bend")
def bend_by_the_law_of_cosines(width, link):
    return math.degrees(math.acos(max(-1, 1 - 2 * (link / width) ** 2)))


@second_way("knee")
def knee_by_the_law_of_cosines(hip, foot, upper, lower, side):
    d, heading = cmath.polar(complex(*foot) - complex(*hip))
    angle = math.acos(np.clip((upper**2 + d**2 - lower**2) / (2 * upper * d), -1, 1)) if d else 2
    return pairs([complex(*hip) + cmath.rect(upper, heading + side * angle)])[0]


@second_way("step")
def step_by_exact_squares(foot, home, heading, length):
    ahead = pairs([complex(*home) + length * turned(heading)])[0]
    return ahead if apart(foot, home) > Fraction(length) ** 2 else foot


@second_way("move_foot")
def move_by_shapely(foot, goal, speed, seconds):
    return shapely.LineString([foot, goal]).interpolate(speed * seconds).coords[0]


@second_way("circle_rect_overlap", "circle_rotated_rect_overlap")
def _(circle, shape):
    return solid(shape).distance(shapely.Point(circle.center)) < circle.radius


@second_way("cells_under")
def _(rect, size):
    def along(low, high):
        near = range(int(low // size) - 2, int(high // size) + 3)
        return [n for n in near if n * size < high and low < (n + 1) * size]

    return itertools.product(along(rect.left, rect.right), along(rect.top, rect.bottom))


@second_way("skate")
def _(rows, cell, way):
    line = ((cell[0] + n * way[0], cell[1] + n * way[1]) for n in itertools.count())
    return list(itertools.takewhile(lambda cell: is_free(rows, *cell), line))[-1]


@second_way("find_path", "mend_a_star")
def _(tilemap, start, goal):
    price = lambda _, cell, __: 5 if cell in tilemap.mud else 1  # noqa: E731
    return networkx.single_source_dijkstra_path(graph_of(tilemap), start, weight=price).get(goal)


@second_way("count_steps")
def _(tilemap, start, goal):
    return networkx.single_source_shortest_path_length(graph_of(tilemap), start).get(goal)


@second_way("eight_neighbors")
def _(tilemap, cell):
    graph = graph_of(tilemap)  # a diagonal cell is one with two ways to it in two steps
    diagonal = {c for c in graph if len(list(networkx.common_neighbors(graph, cell, c))) == 2}
    return {*graph[cell], *diagonal} - {cell}


def pulled(joints, leader, lengths, rope=False):
    chain = [complex(*leader), *(complex(*joint) for joint in joints[1:])]
    for i, length in enumerate(np.broadcast_to(lengths, len(joints) - 1)):
        far, angle = cmath.polar(chain[i + 1] - chain[i])
        if rope and far <= length:
            break
        chain[i + 1] = chain[i] + cmath.rect(length, angle)
    return list(map(pair, chain))


second_way("follow_rods")(pulled)
second_way("follow", "lost_follower", "wrong_ruler")(lambda *case: pulled(*case, rope=True))


@second_way("reach_round")
def _(joints, target, lengths, on_rail=False):
    arm = pulled(joints[::-1], target, lengths[::-1])[::-1]
    return pulled(arm, (arm[0][0], joints[0][1]) if on_rail else joints[0], lengths)


second_way("rail_round")(lambda *case: SECOND_WAY["reach_round"](*case, on_rail=True))


@second_way("reach")
def _(joints, target, lengths):
    for _ in range(100):
        joints = SECOND_WAY["reach_round"](joints, target, lengths)
    return joints


@second_way("limit_heading", "steer")
def _(start, wanted, most):
    choices = [start - most, start + most]
    if abs(np.angle(turned(wanted) / turned(start), deg=True)) <= most:
        choices.append(wanted)
    return min(choices, key=lambda choice: abs(turned(choice) - turned(wanted)))


@second_way("too_tight")
def _(head, target, heading, radius):
    """Is the circle that leaves the head straight ahead, and meets the target, the tighter?"""
    local = complex(*(target - head)) / turned(heading)
    return bool(local.imag) and abs(local) ** 2 / (2 * abs(local.imag)) < radius


@second_way("step_toward")
def _(head, target, stride):
    return shapely.LineString([head, target]).interpolate(stride).coords[0]


@second_way("circles_contact")
def _(a, b):
    far, angle = cmath.polar(complex(*(b.center - a.center)))
    hit = SECOND_WAY["circles_overlap"](a, b)
    return (pair(cmath.rect(1, angle)), a.radius + b.radius - far) if hit else None


def grown(wall, box):
    """The moves of the box after which it meets the wall."""
    moves = [corner - own for corner in wall.corners for own in box.corners]
    return shapely.MultiPoint(moves).envelope


@second_way("rects_contact")
def _(a, b):
    if not grown(a, b).contains(here := shapely.Point(0, 0)):
        return None
    way = np.array(shapely.shortest_line(grown(a, b).boundary, here).coords[0])
    return way / np.hypot(*way), np.hypot(*way)


@second_way("bounce")
def _(velocity, normal, bounciness):
    local = complex(*velocity) / complex(*normal)
    return pair(complex(max(local.real, -bounciness * local.real), local.imag) * complex(*normal))


@second_way("box_hit_time")
def _(box, motion, wall):
    zone, here = grown(wall, box), shapely.Point(0, 0)
    if zone.contains(here) or not any(motion):
        return 0 if zone.contains(here) else None
    path = shapely.LineString([here, motion])
    goes_in = path.relate_pattern(zone, "1********")
    return here.distance(path.intersection(zone)) / path.length if goes_in else None


@second_way("ball_hit_time")
def _(ball, motion, other):
    def is_in(time):
        place = [
            Fraction(at) + time * Fraction(by) for at, by in zip(ball.center, motion, strict=True)
        ]
        return apart(place, other.center) < Fraction(ball.radius + other.radius) ** 2

    nearest = (other.center - ball.center).dot(motion) / (motion.dot(motion) or 1)
    early, late = Fraction(0), Fraction(min(max(nearest, 0), 1))
    if not is_in(late):
        return None
    for _ in range(24):
        half = (early + late) / 2
        early, late = (early, half) if is_in(half) else (half, late)
    return float(late)


@second_way("jump_speed")
def _(height, gravity):
    return max(np.roots([1 / (2 * gravity), 0, -height]).real)


@second_way("move_down")
def _(box, dy, walls):
    hits = [hit for wall in walls if (hit := sweep(box, (0, dy), wall))]
    time = min((hit.time for hit in hits), default=1)
    return box.y + dy * time, any(hit.normal == (0, -1) for hit in hits)


@second_way("lands_on_ledge")
def _(before, after, ledge):
    hit = sweep(before, (0, after.y - before.y), ledge)
    return hit is not None and after.y > before.y and (solid(before) & solid(ledge)).area == 0


@second_way("leave_time")
def _(place, step):
    return float((int(step > 0) - Fraction(place) % 1) / Fraction(step)) if step else math.inf


@second_way("first_wall")
def _(start, motion, level):
    hit = raycast(start, motion, level)
    return hit and hit.cell


@second_way("in_cone")
def _(eye, facing, thief):
    seen = complex(*thief - eye) / turned(facing)
    return apart(eye, thief) < 36 and abs(cmath.phase(seen)) < math.radians(35)


@pytest.mark.parametrize("exercise", every_exercise(), ids=lambda each: each.name)
def test_every_graded_case_has_the_same_answer_a_second_way(exercise):
    for case, expected in exercise._answer_key:
        outcome = exercise._call(SECOND_WAY[exercise.name], case)
        if exercise._fault(case, outcome, expected) is not None:
            assert not exercise._is_fair(exercise.solution, case), (case, expected, outcome)
