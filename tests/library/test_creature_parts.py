"""The creature's world, navigator, body and gait, each on a case small enough to draw."""

import math

import numpy as np
import pytest

from lesson_lib import Circle, Rect, RotatedRect, TileMap, Vec2, bends, parse_map
from lesson_lib.chain import within
from lesson_lib.creature import Creature, World
from lesson_lib.creature.body import Body
from lesson_lib.creature.world import Navigator, flood

STEP = 1 / 60


def field(*obstacles, size=9):
    return World(TileMap(np.zeros((size, size), int)), obstacles)


def world_of(art, *obstacles):
    return World(parse_map("\n".join(art.split())), obstacles)


def route(world, start, target):
    return Navigator(world, 0.33).route(start, target)


# ---- The world ----


@pytest.mark.parametrize(
    ("obstacle", "cells"),
    [
        (Circle(2.5, 4.5, 0.6), {(2, 4), (1, 4), (3, 4), (2, 3), (2, 5)}),
        (RotatedRect(Rect(1, 4, 3, 1), 90), {(2, 3), (2, 4), (2, 5)}),
        (Rect(-3, 8, 4, 5), {(0, 8)}),
    ],
)
def test_an_obstacle_stands_on_the_cells_of_the_map_that_it_overlaps(obstacle, cells):
    assert set(field(obstacle)._standing_on) == cells


@pytest.mark.parametrize("center", [(0.2, 4), (8.8, 4), (4, 0.2), (4, 8.8)])
def test_every_edge_of_the_map_is_solid(center):
    assert field()._is_free(center, 0.1)
    assert not field()._is_free(center, 0.3)


# ---- The navigator ----


def test_a_route_goes_diagonally_round_an_obstacle_and_ends_on_the_target():
    world = world_of(".... ....", Circle(2.5, 0.5, 0.2))
    corners = [(0.5, 0.5), (1.5, 1.5), (2.5, 1.5), (3.5, 1.5), (3.5, 0.5)]
    assert route(world, (0.5, 0.5), (3.6, 0.4)) == [*corners, (3.6, 0.4)]


def test_only_mud_on_the_way_rules_out_the_straight_line():
    world = world_of("...~ ....")
    assert route(world, (0.5, 1.5), (3.6, 1.4)) == [(3.6, 1.4)]
    assert route(world, (0.5, 0.5), (3.6, 0.4))[-2:] == [(3.5, 0.5), (3.6, 0.4)]


@pytest.mark.parametrize("end", [(8, 1), (1, 8), (6, 7)])
def test_a_post_anywhere_along_a_line_blocks_the_view(end):
    start = Vec2(1, 1)
    assert Navigator(field(), 0.33)._sees(start, end)
    for share in 0.04, 0.3, 0.6, 1:
        post = Circle(*(start + (end - start) * share), 0.01)
        assert not Navigator(field(post), 0.33)._sees(start, end)


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_search_starts_on_the_nearest_cell_in_sight_that_is_free(way):
    spot, way = Vec2(2.5, 6.5), Vec2(*way)
    navigator = Navigator(field(Circle(*(spot - way * 0.3), 0.1)), 0.33)
    assert navigator.nearest_road(spot + way * 0.2) == Vec2(2, 6) + way


def test_with_no_free_cell_in_sight_there_is_no_route():
    assert route(world_of(".#.", Circle(0.05, 0.05, 0.01)), (0.5, 0.5), (2.5, 0.5)) == []


def test_a_target_in_a_wall_is_swapped_for_the_nearest_cell():
    world = world_of(".## .## .##")
    for y in 1.1, 1.9:
        assert route(world, (0.5, 0.5), (2.5, y))[-1] == (0.5, 1.5)


def test_a_region_is_what_can_be_reached_without_a_squeeze():
    world = world_of(".#. #..")
    assert flood(world.tilemap, (2, 0)).tolist() == [[0, 0, 1], [0, 1, 1]]
    navigator = Navigator(world, 0.33)
    assert [navigator.region(cell).sum() for cell in [(0, 0), (2, 0), (0, 0)]] == [1, 3, 1]


# ---- The body ----


def test_the_last_fourteen_joints_taper_evenly():
    radii = Body(field(), [(4, 4)] * 20).radii
    assert radii == pytest.approx([0.33, *[0.3] * 5, *np.linspace(0.3, 0.15, 14)])


def test_a_short_body_grows_just_behind_its_head():
    body = Body(field(), [(4, 4), (4.25, 4), (4.5, 4)])
    body.grow()
    assert [x for x, _ in body.joints] == [4, 4.25, 4.25, 4.5]


