"""A tile map as a picture, for every figure that stands on one."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from lesson_lib._lessons.shared.drawing import pen_on_stage
from lesson_lib.live import Pen, colors
from lesson_lib.tilemap import TileMap, grid_of

FEW_CELLS = 1000  # up to here cells are drawn as squares, and beyond it as one image
_MOST_PIXELS = 512  # along a side of that image
_LINES = "#cdd3dc"


def draw_tiles(pen: Pen, tilemap: TileMap, *, size: float | None = None) -> None:
    """Walls, mud and grid lines. A tile is `size` units wide: by default, the map's tile size."""
    size = size or tilemap.tile_size
    width, height = tilemap.width * size, tilemap.height * size
    if tilemap.width * tilemap.height > FEW_CELLS:
        pen.image(tile_pixels(tilemap), (0, 0, width, height))
        return
    pen.cells(cells_of(grid_of(tilemap).muddy), colors.MUD, size=size, fill=1)
    across = [((0, y * size), (width, y * size)) for y in range(tilemap.height + 1)]
    down = [((x * size, 0), (x * size, height)) for x in range(tilemap.width + 1)]
    pen.cells(cells_of(grid_of(tilemap).walls), colors.WALL, size=size, fill=1)
    pen.lines(across + down, _LINES, width=0.8, alpha=0.7)


def map_stage(tilemap: TileMap) -> tuple[Figure, Pen]:
    """A figure with the map as its background."""
    fig, pen = pen_on_stage(tilemap.width, tilemap.height, grid=1)
    draw_tiles(pen, tilemap)
    return fig, pen


def cells_of(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The (x, y) of every true cell."""
    return np.argwhere(mask)[:, ::-1]


def stride(tilemap: TileMap) -> int:
    """How many cells along a side share one pixel of the map's image."""
    return math.ceil(max(tilemap.width, tilemap.height) / _MOST_PIXELS)


def tile_pixels(tilemap: TileMap) -> NDArray[np.uint8]:
    """The map as rows of RGB bytes, thinned out when it has more cells than a picture can show."""
    thinned = np.s_[:: stride(tilemap), :: stride(tilemap)]
    kinds = grid_of(tilemap).walls[thinned] + 2 * grid_of(tilemap).muddy[thinned].astype(np.uint8)
    return palette(colors.PAPER, colors.WALL, colors.MUD).take(kinds, axis=0)


def palette(*names: str) -> NDArray[np.uint8]:
    return np.rint([np.multiply(to_rgb(name), 255) for name in names]).astype(np.uint8)


def fit_axes(ax: Axes, tilemap: TileMap, *, margin: float = 0) -> None:
    """Show the whole map at one unit a cell, with columns and rows numbered at their middles."""
    for axis, count in (ax.xaxis, tilemap.width), (ax.yaxis, tilemap.height):
        most = max(1, round(20 * count / max(tilemap.width, 1.7 * tilemap.height)))
        locator = MaxNLocator(most if count < 100 else math.ceil(most / 2), steps=[1, 2, 5, 10])
        ticks = locator.tick_values(0, count)
        numbers = [round(tick) for tick in ticks if tick % 1 == 0 and tick < count]
        axis.set_ticks([number + 0.5 for number in numbers], [str(number) for number in numbers])
    ax.grid(False)
    ax.set(xlim=(-margin, tilemap.width + margin), ylim=(tilemap.height + margin, -margin))
    ax.apply_aspect()
