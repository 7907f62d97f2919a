"""The creature, watched step by step. Shapely judges what is inside a wall."""

import math
import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import affinity

from lesson_lib import Circle, Rect, RotatedRect, TileMap, Vec2, bends, find_path, parse_map
from lesson_lib._lessons.dragon import levels
from lesson_lib.creature import Creature, World, steer
from lesson_lib.creature.rules import cornering_speed

STEP = 1 / 60
FIELD = World(TileMap(np.zeros((40, 40), int)))


def world_of(art, *obstacles):
    return World(parse_map("\n".join(art.split())), obstacles)


def straight(x=20, y=20, count=20):
    return [(x - i / 4, y) for i in range(count)]


def run(creature, target, most_steps=4000):
    """The joints before the first step and after each, until it rests."""
    creature.go_to(target)
    poses = [creature.joints]
    while not creature.resting:
        assert len(poses) <= most_steps, f"still on its way to {target}, at {creature.head}"
        creature.advance(STEP)
        poses.append(creature.joints)
    return poses


def strides(poses):
    return np.hypot(*np.diff([pose[0] for pose in poses], axis=0).T)


def solid_of(world):
    tilemap = world.tilemap
    inside = shapely.box(0, 0, tilemap.width, tilemap.height)
    parts = [inside.buffer(2).difference(inside)]
    parts += [shapely.box(x, y, x + 1, y + 1) for y, x in np.argwhere(tilemap.rows)]
    for each in world.obstacles:
        if isinstance(each, Circle):
            parts.append(shapely.Point(each.center).buffer(each.radius, quad_segs=8))
        else:
            box = shapely.box(*each.rect.corners[0], *each.rect.corners[2])
            parts.append(affinity.rotate(box, each.degrees))
    solid = shapely.union_all(parts)
    shapely.prepare(solid)
    return solid


def assert_stays_clear(creature, poses, solid):
    """No circle in anything solid; no link, and no joint's move, through it."""
    poses = np.array(poses)
    radii = np.array(creature._body.radii)
    assert not shapely.dwithin(solid, shapely.points(poses), radii - 1e-9).any()
    links = np.stack([poses[:, :-1], poses[:, 1:]], axis=2)
    moves = np.stack([poses[:-1], poses[1:]], axis=2)
    for lines in links, moves:
        assert not shapely.intersects(solid, shapely.linestrings(lines.reshape(-1, 2, 2))).any()
    assert np.linalg.norm(np.diff(poses, axis=1), axis=2).max() < 0.36


# ---- Steering ----


@pytest.mark.parametrize(
    ("heading", "wanted", "max_turn", "expected"),
    [
        (0, 90, 15, 15),
        (0, -90, 15, -15),
        (0, -10, 15, -10),
        (170, -170, 15, -175),
        (-170, 170, 30, 170),
        (40, 90, 0, 40),
        (0, 180, 15, -15),
        (720, 5, 15, 5),
    ],
)
def test_steer_turns_the_short_way_and_no_further_than_allowed(heading, wanted, max_turn, expected):
    assert steer(heading, wanted, max_turn) == expected


@given(st.floats(-720, 720), st.floats(-720, 720), st.floats(0, 200))
def test_steer_closes_the_angle_between_two_unit_vectors(heading, wanted, max_turn):
    def between(a, b):
        return abs(np.angle(np.exp(1j * math.radians(a - b)), deg=True))

    new = steer(heading, wanted, max_turn)
    gap = between(heading, wanted)
    assert between(new, heading) == pytest.approx(min(gap, max_turn), abs=1e-9)
    assert between(new, wanted) == pytest.approx(max(gap - max_turn, 0), abs=1e-9)


def test_cornering_speed_is_that_of_the_circle_through_the_target():
    one_radian = math.degrees(1)
    assert cornering_speed(4, 90, one_radian) == pytest.approx(2)
    assert cornering_speed(4, -150, one_radian) == pytest.approx(2)
    assert cornering_speed(4, 30, 3 * one_radian) == pytest.approx(12)
    assert cornering_speed(4, 0, 90) == math.inf


# ---- In the open ----


@pytest.mark.parametrize(("speed", "turn_rate"), [(3, 720), (12, 90)])
def test_speed_turning_and_bends_are_limited(speed, turn_rate):
    creature = Creature(FIELD, straight(), speed=speed, turn_rate=turn_rate)
    poses = run(creature, (4, 24))
    moves = np.diff([complex(*pose[0]) for pose in poses])
    assert abs(moves).max() == pytest.approx(speed * STEP)
    assert abs(np.angle(moves[1:] / moves[:-1], deg=True)).max() == pytest.approx(turn_rate * STEP)
    assert max(abs(bends(pose)).max() for pose in poses) <= 24 + 1e-6
    assert np.linalg.norm(np.diff(poses, axis=1), axis=2).max() == pytest.approx(0.25)


