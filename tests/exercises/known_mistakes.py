"""Each known mistake as a student would write it. Model-written and model-labelled.

An answer is given as changes to the plain solution's text. None shares code with the
checker's own imitation of the mistake. Those that `outside/` holds already are not repeated.
"""

from tests.exercises import outside
from tests.exercises.edits import OWN_RODS, edited

outside.load()
WRITTEN = [  # (exercise, mistake, function)
    (name, mistake, function)
    for name, function in outside.WRONG
    for mistake in outside.TRUE_NAMES[function][:1]
]


def written(exercises, *rows):
    """Each row is a mistake's name, and then one answer's changes."""
    for name in exercises.split():
        WRITTEN.extend((name, mistake, edited(name, *changes)) for mistake, *changes in rows)


TOUCHING, OR = "touching counted as a hit", "“and” and “or” mixed up"
CORNER, SWAPPED = "a corner taken for the centre", "x and y swapped"
OPPOSITE, SQUARE = "True and False the wrong way round", "a square compared with a length"
INSIDE, BOX = "a shape wholly inside is missed", "the circle taken as a box"
WRAPS, DIVIDES = "a negative index that wraps", "dividing by zero length"
OVERLAPPING, UNWRAPPED = "overlapping taken for inside", "an angle not wrapped"


def edges(*names, across="{0}.x + {0}.width", down="{0}.y + {0}.height"):
    """Changes that find the right and bottom edges in another way."""
    ways = ("right", across), ("bottom", down)
    return [f"{name}.{edge} => ({way.format(name)})" for name in names for edge, way in ways]


def swapped(*names):
    return edges(*names, across="{0}.x + {0}.height", down="{0}.y + {0}.width")


def centred(*names):
    ways = ("left", "x - {}.width"), ("top", "y - {}.height")
    near = [f"{n}.{edge} => ({n}.{way.format(n)} / 2)" for n in names for edge, way in ways]
    return near + edges(*names, across="{0}.x + {0}.width / 2", down="{0}.y + {0}.height / 2")


written(
    "distance_between",
    ("dx and dy added", "math.sqrt(dx * dx + dy * dy) => abs(dx) + abs(dy)"),
    ("the points added", " - a. =>  + a."),
    ("** 1/2 written for a root", "math.sqrt(dx * dx + dy * dy) => (dx**2 + dy**2) ** 1/2"),
)
written(
    "circles_overlap",
    (
        "** 1/2 written for a root",
        "dx * dx + dy * dy < reach * reach => (dx**2 + dy**2) ** 1/2 < reach",
    ),
)
written(
    "rects_overlap",
    (OR, "across and down => across or down"),
    ("always True", " and b. =>  or b."),
    ("always False", "top < => top >"),
    (CORNER, *centred("a", "b")),
    (SWAPPED, *swapped("a", "b")),
    (
        INSIDE,
        "return across and down => "
        "holds = lambda p, q: all(p.left < x < p.right and p.top < y < p.bottom "
        "for x, y in q.corners)\n"
        "    return across and down and not holds(a, b) and not holds(b, a)",
    ),
    (OPPOSITE, "across and down => not across or not down"),
    ("only one axis tested", "across and down => across"),
    (
        "y taken as running up",
        "a.top < b.bottom and b.top < a.bottom => a.y > b.y - b.height and b.y > a.y - a.height",
    ),
)
written(
    "rect_inside",
    (OR, "across and down => across or down"),
    (
        OVERLAPPING,
        "<= inner.left and inner.right <= => < inner.right and inner.left <",
        "<= inner.top and inner.bottom <= => < inner.bottom and inner.top <",
    ),
    (CORNER, *centred("inner", "outer")),
    (SWAPPED, *swapped("inner", "outer")),
    ("only one axis tested", "across and down => down"),
)
written(
    "circles_overlap",
    (SQUARE, "reach * reach => reach"),
    (BOX, "dx * dx + dy * dy < reach * reach => abs(dx) < reach and abs(dy) < reach"),
    (INSIDE, "return dx => return (a.radius - b.radius) ** 2 < dx"),
    (CORNER, "- a.x => + b.radius - a.x - a.radius", "- a.y => + b.radius - a.y - a.radius"),
    (OPPOSITE, " < =>  >"),
    ("one radius left out", " + b.radius => "),
    ("dx and dy added", "dx * dx + dy * dy < reach * => abs(dx) + abs(dy) <"),
)
written(
    "circle_inside",
    (OVERLAPPING, "+ inner.radius <= => - inner.radius <"),
    ("inner and outer swapped", "inner.radius <= outer => outer.radius <= inner"),
    (SQUARE, "distance + => distance**2 +"),
    (
        BOX,
        "math.hypot(inner.x - outer.x, => max(abs(inner.x - outer.x), abs(",
        "outer.y) => outer.y))",
    ),
    ("each radius squared on its own", "distance + => distance**2 +", "radius => radius**2"),
    ("only the centre tested", " + inner.radius => "),
)
written(
    "closest_point_on_rect circle_rect_overlap circle_inside_rect",
    (CORNER, *centred("rect")),
    (SWAPPED, *swapped("rect")),
)
CLAMPS = "max(rect.left, min(x, rect.right)), max(rect.top, min(y, rect.bottom))"
written(
    "closest_point_on_rect",
    (
        "testing corners only",
        f"{CLAMPS} => min(rect.corners[::-1], key=lambda c: (c - point).length)",
    ),
    ("min and max swapped", "min( => most(", "max( => min(", "most( => max("),
    ("y taken as running up", "top, min(y, rect.bottom => bottom, min(y, rect.top"),
    ("a size taken for an edge", "rect.right => rect.width", "rect.bottom => rect.height"),
)
# Lesson 04's answer, with lesson 03's written out in it so that it can be changed too.
UPRIGHT = f"""return circle_rect_overlap(Circle(x, y, circle.radius), rotated.rect) => \
rect, circle = rotated.rect, Circle(x, y, circle.radius)
    x, y = {CLAMPS}
    dx, dy = circle.x - x, circle.y - y
    return dx * dx + dy * dy < circle.radius * circle.radius"""
