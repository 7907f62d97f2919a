"""A box's trip across a tile map: where it is when, and which tiles it reaches."""

import heapq
import math
from collections.abc import Iterator
from fractions import Fraction

from lesson_lib._support.grid import tiles_between
from lesson_lib.shapes import Rect
from lesson_lib.tilemap import TileMap
from lesson_lib.vector import Vec2


class Track:
    """A stretch `size` long that starts at `start` and moves by `step`, unless it is stopped.

    Tiles are counted by the tile map's own rule, so the two never disagree over rounding.
    Times are exact fractions, so that two things which happen together are seen to.
    """

    def __init__(self, start: float, size: float, step: float, tile_size: float, count: int):
        self._start, self._size, self._step, self._tile_size = start, size, step, tile_size
        self._way = 1 if step > 0 else -1
        # Beyond the map all is wall, so even the longest move ends within a tile of it.
        self.end = max(-tile_size, min(start + step, (count + 1) * tile_size))
        self.front = self._front_at(start)

    def crossings(self) -> Iterator[tuple[Fraction, int]]:
        """Each tile that the leading edge comes to, with the time, until the track is stopped."""
        while (self._front_at(self.end) - self.front) * self._way > 0:
            travelled = Fraction(self._last_place()) - Fraction(self._start)
            yield travelled / Fraction(self._step), self.front + self._way

    def enter(self) -> None:
        """Go on into the next tile."""
        self.front += self._way

    def stop(self) -> None:
        """Stay flush against the next tile."""
        self.end = self._last_place()

    def place_at(self, time: Fraction) -> float:
        unstopped, end = Fraction(self._start) + Fraction(self._step) * time, Fraction(self.end)
        return float(min(unstopped, end) if self._way > 0 else max(unstopped, end))

    def tiles_at(self, time: Fraction) -> range:
        """The tiles covered at that time, counting one that has only this instant been entered."""
        tiles = self._tiles(self.place_at(time))
        return range(min(tiles.start, self.front), max(tiles.stop, self.front + 1))

    def _tiles(self, place: float) -> range:
        return tiles_between(place, place + self._size, self._tile_size)

    def _front_at(self, place: float) -> int:
        tiles = self._tiles(place)
        return tiles.stop - 1 if self._way > 0 else tiles.start

    def _last_place(self) -> float:
        """As far as it can go without entering the next tile, and never backwards."""
        line = (self.front + (self._way > 0)) * self._tile_size
        place = line - self._size if self._way > 0 else line
        hair = math.ulp(max(line, self._tile_size))
        while (self._front_at(place) - self.front) * self._way > 0:  # rounding put it inside
            place, hair = place - hair * self._way, hair * 2
        low, high = sorted([self._start, self.end])
        return max(low, min(place, high))


def slide_path(rect: Rect, motion: Vec2, tilemap: TileMap) -> list[Rect]:
    """The box at each wall that it meets, and last where it ends.

    Take the grid lines in the order that the box comes to them, and look only at the tiles it is
    about to enter. It never enters the floor that it slides on, so no seam can catch it.
    """
    across = Track(rect.x, rect.width, motion.x, tilemap.tile_size, tilemap.width)
    down = Track(rect.y, rect.height, motion.y, tilemap.tile_size, tilemap.height)
    columns = ((time, -abs(motion.x), 0, x) for time, x in across.crossings())
    rows = ((time, -abs(motion.y), 1, y) for time, y in down.crossings())
    path = []
    for time, _, is_row, tile in heapq.merge(columns, rows):
        track, other = (down, across) if is_row else (across, down)
        cells = ((each, tile) if is_row else (tile, each) for each in other.tiles_at(time))
        if any(tilemap.is_blocked(cell) for cell in cells):
            track.stop()
            path.append(Rect(across.place_at(time), down.place_at(time), rect.width, rect.height))
        else:
            track.enter()
    return [*path, Rect(across.end, down.end, rect.width, rect.height)]
