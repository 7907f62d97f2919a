from lesson_lib import reach
from lesson_lib.exercises import check


def test_the_librarys_pose_is_right_although_it_is_another():
    assert check("reach", reach).state == "borrowed"


def test_a_stretched_link_is_explained():
    result = check("reach", lambda joints, target, _: [*joints[:-1], target])
    assert not result.passed and "changed its length" in result.message