@pytest.mark.parametrize("degrees", [30, 90, 135, 180, -90])
@pytest.mark.parametrize("distance", [0.45, 2])
def test_it_never_orbits_a_near_target(degrees, distance):
    creature = Creature(FIELD, straight(count=3), speed=12, turn_rate=90)
    target = creature.head + Vec2(distance, 0).rotated(degrees)
    run(creature, target, most_steps=240)  # the time for one whole turn
    assert math.dist(creature.head, target) < 0.4


def test_it_slows_down_and_then_does_not_move_at_all():
    creature = Creature(FIELD, straight())
    poses = run(creature, (26, 22))
    assert strides(poses)[-1] < strides(poses).max() / 2
    for _ in range(3):
        creature.go_to((26, 22))
        creature.advance(5)
        assert creature.resting and np.array_equal(creature.joints, poses[-1])


def test_the_frame_rate_does_not_change_the_motion():
    ends = []
    for frames in 1, 7, 60, 144:
        creature = Creature(FIELD, straight(), food=[Circle(21, 20, 0.5)])
        creature.go_to((30, 25))
        for _ in range(frames):
            creature.advance(1 / frames)
        ends.append(creature.joints)
    assert ends[0][0, 0] > 24 and all(np.array_equal(end, ends[0]) for end in ends)


def test_it_eats_what_its_head_meets_and_grows_up_to_a_limit():
    food = [Circle(x, 20, 0.6) for x in (22, 24, 26)] + [Circle(24, 23, 0.6)]
    creature = Creature(FIELD, straight(), food=food, most_joints=27)
    poses = run(creature, (34, 20))
    assert sorted({len(pose) for pose in poses}) == [20, 23, 26, 27]
    assert (creature.eaten, creature.food, len(food)) == (3, food[3:], 4)
    assert np.hypot(*np.diff(poses[-1], axis=0).T) == pytest.approx(0.25)


# ---- Among walls ----


def random_world(rng):
    rows = [[rng.random() < 0.22 for _ in range(14)] for _ in range(9)]
    obstacles = [Circle(rng.uniform(0, 14), rng.uniform(0, 9), rng.uniform(0.2, 1)) for _ in "ab"]
    obstacles += [
        RotatedRect(Rect(rng.uniform(0, 12), rng.uniform(0, 9), 3, 0.05), rng.uniform(0, 180))
        for _ in "ab"
    ]
    return levels.own(World(TileMap(np.array(rows, int)), obstacles))


@pytest.mark.slow
@pytest.mark.parametrize(("speed", "turn_rate"), [(12, 720), (12, 150), (6, 360)])
@pytest.mark.parametrize("place", ["garden", "maze", "random"])
def test_a_long_run_stays_out_of_everything_and_arrives(place, speed, turn_rate, seed=0):
    rng = random.Random(f"{place} {speed} {turn_rate} {seed}")
    level = random_world(rng) if place == "random" else getattr(levels, place)()
    creature = Creature(level.world, level.pose, speed=speed, turn_rate=turn_rate)
    solid, tilemap = solid_of(level.world), level.world.tilemap
    rooms = np.argwhere(creature._navigator.region(tilemap.cell_at(creature.head)))[:, ::-1]
    poses = [creature.joints]
    while len(poses) < 1000:
        for _ in range(4):  # change its mind on the way, with targets in walls and off the map
            creature.go_to(
                (rng.uniform(-1, tilemap.width + 1), rng.uniform(-1, tilemap.height + 1))
            )
            for _ in range(rng.randint(5, 40)):
                creature.advance(STEP)
                poses.append(creature.joints)
        target = rooms[rng.randrange(len(rooms))] + 0.5
        poses += run(creature, target)
        assert math.dist(creature.head, target) < 0.4
    assert_stays_clear(creature, poses, solid)


@pytest.mark.slow
@pytest.mark.parametrize("turn_rate", [90, 720])
def test_u_turns_in_a_winding_dead_end_at_top_speed_and_full_length(turn_rate):
    world = world_of("...... #####. ...... .#####")
    creature = Creature(world, [(0.5, 0.5)] * 64, speed=12, turn_rate=turn_rate)
    poses = []
    for target in (0.5, 3.5), (3.5, 2.5), (1.5, 2.5), (0.5, 0.5):
        poses += run(creature, target)
        assert math.dist(creature.head, target) < 0.4
    assert_stays_clear(creature, poses, solid_of(world))


