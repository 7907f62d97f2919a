from lesson_lib.figures import start_here
from tests.driver import drag


def test_the_setup_check_passes_only_once_the_ball_is_in_the_ring():
    live = start_here.setup_check()
    assert "It works" not in live.caption
    drag(live, (18, 12), (108, 12))
    assert "It works" in live.caption
