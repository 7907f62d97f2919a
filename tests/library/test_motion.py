import itertools
import math
import random

import pytest
import shapely

from lesson_lib.any_shape import overlaps
from lesson_lib.motion import move_and_slide, slide, slide_with_stops, sweep
from lesson_lib.shapes import Circle, Rect, Segment, shifted
from lesson_lib.tilemap import TileMap
from lesson_lib.vector import Vec2
from tests.library.shapely_peer import core, gap, random_shape, unit_length

BOX, BALL, WALL = Rect(0, 0, 1, 1), Circle(0, 0, 1), Rect(10, -5, 0.5, 10)


def trail_overlaps(shape, motion, obstacle):
    """Shapely's verdict on all the ground that the shape covers."""
    (start, r), (end, _), (other, s) = core(shape), core(shifted(shape, motion)), core(obstacle)
    trail = shapely.GeometryCollection([start, end]).convex_hull
    return trail.distance(other) < r + s - 1e-12 if r + s else (trail & other).area > 1e-12


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(
    "kinds", list(itertools.product(["rect", "circle"], repeat=2)), ids="-".join
)
def test_sweep_against_shapely(kinds, whole):
    rng = random.Random(8)
    pick = rng.randint if whole else rng.uniform
    for _ in range(400):
        shape, obstacle = (random_shape(kind, rng, whole=whole) for kind in kinds)
        away = Vec2(pick(-9, 9), pick(-9, 9))
        shape, motion = shifted(shape, away), Vec2(pick(-8, 8), pick(-8, 8)) - away
        hit = sweep(shape, motion, obstacle)
        assert (hit is not None) == trail_overlaps(shape, motion, obstacle)
        if hit and not overlaps(shape, obstacle):
            there = shifted(shape, motion * hit.time)
            assert 0 <= hit.time < 1
            assert unit_length(hit.normal)
            assert hit.normal.dot(motion) < 0
            assert not overlaps(there, obstacle)
            assert gap(there, obstacle) == pytest.approx(0, abs=1e-9)
            assert gap(shifted(there, hit.normal), obstacle) == pytest.approx(1)
            assert sweep(there, hit.normal, obstacle) is None


@pytest.mark.parametrize(
    ("shape", "motion", "obstacle", "time", "normal"),
    [
        (BOX, (20, 0), WALL, 0.45, (-1, 0)),
        (BALL, (20, 0), WALL, 0.45, (-1, 0)),
        (BALL, (0, -8), Circle(0, -5, 2), 0.25, (0, 1)),
        (BOX, (0, 0.5), Rect(0, 1.25, 1, 1), 0.5, (0, -1)),  # slowly
        (BALL, (0.25, 0), Circle(2.125, 0, 1), 0.5, (-1, 0)),
        (BOX, (1, 5), Rect(1, 0, 1, 1), 0, (-1, 0)),  # touching, and moving in
        (BOX, (-1, 0), Rect(-1, 0, 1, 1), 0, (1, 0)),
        (BALL, (1, 5), Rect(1, -1, 1, 2), 0, (-1, 0)),
        (BALL, (1, 5), Circle(2, 0, 1), 0, (-1, 0)),
        (BOX, (-9, 0), Rect(0.75, 0, 1, 1), 0, (-1, 0)),  # overlapping, even though leaving
        (BALL, (0, 0), Circle(0, 1, 1), 0, (0, -1)),
        (BOX, (8, 4), Rect(5, 3, 2, 2), 0.5, (0, -1)),  # corner to corner
        (BOX, (4, 8), Rect(3, 5, 2, 2), 0.5, (-1, 0)),
        (BOX, (4, 4), Rect(3, 3, 2, 2), 0.5, (0, -1)),
    ],
)
def test_known_hits_are_exact(shape, motion, obstacle, time, normal):
    assert repr(sweep(shape, motion, obstacle).time) == repr(float(time))
    assert sweep(shape, motion, obstacle).normal == normal