TEST = "dx * dx + dy * dy < circle.radius * circle.radius"
MEASURING = [
    (OR, f"{TEST} => abs(dx) < circle.radius or abs(dy) < circle.radius"),
    (SQUARE, " * circle.radius => "),
    (OPPOSITE, "dy < => dy >="),
    (
        "testing corners only",
        f"{TEST} => any((c - circle.center).length < circle.radius for c in rect.corners)",
    ),
    ("the radius left out", f"{TEST} => dx == dy == 0"),
    (
        "measuring to the rectangle's centre",
        "circle.x - x, circle.y - y => circle.center - rect.center",
    ),
]
written("circle_rect_overlap", *MEASURING)
written(
    "circle_rotated_rect_overlap",
    *((mistake, UPRIGHT, *changes) for mistake, *changes in MEASURING),
    (BOX, UPRIGHT, f"{TEST} => max(abs(dx), abs(dy)) < circle.radius"),
    (INSIDE, UPRIGHT, "return dx => return 0 < dx"),
    (CORNER, UPRIGHT, *centred("rect")),
    (SWAPPED, UPRIGHT, *swapped("rect")),
    ("the rotation ignored", "Circle(x, y, circle.radius) => circle"),
    ("turning about the wrong pivot", "rotated.center => rotated.rect"),
    ("the angle in the wrong unit", "radians(-rotated.degrees) => -rotated.degrees"),
    ("the centre not added back", "pivot.x + dx => dx", "pivot.y + dx => dx"),
    ("the new x used to find the new y", "pivot.y + dx => pivot.y + (x - pivot.x)"),
    (
        "the upright box round the rectangle",
        "return circle_rect_overlap(Circle(x, y, circle.radius), rotated.rect) => "
        "xs, ys = zip(*rotated.corners)\n"
        "    return circle_rect_overlap(circle, type(rotated.rect)(min(xs), min(ys), np.ptp(xs), "
        "np.ptp(ys)))",
    ),
)
written(
    "circle_inside_rect",
    (
        OVERLAPPING,
        "return across and down => x, y = circle.center\n"
        f"    return math.dist(({CLAMPS}), (x, y)) < circle.radius",
    ),
    (OR, "across and down => across or down"),
    ("the rectangle grown instead of shrunk", "circle.radius => (-circle.radius)"),
)
written(
    "point_in_rotated_rect",
    ("the rotation ignored", "-rotated.degrees => 0"),
    ("turning by +θ", "-rotated => rotated"),
    ("turning about the wrong pivot", ", about=rotated.center => "),
    ("the angle in the wrong unit", "-rotated.degrees => -math.radians(rotated.degrees)"),
    (
        "the centre not added back",
        "point.rotated => (point - rotated.center).rotated",
        ", about=rotated.center => ",
    ),
    (
        "the new x used to find the new y",
        "    rect = => "
        "    y = type(point)(x, point.y).rotated(-rotated.degrees, about=rotated.center).y\n"
        "    rect =",
    ),
)
written(
    "is_blocked",
    (WRAPS, "0 <= y => y"),
    (WRAPS, "0 <= x => x"),
    (WRAPS, "0 <= y => y", "rows[0] => rows[y]"),
    (WRAPS, "0 <= y < len(rows) and 0 <= x => not (x < 0 and y < 0) and y < len(rows) and x"),
    (WRAPS, "0 <= y < => abs(y) <"),
    (SWAPPED, "rows[y][x] => rows[x][y]"),
    (SWAPPED, "x, y = cell => y, x = cell"),
    ("outside taken for floor", "not inside or => inside and"),
    ("one cell too far", "< len => <= len"),
    ("one cell too far", "y < len => y <= len"),
)
written(
    "cells_under",
    (
        "a float given to range",
        "math.floor(rect.left / tile_size) => rect.left // tile_size",
        "math.floor(rect.top / tile_size) => rect.top // tile_size",
    ),
    ("the last cell left out", "ceil => floor"),
    (
        "testing corners only",
        "in columns for y in rows => in (columns[0], columns[-1]) for y in (rows[0], rows[-1])",
    ),
    (SWAPPED, "(x, y) for => (y, x) for"),
)
written(
    "skate",
    (SWAPPED, "[y + dy][x + dx] => [x + dx][y + dy]"),
    (WRAPS, "0 <= y => y"),
    (WRAPS, "0 <= x => x", "0 <= y => y"),
    ("only one step", "while => if"),
)
written(
    "count_steps",
    ("cells counted for steps", "start: 0 => start: 1"),
    (
        "the walls ignored",
        "    frontier = =>     return abs(np.subtract(start, goal)).sum()\n    frontier =",
    ),
)
LOOKUP = "tilemap.is_blocked(neighbor) => "
MUD, SQUARED = "tilemap.cost(neighbor) => 1", "g + h, => g + h * h,"
written(
    "find_path mend_a_star",
    (
        "h added into g",
        "heapq.heappush(frontier, (g + h, neighbor)) => heapq.heappush(frontier, (g, neighbor))",
        "+ tilemap.cost(neighbor) => "
        "+ tilemap.cost(neighbor) + abs(np.subtract(neighbor, goal)).sum()",
    ),
    ("mud ignored", MUD),
    ("greedy: ranked by h alone", "g + h, => h,"),
    ("a guess that is too high", "g + h, => g + 1.25 * h,"),
    ("a guess that is too high", "g + h, => g + 10 * h,", MUD),
    ("a squared guess", SQUARED),
    ("a squared guess", SQUARED, MUD),
    ("a cell's cost is never lowered", " or g < cost_so_far[neighbor] => "),
    (
        SWAPPED,
        LOOKUP + "tilemap.is_blocked(neighbor[::-1])",
        "tilemap.cost(neighbor) => (5 if neighbor in tilemap.mud else 1)",
    ),
    (
        WRAPS,
        LOOKUP + "not (0 <= neighbor[0] < tilemap.width and abs(neighbor[1]) < tilemap.height) "
        "or tilemap.rows[neighbor[1]][neighbor[0]]",
        "tilemap.cost(neighbor) => (5 if neighbor in tilemap.mud else 1)",
    ),
    ("diagonal moves", "(x, y - 1)] => (x, y - 1), (x + 1, y + 1), (x - 1, y - 1)]"),
    ("the path runs backwards", "list(reversed(path)) => path"),
    ("the start left out", "list(reversed(path)) => path[-2::-1]"),
)
written(
    "eight_neighbors",
    (
        SWAPPED,
        "is_blocked(each) for each in passed => "
        "is_blocked(each[::-1]) for each in passed if each != cell",
    ),
    (
        WRAPS,
        "tilemap.is_blocked(each) for each => "
        "a < 0 or a >= tilemap.width or b >= tilemap.height or tilemap.rows[b][a] for a, b",
    ),
)
ROD, SLACK = "a rod where a rope was asked for", "going on past a slack link"
TAUT = "a link that is only just taut passes the pull on"
NOT_ADDED, ONE_LINK = "the leader's position not added", "not going on down the chain"
STALE, REVERSED = "a stale length", "the direction reversed"
FROM_HEAD, HEAD_STAYS = "every joint follows the head", "the head not moved"
written(
    "follow",
    (NOT_ADDED, "ahead_x + => ", "ahead_y + => "),
    (ONE_LINK, "len(new)) => min(2, len(new)))"),
    (STALE, "math.dist(new[i - 1], new[i]) => math.dist(joints[i], joints[i - 1])"),
    (REVERSED, "+ length => - length"),
    (FROM_HEAD, "new[i - 1] => leader"),
    (HEAD_STAYS, "return new => return [joints[0], *new[1:]]"),
    (ROD, "distance <= length => False"),
    (DIVIDES, "        if distance =>         cos = (x - ahead_x) / distance\n        if distance"),
    ("one length for every link", "lengths[i - 1] => lengths[0]"),
)
written(
    "follow_rods",
    (NOT_ADDED, "ax + => ", "ay + => "),
    (ONE_LINK, "joints[1:] => joints[1:2]", "return chain => return chain + joints[2:]"),
    (
        STALE,
        "for x, y in joints[1:] => for old, (x, y) in zip(joints, joints[1:])",
        "math.cos(angle) => (x - ax) / math.dist(old, (x, y))",
        "math.sin(angle) => (y - ay) / math.dist(old, (x, y))",
    ),
    (REVERSED, "y - ay, x - ax => ay - y, ax - x"),
    (FROM_HEAD, "chain[-1] => leader"),
    (HEAD_STAYS, "return chain => return [joints[0], *chain[1:]]"),
)
written(
    "lost_follower wrong_ruler",
    (ROD, "distance <= length => False"),
    (TAUT, "<= length => < length"),
)
written(
    "lost_follower",
    (NOT_ADDED, "ax + => ", "ay + => "),
    (DIVIDES, "distance <= length => length / distance >= 1"),
)
FORMULA = "(wanted - {0} + 180) % 360 - 180 => "
for name, start, turn, most in [
    ("limit_heading", "ahead", "bend", "max_bend"),
    ("steer", "heading", "turn", "max_turn"),
]:
    formula = FORMULA.format(start)
    written(
        name,
        (UNWRAPPED, formula + f"(d := wanted - {start}) - 360 * (d > 180)"),
        (UNWRAPPED, formula + f"(d := wanted - {start}) + 360 * (d < -180)"),
        ("wrapped into 0° to 360°", formula + f"(wanted - {start}) % 360"),
        ("only one side limited", f"max(-{most}, => max(-math.inf,"),
        (f"the {turn} returned for the heading", f"return {start} + => return"),
    )
