"""Runs in the kernel: a lesson's main figure, and the same scene under `interact`.

The peer is what a teacher would write without lesson_lib.live: on each move of a slider, a new
inline figure of ordinary patches and text. It is spared the caption and the other controls.
"""

import contextlib
import math
import tempfile

import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from matplotlib.collections import PatchCollection
from matplotlib.patches import Circle, PathPatch

from lesson_lib.live import marks
from lesson_tools import cli
from tests import driver

STEPS = 400


def main_figure(path):
    return next(live for tags, live in driver.figures_in(path) if "main-figure" in tags)


def on_worked_answers(path):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        cli.main(["copy", folder, "--solutions"])
        return main_figure(path)


def route(live):
    """Where to press, and the places to drag through, as shares of the picture.

    The strides are long, so that even a figure that moves by whole cells changes every time.
    """
    grips = live._dragging.grips
    ax = grips[0].ax if grips else live.figure.axes[0]
    left, bottom, width, height = ax.get_position().bounds
    places = [
        (
            left + width * (0.5 + 0.33 * math.cos(n)),
            1 - bottom - height * (0.5 + 0.33 * math.sin(n)),
        )
        for n in range(STEPS)
    ]
    press = driver.shares(live, grips[0].place(live.values), ax).values() if grips else places[-1]
    return {"press": list(press), "places": places}


def under_interact(live):
    plan = route(live)
    driver.send(live, {"type": "down", **dict(zip("xy", plan["press"], strict=True))})

    def show(step):
        driver.send(live, {"type": "drag", **dict(zip("xy", plan["places"][step], strict=True))})
        driver.tick(live)
        _copy(live.figure)
        plt.show()

    interact(show, step=IntSlider(0, min=0, max=STEPS - 1))


def _copy(original):
    fig = plt.figure(figsize=original.get_size_inches(), dpi=original.dpi)
    for old in original.axes:
        ax = fig.add_axes(old.get_position().bounds)
        ax.set(xscale=old.get_xscale(), yscale=old.get_yscale(), title=old.get_title())
        ax.set(xticks=old.get_xticks(), yticks=old.get_yticks())
        ax.set(xlabel=old.get_xlabel(), ylabel=old.get_ylabel())
        ax.set(xlim=old.get_xlim(), ylim=old.get_ylim(), autoscale_on=False)
        ax.grid(any(line.get_visible() for line in old.get_xgridlines()), color="0.9")
        ax.tick_params(labelleft=bool(old.get_yticklabels()), length=0)
        ax.tick_params(labelbottom=bool(old.get_xticklabels()))
        ax.set_axisbelow(True)
        ax.axison = old.axison
        layers = [artist for artist in old.artists if isinstance(artist, marks.Layer)]
        layers.reverse()  # the background's layers were made last
        moving_last = sorted(layers, key=lambda layer: layer.get_zorder())
        for mark in (mark for layer in moving_last for mark in layer.marks):
            _add(ax, mark)


def _add(ax, mark):
    if isinstance(mark, marks.Camera):
        ax.set(xlim=[x - ax.get_xlim()[0] + mark.corner[0] for x in ax.get_xlim()])
        return
    if isinstance(mark, marks.Sprites):
        wide, high = abs(mark.across) / 2, abs(mark.down) / 2
        for z in mark.centers:
            extent = z.real - wide, z.real + wide, z.imag + high, z.imag - high
            ax.imshow(mark.sprite.image, extent=extent, interpolation="nearest", aspect="auto")
        return
    ink = mark.ink
    style = {"edgecolor": ink.edge, "facecolor": ink.face or "none", "linewidth": ink.width}
    style |= {"linestyle": "--" if ink.dashed and ink.width else "-", "zorder": 2}
    if isinstance(mark, marks.Outline):
        ax.add_artist(PathPatch(mark.path, **style))
    elif isinstance(mark, marks.Circles):
        radii = mark.radii.tolist() * len(mark.centers)
        discs = [Circle(*each) for each in zip(mark.centers, radii, strict=False)]
        ax.add_collection(PatchCollection(discs, **style), autolim=False)
    elif isinstance(mark, marks.Stamps):
        ax.scatter(*mark.places.T, s=mark.size**2, marker=mark.symbol, **style)
    else:
        ax.annotate(
            mark.text,
            mark.place,
            (mark.offset[0], -mark.offset[1]),
            textcoords="offset points",
            ha={0: "left", 0.5: "center", 1: "right"}[mark.align],
            va="center",
            size=mark.size,
            color=ink.face,
            weight="bold" if mark.bold else "normal",
        )