@pytest.mark.parametrize(
    ("shape", "motion", "obstacle"),
    [
        (BOX, (9, 0), WALL),  # touching at the end
        (BALL, (9, 0), WALL),
        (BALL, (3, 0), Circle(5, 0, 1)),
        (Circle(0, 0, 5), (7, 0), Rect(10, 4, 2, 2)),
        (BOX, (9, 0), Rect(3, 1, 2, 2)),  # grazing
        (BOX, (9, 9), Rect(4, 1, 2, 2)),
        (BALL, (9, 0), Rect(3, 1, 2, 2)),
        (Circle(0, 0, 2), (28, 21), Circle(1, 7, 3)),
        (BOX, (-1, 0), Rect(1, 0, 1, 1)),  # leaving
        (BALL, (-1, 0), Circle(2, 0, 1)),
        (BOX, (0, 0), Rect(1, 0, 1, 1)),  # still
        (BALL, (0, 0), Circle(2, 0, 1)),
    ],
)
def test_known_misses(shape, motion, obstacle):
    assert sweep(shape, motion, obstacle) is None


@pytest.mark.parametrize("motion", [(0, 0), (0, 1), (-0.5, 0)])
def test_an_overlap_too_faint_for_floats_is_a_touch(motion):
    ball = Circle(0.1, 0, 0.9)  # as stored, 0.1 + 0.9 is a little more than 1
    assert sweep(ball, motion, Rect(1, -5, 1, 10)) is None
    assert sweep(Circle(0.1, 0, 0.45), motion, Circle(1, 0, 0.45)) is None


def test_a_hit_is_immutable_and_prints_plainly():
    hit = sweep(BOX, (20, 0), WALL)
    assert repr(hit) == "Hit(time=0.45, normal=Vec2(-1, 0))"
    with pytest.raises(AttributeError):
        hit.time = 0


def test_a_ball_meets_a_corner_on_the_round():
    hit = sweep(Circle(0, 0, 5), (14, 0), Rect(10, 4, 2, 2))
    assert (hit.time, *hit.normal) == pytest.approx((0.5, -0.6, -0.8))


@pytest.mark.parametrize("speed", [1e3, 1e18, 1e300])
@pytest.mark.parametrize("obstacle", [WALL, Circle(11, 0, 1)])
@pytest.mark.parametrize("shape", [BOX, BALL])
def test_no_speed_is_too_great(shape, obstacle, speed):
    hit = sweep(shape, (speed, 0), obstacle)
    assert (hit.time * speed, *hit.normal) == pytest.approx((9, -1, 0))


def test_a_shot_from_far_away_keeps_its_normal():
    hit = sweep(Circle(-1e15, 3, 2), (2e15, 0), Circle(0, 0, 3))
    assert hit.normal == pytest.approx((-0.8, 0.6))


def test_a_near_graze_keeps_every_digit_of_its_normal():
    hit = sweep(Circle(-5, 1 - 2**-53, 0.5), (10, 0), Circle(0, 0, 0.5))
    assert hit.normal == pytest.approx((-(2**-26), 1), rel=1e-15, abs=0)


def test_sweep_refuses_bad_input():
    with pytest.raises(TypeError, match="shape must be a Rect or Circle"):
        sweep(Segment((0, 0), (1, 1)), (1, 0), WALL)
    with pytest.raises(TypeError, match="obstacle must be"):
        sweep(BOX, (1, 0), (3, 3))
    with pytest.raises(ValueError, match=r"motion x.*inf"):
        sweep(BOX, (math.inf, 0), WALL)


def level(text, tile_size=1):
    return TileMap([[int(c == "#") for c in row] for row in text.split("/")], tile_size=tile_size)


def random_level(rng, tile_size):
    rows = [[int(rng.random() < 0.15) for _ in range(9)] for _ in range(7)]
    for row in rows[2:5]:
        row[3:6] = 0, 0, 0
    return TileMap(rows, tile_size=tile_size)


def test_no_seam_catches_a_box_on_the_floor():
    end = slide(Rect(0.15, 0.2, 0.8, 0.8), (3, 0.1), level("...../#####"))
    assert (end.x, end.y) == pytest.approx((3.15, 0.2))


@pytest.mark.parametrize(
    ("text", "start", "motion", "end"),
    [
        ("..../####", (0, 0), (3, 9), (3, 0)),
        ("..../..../####", (0, 0), (3, 3), (3, 1)),  # lands exactly on a seam
        (".#/.#/.#/.#", (0, 3), (9, -3), (0, 0)),
        (".#./.../...", (0, 0), (0, 0), (0, 0)),
        (".../.#./...", (0, 0), (2, 1), (2, 0)),  # corner to corner keeps the faster part
        (".../.#./...", (0, 0), (1, 2), (0, 2)),
        (".../.#./...", (0, 0), (2, 2), (2, 0)),
        (".#/#.", (0, 0), (1, 1), (0, 0)),  # no squeezing between diagonal walls
        ("..#./..../#.../....", (0, 0), (3, 3), (3, 3)),  # grazes both walls
        ("...#./.....", (0, 0), (1e308, 0), (2, 0)),
        ("...../.....", (3, 1), (-1e308, -1e300), (0, 0)),
    ],
)
def test_known_slides(text, start, motion, end):
    assert slide(Rect(*start, 1, 1), motion, level(text)) == Rect(*end, 1, 1)


