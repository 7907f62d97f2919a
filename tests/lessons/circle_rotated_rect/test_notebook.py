import itertools

from lesson_lib.exercises import check
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson, read
from tests.driver import drag, tick
from tests.lessons.toys import lesson


def test_the_skeleton_passes_when_it_is_filled_in_as_the_hints_say():
    cells = {cell.id: cell.source for cell in read(find_lesson("04")).cells}
    code, names = cells["a26445b9"].rpartition("\ncheck(")[0], {}
    for filling in [
        "math.radians(-rotated.degrees)",
        "dx * math.cos(back) - dy * math.sin(back)",
        "dx * math.sin(back) + dy * math.cos(back)",
        "Circle(x, y, circle.radius)",
    ]:
        code = code.replace("____", filling, 1)
    exec(f"{cells['5fde29bf']}\n{code}", names)
    assert check("circle_rotated_rect_overlap", names["my_circle_rotated_rect_overlap"]).passed


def swing(names, step):
    """Swing at this step of the first throw. Gives whether it hit, and the x of what it popped."""
    game, hit = names["new_game"](), False
    balloons = set(game.balloons)
    for now in itertools.count():
        names["update"](game, Held(pressed=[" "] * (now == step)), 1 / 60)
        hit |= game.speed != names["THROW"]
        if game.used > 1:
            return hit, [balloon.x for balloon in balloons - set(game.balloons)]


def test_each_balloon_has_its_moment_and_early_swings_go_left():
    names, _ = lesson("04", "A ball flies")
    popped = [x for step in range(20, 110, 2) for x in swing(names, step)[1]]
    assert popped == sorted(popped)
    assert all(popped.count(x) >= 2 for x in (9, 13, 19, 23))


def test_a_bat_ten_times_as_fast_jumps_over_most_balls():
    names, _ = lesson("04", "A ball flies")
    usual = sum(swing(names, step)[0] for step in range(30, 110, 3))
    names["SWING_SPEED"] = 4500
    assert sum(swing(names, step)[0] for step in range(30, 110, 3)) < usual / 2


def test_a_tap_swings_the_bat():
    _, live = lesson("04", "A ball flies")
    drag(live, (5, 5))
    tick(live, 12)
    assert live.game.angle == 0
