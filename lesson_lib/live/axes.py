"""Ordinary matplotlib figures and axes, set up in the course's style."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lesson_lib import _checks
from lesson_lib.live import colors

_Range = tuple[float, float]
_Box = tuple[float, float, float, float]  # left, top, width, height, in pixels
_DPI = 100


def sheet(width: int = 660, height: int = 390) -> Figure:
    """An empty figure, sized in pixels. The default leaves room for controls on a small screen."""
    fig = Figure((width / _DPI, height / _DPI), _DPI, facecolor=colors.PAPER)
    fig.set_layout_engine("none")
    return fig


def stage(width: float, height: float, *, grid: float | None = None) -> tuple[Figure, Axes]:
    """A figure that shows x from 0 to `width` and y from 0 down to `height`."""
    tall = min(352, round(604 * _checks.size("height", height) / _checks.size("width", width)))
    fig = sheet(height=tall + 38)
    return fig, add_stage(fig, (38, 26, 604, tall), (0, width), (0, height), grid=grid)


def add_stage(
    fig: Figure,
    box: _Box,
    xlim: _Range,
    ylim: _Range,
    *,
    grid: float | None = None,
    numbers: bool = True,
    title: str = "",
) -> Axes:
    """Axes in screen coordinates: y down, equal aspect, fixed limits. Leave 24 px for a title."""
    ax = _add_axes(fig, box, title)
    ax.xaxis.tick_top()
    if grid or not numbers:
        ax.set(xticks=_multiples(grid, xlim), yticks=_multiples(grid, ylim))
    ax.tick_params(labeltop=numbers, labelleft=numbers)
    ax.set(xlim=xlim, ylim=ylim[::-1], aspect="equal")
    ax.apply_aspect()
    return ax


def add_plot(
    fig: Figure,
    box: _Box,
    xlim: _Range,
    ylim: _Range,
    *,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
) -> Axes:
    """Axes for a graph: y up, fixed limits. Leave about 55 px at the left and 45 px below."""
    ax = _add_axes(fig, box, title)
    ax.set(xlim=xlim, ylim=ylim)
    ax.locator_params(nbins=5)
    ax.set_xlabel(xlabel, fontsize=11, color=colors.INK, labelpad=2)
    ax.set_ylabel(ylabel, fontsize=11, color=colors.INK, labelpad=2)
    return ax


def _add_axes(fig: Figure, box: _Box, title: str) -> Axes:
    left, top, width, height = box
    across, down = fig.bbox.size
    ax = fig.add_axes((left / across, 1 - (top + height) / down, width / across, height / down))
    ax.set(facecolor=colors.PAPER, axisbelow=True)
    ax.grid(color=colors.GRID, linewidth=1)
    ax.tick_params(length=0, labelsize=12, labelcolor=colors.WALL)
    ax.spines[:].set_color("#c3cad4")
    ax.set_title(title, fontsize=12, fontweight="bold", color=colors.INK, pad=6)
    return ax


def _multiples(step: float | None, limits: _Range) -> list[float]:
    if not step:
        return []
    return [n * step for n in range(math.ceil(limits[0] / step), math.floor(limits[1] / step) + 1)]
