"""Remake the README's picture: python -m tests.tools.dragon_gif docs/dragon.gif"""

import argparse
from pathlib import Path

import numpy as np

from lesson_lib._lessons.dragon import levels
from lesson_lib._lessons.dragon.film import gif
from lesson_lib._lessons.dragon.game import FRAME, Game
from lesson_lib._lessons.dragon.pose import Pose, evenly
from lesson_lib._lessons.dragon.scenery import FRUIT_RADIUS
from lesson_lib.shapes import Circle

_SECONDS = 4  # a whole number of sways and wing beats, so that the loop has no seam
_CORNERS = (11, 4), (16, 4.6), (16.2, 9.6), (11.4, 9.6), (9.4, 5.6), (6.2, 8.2), (5.4, 5), (8, 3)
_FRUIT = (13.6, 4.5), (13.8, 9.3), (6.6, 6.6)


class _Lap(Game):
    """Each fruit grows back in its place when the next is eaten, so every lap is the same."""

    def grow_fruit(self) -> None:
        far = [place for place in _FRUIT if (self.head - place).length > 2]
        self.food = [Circle(*place, FRUIT_RADIUS) for place in far]


def poses() -> list[Pose]:
    """The last of a few laps after a moving target, by when the dragon is in its stride."""
    game = _Lap(levels.garden(), most_joints=levels.JOINTS)
    game.speed = 10
    frames = round(_SECONDS / FRAME)
    course = np.array(_CORNERS)
    for _ in range(4):  # cut every corner
        ahead = np.roll(course, -1, axis=0)
        course = np.hstack([3 * course + ahead, course + 3 * ahead]).reshape(-1, 2) / 4
    course = np.vstack([course, course[0]])
    targets = evenly(course, np.hypot(*np.diff(course, axis=0).T).sum() / frames)
    for target in [*targets[:frames]] * 3:
        game.go_to(target)
        game.advance(FRAME)
    return list(game.film)[-frames:]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the GIF to write or replace")
    parser.parse_args().file.write_bytes(gif(levels.garden().world, poses(), "dragon", colors=38))