def test_slide_is_a_sweep_against_every_wall_and_then_another():
    rng = random.Random(9)
    for _ in range(120):
        tilemap = random_level(rng, 1)
        cells = itertools.product(range(-1, 10), range(-1, 8))
        walls = [Rect(x, y, 1, 1) for x, y in cells if tilemap.is_blocked((x, y))]
        box = Rect(*(rng.uniform(low, low + 1.4) for low in (3, 2, 0.1, 0.1)))
        motion = Vec2(rng.uniform(-9, 9), rng.uniform(-9, 9))
        end = slide(box, motion, tilemap)
        while hits := [hit for wall in walls if (hit := sweep(box, motion, wall))]:
            hit = min(hits, key=lambda hit: hit.time)
            box, rest = shifted(box, motion * hit.time + hit.normal * 1e-9), motion * (1 - hit.time)
            motion = rest - hit.normal * rest.dot(hit.normal)
        assert (end.x, end.y) == pytest.approx(motion + Vec2(box.x, box.y), abs=1e-6)


@pytest.mark.parametrize("tile_size", [1, 16, 0.1, 0.3, 1 / 3, 1e-7, 12345.678])
def test_slide_takes_its_own_result_frame_after_frame(tile_size):
    rng = random.Random(10)
    for share in 0.3, 0.8, 1, 1.7:
        tilemap = random_level(rng, tile_size)
        box = Rect(3.5 * tile_size, 2.5 * tile_size, share * tile_size, share * tile_size)
        for _ in range(150):
            steps = [0, 1e-17, 0.1, 0.7, 1, 2, rng.random(), 1e9]
            motion = [rng.choice(steps) * rng.choice([-1, 1]) * tile_size for _ in "xy"]
            before, box = box, slide(box, motion, tilemap)
            assert not tilemap.collides(box)
            for old, new, step in (before.x, box.x, motion[0]), (before.y, box.y, motion[1]):
                assert min(old, old + step) <= new <= max(old, old + step)


@pytest.mark.parametrize("tile_size", [1, 0.1, 0.7, 16])
def test_a_box_under_gravity_keeps_its_pace(tile_size):
    tilemap = level("/".join(["." * 40] * 3 + ["#" * 40]), tile_size)
    box = Rect(0, 0, 0.7 * tile_size, 0.9 * tile_size)
    for _ in range(100):
        box = slide(box, Vec2(0.3, 0.37) * tile_size, tilemap)
    assert (box.x, box.bottom) == pytest.approx((30 * tile_size, 3 * tile_size))


@pytest.mark.parametrize("tile_size", [1e23, 3e25, 7e30])
def test_tiles_so_large_that_their_edges_are_rounded_still_stop_a_box(tile_size):
    for wall in range(1, 12):
        tilemap = level("." * wall + "#" + "." * 2, tile_size)
        size = 0.3 * tile_size
        for start, way, stop in (0, 1, wall - 0.3), (wall + 2, -1, wall + 1):
            box = slide(Rect(start * tile_size, 0, size, size), (way * 1e40, 0), tilemap)
            assert not tilemap.collides(box)
            assert box.x / tile_size == pytest.approx(stop)


def test_a_small_box_gets_to_the_far_edge_of_the_map():
    assert slide(Rect(0, 0, 0.5, 0.5), (9, 9), level(".../...")) == Rect(2.5, 1.5, 0.5, 0.5)


def test_slide_refuses_bad_input():
    for box in Rect(0.5, 0, 1, 1), Rect(-0.5, 0, 1, 1):
        with pytest.raises(ValueError, match="in a wall or off the map"):
            slide(box, (0, 0), level(".#"))
    with pytest.raises(TypeError, match="rect must be a Rect"):
        slide(BALL, (0, 0), level(".."))
    with pytest.raises(TypeError, match="tilemap must be a TileMap"):
        slide(BOX, (0, 0), [[0]])
    with pytest.raises(ValueError, match=r"motion y.*nan"):
        slide(BOX, (0, math.nan), level(".."))


