from lesson_lib.figures import circle_rotated_rect
from tests.driver import drag, move, press


def test_swung_clear_would_hit_with_no_turn():
    live = circle_rotated_rect.two_frames()
    press(live, "Swung clear")
    move(live, angle=0)
    assert live.caption.startswith("Hit")


def test_the_ball_can_be_dragged_in_the_boxs_frame_and_the_box_turned_by_its_grip():
    live = circle_rotated_rect.two_frames()
    move(live, angle=0, ball_x=50, ball_y=80)
    drag(live, (85, 46), (50, 90))
    assert live.values["angle"] == 90
    drag(live, (34, 0), (10, -20), ax=live.figure.axes[1])
    assert (live.values["ball_x"], live.values["ball_y"]) == (70, 56)