written("steer", ("turning away", "wanted - heading => heading - wanted"))
written(
    "heading_of",
    ("arcsine covers only half a turn", "atan2(dy, dx) => asin(dy / (dx**2 + dy**2) ** 0.5)"),
    ("arccosine or arctangent covers only half a turn", "atan2(dy, dx) => atan(dy / dx)"),
    ("radians for degrees", "math.degrees => "),
)
written(
    "hinge_step",
    ("a torque with the wrong sign", "-stiffness => stiffness"),
    ("no damper", " - damping * rate => "),
)
written(
    "circles_contact",
    ("a negative depth", "), depth => ), -depth"),
    ("shapes that are apart get a push", "depth <= 0 => False"),
    (DIVIDES, "distance == 0 => False"),
    ("the normal is not of length 1", " / distance => "),
)
written(
    "rects_contact",
    ("the normal points the wrong way", "(normal, depth) => (-np.array(normal), depth)"),
    ("a negative depth", "(normal, depth) => (normal, -depth)"),
    ("shapes that are apart get a push", " if depth > 0 else None => "),
    (
        "the shared part taken for the way out",
        """    depth, normal = min(exits) =>     (x, y), exits = b.center - a.center, []
    exits += [(min(a.bottom, b.bottom) - max(a.top, b.top), (0, -1 if y < 0 else 1))]
    exits += [(min(a.right, b.right) - max(a.left, b.left), (-1 if x < 0 else 1, 0))]
    depth, normal = min(exits[::-1], key=lambda way: way[0])""",
    ),
)
written(
    "bounce",
    ("the inward part is not taken away first", "(1 + bounciness) => bounciness"),
    ("bounciness left out", "(1 + bounciness) => 2"),
)
written(
    "too_tight",
    ("a circle round the head", "Vec2(radius, 0) => Vec2(0, 0)"),
    ("circles ahead and behind", " + 90 => "),
    ("the heading left out", "heading + 90 => 90"),
)
written("step_toward", ("overshooting", "way.length <= stride => False"))
written(
    "shadow",
    ("the ends are in the wrong order", "min(spots), max(spots) => max(spots), min(spots)"),
    (
        "the first and last corners taken for the ends",
        "min(spots), max(spots) => spots[0], spots[-1]",
    ),
    (SWAPPED, "point.dot(axis) => point.x * axis.y + point.y * axis.x"),
)
written(
    "polygons_overlap",
    ("a search that starts from 0", "max(spots) => max(0, *spots)"),
    (
        OR,
        "if a_high <= b_low or b_high <= a_low => if a_high > b_low and b_high > a_low",
        "return False => return 1",
        "return True => return 0",
    ),
    (OPPOSITE, "return False => return 1", "return True => return 0"),
    ("the axis is not at right angles to the edge", "Vec2(edge.y, -edge.x) => edge"),
    ("only the x and y axes", "Vec2(edge.y, -edge.x) => Vec2(i % 2, 1 - i % 2)"),
    ("an answer after the first axis", "    return True =>             return True"),
    (
        "testing corners only",
        "    for corners in => "
        "    holds = lambda c, p: all((c[i] - c[i - 1]).rotated(90).dot(p - c[i]) > 0 "
        "for i in range(len(c)))\n"
        "    return any(holds(one.corners, p) for one, two in [(a, b), (b, a)] "
        "for p in two.corners)\n    for corners in",
    ),
)
written("segments_cross", (OR, "b) and straddles => b) or straddles"))
LATE, PAST = "a hit after the move is over", "a hit in the past"
STILL = "a still axis taken as always open"
written(
    "box_hit_time",
    (TOUCHING, "near < 0 < far => near <= 0 <= far"),
    (TOUCHING, "near < 0 < far => near <= 0 < far"),
    (TOUCHING, "opens < closes => opens <= closes"),
    (TOUCHING, "opens < closes => opens < closes or opens == closes == 0"),
    (TOUCHING, "opens < closes => opens <= closes", "near < 0 < far => near <= 0 <= far"),
    (
        LATE,
        "y_closes, 1) => y_closes)",
        "return 0, 1 => return 0, math.inf",
        "return 1, 0 => return math.inf, 0",
    ),
    (
        PAST,
        "y_opens, 0) => y_opens)",
        "return 0, 1 => return -math.inf, math.inf",
        "return 1, 0 => return 1, -math.inf",
    ),
    ("the earlier window taken", "max(x_opens, y_opens, 0) => max(min(x_opens, y_opens), 0)"),
    ("a window that has closed again", "min(x_closes, y_closes, 1) => 1"),
    ("dividing by a motion of zero", "step != 0 => True"),
    (STILL, "near < 0 < far => True"),
    (
        STILL,
        "    x_opens, x =>     if motion.x == motion.y == 0:\n        return 0\n    x_opens, x",
    ),
    (
        "moving left or up is missed",
        "min(near / step, far / step), max(near / step, far / step) => near / step, far / step",
    ),
    (
        "only the end of the move tested",
        "return opens if opens < closes => end = box.moved(*motion)\n"
        "    return 1 if wall.left < end.right and end.left < wall.right "
        "and wall.top < end.bottom and end.top < wall.bottom",
    ),
)
written(
    "ball_hit_time",
    (TOUCHING, "c < 0 => c <= 0"),
    (PAST, "b >= 0 or => "),
    (LATE, " if time < 1 else None => "),
    ("the way out taken for the way in", "b - math => b + math"),
)
OWN_CELL, NO_DIAGONALS = "only the ball's own cell", "no diagonal cells"
ITSELF, LARGER = "a ball paired with itself", "the larger index first"
written(
    "nearby_pairs",
    (ITSELF, "if i < j => if i <= j"),
    (LARGER, "if i < j => if i > j"),
    (OWN_CELL, "(-1, 0, 1) => [0]"),
    (
        "every pair returned",
        "return pairs => return [(i, j) for j in range(len(centers)) for i in range(j)]",
    ),
)
written(
    "colliding_pairs",
    ("each pair twice", "return pairs => return [*pairs, *((j, i) for i, j in pairs)]"),
    (ITSELF, "i != j and => "),
    (LARGER, "min(i, j), max(i, j) => max(i, j), min(i, j)"),
    (OWN_CELL, ", (1, 0), (0, 1), (1, 1), (-1, 1) => "),
    (NO_DIAGONALS, ", (1, 1), (-1, 1) => "),
    ("cells one radius wide", "2 * max => max"),
    (TOUCHING, ") < radii => ) <= radii"),
)
ADRIFT = "the base left adrift"
written(
    "reach_round reach rail_round",
    (ADRIFT, "return follow(arm => return arm  # (arm"),
    (DIVIDES, OWN_RODS % "way / abs(way)"),
)
written(
    "reach_round rail_round",
    ("the lengths not reversed", "lengths[::-1] => lengths", OWN_RODS % "way / abs(way)"),
    ("a rope where a rod was asked for", ", rigid=True => "),
    ("the arm not turned back", "rigid=True)[::-1] => rigid=True)"),
)
written("reach", ("only one round", "range(100) => range(1)"))
written("rail_round", ("the base still pinned", "(arm[0][0], joints[0][1]) => joints[0]"))
written("reach_ring", ("no hole in the ring", "max(0, longest - (total - longest)) => 0"))
written(
    "jump_speed",
    ("the 2 left out", "(2 * gravity => (gravity"),
    ("** 1/2 written for a root", "math.sqrt(2 * gravity * height) => (2*gravity*height) ** 1/2"),
)
written(
    "move_down",
    ("the box's height forgotten", "min(y, wall.top - box.height) => min(y, wall.top)"),
    (
        "the whole move refused",
        "min(y, wall.top - box.height) => box.y",
        "max(y, wall.bottom) => box.y",
    ),
)
written(
    "lands_on_ledge",
    ("feet that were already below the ledge", "before.bottom <= ledge.top => after.y > before.y"),
    ("a fast fall is missed", "and is_below => and is_below and after.top < ledge.bottom"),
)
written(
    "leave_time",
    ("rounding toward zero", "math.floor => int"),
    ("dividing by a motion of zero", "step == 0 => False"),
)
written(
    "first_wall",
    ("a ray that never ends", ">= 1: => == math.inf:"),
    ("the first cell not tested", "while not => while (x, y) == level.cell_at(start) or not"),
    (
        "only the end of the move tested",
        "cell_at(start) => cell_at(start + motion)",
        "min(x_time, y_time) >= 1 => True",
    ),
)
written(
    "in_cone",
    ("the turn taken the long way round", " + 180) % 360 - 180 => )"),
    ("the turn taken the long way round", " + 180) % 360 - 180 => )", "(turn) => (turn) % 360"),
)
written(
    "body_outline",
    ("the whole width on each side", "90, widths[i] / 2 => 90, widths[i]"),
    ("the left side not reversed", "left[::-1] => left"),
    ("left and right swapped", "right + tail + left[::-1] => left + tail + right[::-1]"),
)
written(
    "attach",
    ("the part does not turn", "radians(heading) => radians(0)"),
    ("the joint not added", "x, y = joint => x, y = 0, 0"),
    ("a wrong sign in the arrow to the right", "- right * sin => + right * sin"),
)
written(
    "widest_bend",
    ("half of the bend", "2 * math => math"),
    ("an answer in radians", "math.degrees => float"),
)
written(
    "knee",
    ("the side left out", "side * across => across"),
    ("the two bones swapped", "+ upper**2 - lower**2 => + lower**2 - upper**2"),
    ("a foot out of reach", "max(-upper, min(along, upper)) => along"),
)
written(
    "step",
    ("a foot that is never planted", "return foot => return home"),
    ("a step that starts from the wrong place", "toward(home => toward(foot"),
)
written(
    "move_foot",
    (
        "a share of the way in each frame",
        "<= speed * seconds => < 0",
        "speed * seconds / distance => 0.2",
    ),
    ("a foot that overshoots", "<= speed * seconds => < 0"),
)