@pytest.mark.parametrize("tile_size", [1, 3, 0.1, 0.3, 0.7, 1 / 3, 1.1, 12345.678])
def test_a_box_as_big_as_a_tile_follows_a_winding_corridor(tile_size):
    rows = ["#" * i + ".." + "#" * (20 - i) for i in range(20)]
    tilemap, box = level("/".join(rows), tile_size), Rect(0, 0, tile_size, tile_size)
    for way, corner in (1, (20, 19)), (-1, (0, 0)):
        for _ in range(20):
            box = slide(box, (way * 5 * tile_size, 0), tilemap)
            box = slide(box, (0, way * 5 * tile_size), tilemap)
        assert (box.x / tile_size, box.y / tile_size) == pytest.approx(corner)


def test_the_path_of_a_slide_has_a_box_at_each_wall():
    move, stops = slide_with_stops(BOX, Vec2(8, 4), level("...../...../#####"))
    assert [(box.x, box.y) for box in (*stops, move.rect)] == [(2, 1), (4, 1), (4, 1)]


def test_sliding_on_from_a_hit_along_the_tangent_is_a_graze():
    rng, hits = random.Random(14), 0
    shots = [(Circle(0, -3, 1), Vec2(12, 6), Circle(10, 0, 3))]
    for _ in range(1500):
        x, y = rng.choice([0, 1e4]), rng.randint(-4, 4)
        mover = rng.choice([Circle(x, y, rng.randint(1, 9) / 4), Rect(x, y, 1.3, 0.7)])
        obstacle = rng.choice([Circle(x + 10, 0, 3), Rect(x + 8, -1, 2.1, 1.7)])
        shots.append((mover, Vec2(12, rng.randint(-6, 6)), obstacle))
    for mover, motion, obstacle in shots:
        if hit := sweep(mover, motion, obstacle):
            hits += 1
            there = shifted(mover, motion * hit.time)
            for speed in 5, -0.3:
                assert sweep(there, hit.normal.rotated(90) * speed, obstacle) is None
            assert sweep(there, hit.normal.rotated(90) - hit.normal / 1000, obstacle) or (
                isinstance(mover, Rect) and isinstance(obstacle, Rect)  # it may be at a corner
            )
    assert hits > 500


@pytest.mark.parametrize(("dx", "dy"), [(4, 4), (-4, 4), (4, -4), (-4, -4)])
def test_corner_meets_corner_at_equal_speeds_on_the_y_axis(dx, dy):
    hit = sweep(Rect(0, 0, 1, 1), (dx, dy), Rect(dx / 2, dy / 2, 1, 1))
    assert (hit.time, hit.normal) == (0.25, (0, -dy / 4))


def sides_of(move):
    return {side for side in ("left", "right", "top", "bottom") if getattr(move, f"hit_{side}")}


@pytest.mark.parametrize(
    ("start", "motion", "sides"),
    [
        ((1, 1), (0.5, 0.5), set()),
        ((1, 1), (0, 1), set()),  # it only just arrives
        ((1, 2), (0.5, 0), set()),  # it brushes along the floor
        ((1, 2), (0, -1), set()),
        ((1, 2), (0.5, 1e-9), {"bottom"}),
        ((1, 1), (-9, 0), {"left"}),
        ((1, 1), (9, -9), {"right", "top"}),
    ],
)
def test_which_sides_struck(start, motion, sides):
    assert sides_of(move_and_slide(Rect(*start, 1, 1), motion, TileMap([[0] * 3] * 3))) == sides


def test_a_side_struck_just_when_its_part_of_the_move_was_cut_short():
    rng = random.Random(16)
    for _ in range(400):
        rows = [[rng.random() < 0.2 for _ in range(8)] for _ in range(8)]
        rows[4][4] = 0
        box, (dx, dy) = Rect(8.25, 8.5, 1.5, 1.5), (rng.randint(-24, 24) / 4 for _ in "xy")
        move = move_and_slide(box, (dx, dy), TileMap(rows, tile_size=2))
        lost_x, lost_y = box.x + dx - move.rect.x, box.y + dy - move.rect.y
        cut = {"left": lost_x < 0, "right": lost_x > 0, "top": lost_y < 0, "bottom": lost_y > 0}
        assert sides_of(move) == {side for side in cut if cut[side]}
