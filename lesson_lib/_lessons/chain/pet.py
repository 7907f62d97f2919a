"""The reward for a chain that works: a snake that the student's function drags along."""

from lesson_lib._checks import Point
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, slider, stage
from lesson_lib.vector import Vec2

_JOINTS, _LINK = 22, 3


def snake(function: Function, _case: Case) -> LiveFigure:
    fig, ax = stage(120, 45)
    ax.set(xticks=[], yticks=[], facecolor="#e6f2d3")
    pen = Pen(ax)
    joints: list[Point] = []

    def lie_down(_live: object = None) -> None:
        joints[:] = [(80.0, 22.0)]
        for i in range(1, _JOINTS):
            x, y = Vec2(-_LINK, 0).rotated(9 * abs(i % 14 - 7) - 35) + joints[-1]
            joints.append((x, y))

    def draw(x: float, y: float) -> str:
        joints[:] = function(list(joints), (x, y), _LINK)
        widths = [1 + 1.8 * i / _JOINTS for i in range(_JOINTS - 1)] + [3.6]
        pen.circles(joints[::-1], [width + 0.4 for width in widths], "#14402c", fill=1, width=0)
        pen.circles(joints[::-1], widths, "#22935a", fill=1, width=0)
        pen.dots(joints[2::2], "#d6ec7c", size=5, rim=0)
        ahead = (Vec2(*joints[0]) - joints[1]).unit() * 2
        pen.dots([ahead.rotated(side) + joints[0] for side in (-55, 55)], colors.INK, size=7, rim=2)
        return tr("Drag the snake's head. Every joint is placed by your function.")

    lie_down()
    return LiveFigure(
        fig,
        draw,
        {"x": slider("x", 82, 0, 120, step=0.5), "y": slider("y", 22, 0, 45, step=0.5)},
        handles=[Handle("x", "y", at=lambda x, y: (x + 4, y + 4))],
        on_reset=lie_down,
        description=tr("A snake whose joints are placed by your function."),
    )