def test_a_move_is_cut_short_along_its_own_line():
    assert within((1, 2), (7, 10), 2.5) == (2.5, 4)
    assert within((1, 2), (7, 10), 11) == (7, 10)


def test_the_body_reports_a_push_on_its_head():
    body = Body(field(), [(4, 0.4), (4, 0.65)])
    assert body.touches == []
    assert body.move_head((4, 0.35)) is False
    assert body.move_head((4, 0.2)) is True
    assert body.joints[0] == pytest.approx((4, 0.33))
    assert [touch.normal for touch in body.touches] == [(0, 1)]


def test_the_thin_tail_is_not_pushed_out_on_the_far_side_of_a_post():
    body = Body(field(Circle(4, 4, 0.01)), [(3.6, 4), (3.82, 4)])
    place, _ = body._try_move(1, (5, 4))
    assert place == pytest.approx((3.84, 4))


def test_a_sharp_turn_in_the_open_bends_the_neck_by_24_degrees():
    body = Body(field(), [(4, 4), (3.75, 4), (3.5, 4)])
    body.move_head((4, 4.2))
    assert abs(bends(body.joints)) == pytest.approx([24])


# ---- The gait ----


def walker(**options):
    return Creature(field(size=40), [(5, 20), (4.75, 20)], **options)


def test_it_starts_at_rest_facing_away_from_its_neck():
    creature = Creature(field(), [(4, 4), (4, 4.25)])
    assert (creature.heading, creature.speed, creature.turn_rate) == (-90, 6, 360)
    assert creature.resting


def test_it_turns_no_faster_than_its_turn_rate():
    creature = walker(turn_rate=120)
    creature.go_to((5, 30))
    creature.advance(0.25)
    assert creature.heading == pytest.approx(30)


def test_short_frames_add_up_and_time_at_rest_is_not_saved():
    creature = walker()
    creature.advance(5)
    creature.go_to((30, 20))
    creature.advance(STEP / 2)
    assert creature.head == (5, 20)
    creature.advance(STEP / 2)
    assert math.dist(creature.head, (5, 20)) == pytest.approx(6 / 60)


@pytest.mark.parametrize(("distance", "sway"), [(30, 24), (2, 12), (0.9, 0)])
def test_it_sways_once_a_second_and_less_as_it_nears_the_target(distance, sway):
    creature = walker(speed=1e-6)
    creature.go_to((5 + distance, 20))
    for expected in sway, 0, -sway, 0:
        creature.advance(0.25)
        assert creature.heading == pytest.approx(expected, abs=1e-3)


def test_it_does_not_sway_on_a_route_between_walls():
    creature = Creature(world_of("..... ####."), [(0.5, 0.5)] * 2, speed=1)
    creature.go_to((4.5, 1.5))
    creature.advance(0.25)
    assert creature.heading == 0


def test_it_stops_growing_at_64_joints():
    creature = walker(food=[Circle(5, 20, 1)] * 30)
    creature.go_to((30, 20))
    creature.advance(STEP)
    assert (creature.eaten, len(creature.joints)) == (30, 64)


# ---- Keeping to a route ----


def misled(*stale):
    """A creature whose target is behind a wall, and whose route runs straight through it."""
    creature = Creature(world_of(".#.. ...."), [(0.5, 0.5)] * 2)
    creature.go_to((3.5, 0.5))
    creature._route = list(stale)
    return creature


def test_a_bump_on_the_last_stretch_makes_it_think_again_at_once():
    creature = misled((3.5, 0.5))
    creature.advance(STEP)
    assert creature._route == [(3.5, 0.5)]
    creature.advance(STEP)
    assert (0.5, 1.5) in creature._route


def test_earlier_on_it_pushes_for_a_moment_before_it_thinks_again():
    creature = misled((2.5, 0.5), (3.5, 0.5))
    creature.advance(0.15)
    assert creature._route == [(2.5, 0.5), (3.5, 0.5)]
    creature.advance(3)
    assert math.dist(creature.head, (3.5, 0.5)) < 0.4


@pytest.mark.parametrize("before", [[], [True] * 20 + [False]], ids=["fresh", "once freed"])
def test_it_gives_up_after_half_a_second_of_unbroken_pushing(before):
    creature = walker()
    creature.go_to((30, 20))
    for blocked in before + [True] * 29:
        creature._review_route(False, blocked=blocked)
    assert not creature.resting
    creature._review_route(False, blocked=True)
    assert creature.resting


def test_a_point_on_the_way_is_passed_from_further_off_than_the_end():
    creature = walker()
    for points, left in ([5.6, 9], [9]), ([6, 9], [6, 9]), ([5.6], [5.6]):
        creature._route = [(x, 20) for x in points]
        creature._tick_off()
        assert [x for x, _ in creature._route] == left