def test_growing_in_a_corridor_puts_no_joint_in_a_wall():
    world = world_of("..... ####. .....")
    creature = Creature(world, [(0.5, 0.5)] * 4, food=[Circle(4.5, y, 0.3) for y in (0.5, 2.5)])
    poses = run(creature, (0.5, 2.5))
    assert len(poses[-1]) == 10
    assert_stays_clear(creature, [pose for pose in poses if len(pose) == 10], solid_of(world))


def test_it_takes_the_route_that_a_star_finds():
    level = levels.maze()
    creature, tilemap = Creature(level.world, level.pose[:4], speed=12), level.world.tilemap
    path = find_path(tilemap, tilemap.cell_at(creature.head), (21, 11), diagonal=True)
    visited = {tilemap.cell_at(pose[0]) for pose in run(creature, (21.5, 11.5))}
    assert {cell for cell in visited if cell[0] > 10} == {c for c in path.cells if c[0] > 10}


def test_mud_is_slow_and_is_avoided_when_there_is_a_way_round():
    wading = Creature(world_of("~~~~~~"), [(0.5, 0.5)] * 2, speed=5)
    assert strides(run(wading, (5.5, 0.5))).max() == pytest.approx(STEP)
    world = world_of("......... ......... ...~~~... ...~~~...")
    poses = run(Creature(world, [(0.5, 3.5)] * 2), (8.5, 3.5))
    assert min(pose[0, 1] for pose in poses) < 2


@pytest.mark.parametrize(
    ("target", "cell"), [((4.5, 0.5), (2, 0)), ((1.5, 2.6), (1, 1)), ((-50, 0.2), (0, 0))]
)
def test_with_no_way_there_it_gets_as_near_as_it_can(target, cell):
    world = world_of("...#. ...## #####")
    creature = Creature(world, [(1.5, 0.5)] * 5)
    run(creature, target)
    assert world.tilemap.cell_at(creature.head) == cell


def test_it_does_not_squeeze_between_diagonal_walls():
    creature = Creature(world_of(".# #."), [(0.5, 0.5)] * 5, speed=12)
    assert len(run(creature, (1.5, 1.5))) == 1


def test_it_gives_up_pushing_at_a_gap_slightly_too_narrow():
    posts = [Rect(3, 0, 1, 1.19), Rect(3, 1.81, 1, 1.19)]
    creature = Creature(world_of("....... ....... .......", *posts), straight(1.5, 1.5, 3))
    run(creature, (4.6, 1.5), most_steps=300)
    assert creature.head.x < 3


def test_a_seam_between_wall_tiles_pushes_straight_out():
    center, touches = world_of(".... ####")._push_out((2.05, 0.8), 0.3)
    assert center == pytest.approx((2.05, 0.7))
    ((point, normal),) = touches
    assert point == pytest.approx((2.05, 1)) and normal == (0, -1)


# ---- Bad input ----


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: steer(0, math.nan, 5), ValueError, "wanted"),
        (lambda: steer("north", 0, 5), TypeError, "heading"),
        (lambda: steer(0, 0, -1), ValueError, "max_turn"),
        (lambda: World([[0]]), TypeError, "tilemap"),
        (lambda: World(TileMap([[0]], tile_size=16)), ValueError, "tile_size of 1, got 16"),
        (lambda: world_of("..", (1, 1)), TypeError, "obstacle"),
        (lambda: Creature(FIELD.tilemap, straight()), TypeError, "world"),
        (lambda: Creature(FIELD, [(5, 5)]), ValueError, "at least two"),
        (lambda: Creature(FIELD, straight(1)), ValueError, r"joints\[3\].*wall"),
        (lambda: Creature(FIELD, [(5, 5), (5.26, 5)]), ValueError, r"joints\[1\].*within 0.25"),
        (lambda: Creature(FIELD, straight(), speed=12.5), ValueError, "at most 12"),
        (lambda: Creature(FIELD, straight(), speed=0), ValueError, "speed"),
        (lambda: Creature(FIELD, straight(), turn_rate=0), ValueError, "turn_rate"),
        (lambda: Creature(FIELD, straight(), food=[(1, 1)]), TypeError, "food"),
        (lambda: Creature(FIELD, straight()).go_to((1, math.inf)), ValueError, "target"),
        (lambda: Creature(FIELD, straight()).advance(-1), ValueError, "seconds"),
    ],
)
def test_bad_input_is_refused_by_name(make, error, words):
    with pytest.raises(error, match=words):
        make()
