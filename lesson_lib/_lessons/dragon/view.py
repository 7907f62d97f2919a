"""Which part of the map is in the picture. A small map is shown whole, and a large one scrolls."""

import math

from lesson_lib.tilemap import TileMap

WIDTH, HEIGHT = 665, 385  # pixels
_LARGEST_TILE, _SMALLEST_TILE, _SCROLLING_TILE = 56, 19, 30
_ROAM = 0.18  # the share of the view that the head may stray from its middle


class View:
    """`tile` is a tile's size in pixels, and `size` the view's in tiles."""

    def __init__(self, tilemap: TileMap) -> None:
        self._map = complex(tilemap.width, tilemap.height)
        fit = min(WIDTH / tilemap.width, HEIGHT / tilemap.height, _LARGEST_TILE)
        self.scrolls = fit < _SMALLEST_TILE
        self.tile = _SCROLLING_TILE if self.scrolls else fit
        self.size = complex(WIDTH, HEIGHT) / self.tile

    def centered_on(self, point: complex) -> complex:
        """The camera nearest to a point that shows as little as possible beyond the map."""
        x = _within(point.real, self.size.real, self._map.real)
        return complex(x, _within(point.imag, self.size.imag, self._map.imag))

    def keeping_in_sight(self, point: complex, camera: complex) -> complex:
        across, down = _ROAM * self.size.real, _ROAM * self.size.imag
        x = min(max(camera.real, point.real - across), point.real + across)
        y = min(max(camera.imag, point.imag - down), point.imag + down)
        return self.centered_on(complex(x, y))

    def cells(self, camera: complex) -> tuple[range, range]:
        """The columns and rows of the map that can be seen."""
        low, high = camera - self.size / 2, camera + self.size / 2
        return (
            range(max(math.floor(low.real), 0), math.ceil(min(high.real, self._map.real))),
            range(max(math.floor(low.imag), 0), math.ceil(min(high.imag, self._map.imag))),
        )


def _within(middle: float, seen: float, whole: float) -> float:
    return whole / 2 if seen >= whole else min(max(middle, seen / 2), whole - seen / 2)
